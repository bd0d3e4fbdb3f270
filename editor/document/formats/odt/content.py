"""Reading the paragraphs, lists and frames of an ODT part."""

from __future__ import annotations

import base64
from dataclasses import dataclass, replace
from itertools import count

from editor.document import limits
from editor.document.formats.building import (
    Properties,
    Reading,
    Story,
    char_style,
    paragraph_style,
    without_note_gap,
)
from editor.document.formats.odt.names import DRAW, OFFICE, STYLE, SVG, TABLE, TEXT, XLINK
from editor.document.formats.odt.stylesheet import StyleSheet
from editor.document.formats.odt.tables import read_table
from editor.document.formats.package import Element, Package, local_name
from editor.document.formats.pictures import add_picture
from editor.document.formats.sections import is_page_number
from editor.document.formats.units import measure, whole_number
from editor.document.lists import MAX_LEVELS
from editor.document.model import LINE_BREAK, Block, Footnote, Loss, PageField
from editor.document.styles import ListLevel, Numbering

_DEFAULT_TEXT = {"font": "Times New Roman", "size": 12.0}
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_NOT_TEXT = ("tracked-changes", "annotation", "forms", "number", "script", "event-listeners", "ruby-text")
_NOT_TEXT_ENDINGS = ("-decls", "-source")
_PLAIN_WRAPPERS = ("meta", "ruby", "ruby-base")


@dataclass
class _List:
    list_id: int
    levels: list[tuple[ListLevel, Properties]]  # each level with its indents


class ContentReader:
    def __init__(
        self, package: Package, styles: StyleSheet, reading: Reading, is_margin: bool = False
    ) -> None:
        self.styles, self.reading = styles, reading
        self.master_page, self.first_number = "Standard", 1  # the first paragraph may choose others
        self._has_begun = False
        self.deletions: set[str] = set()  # tracked deletions, whose text may stand in the body
        self._package, self._is_margin = package, is_margin
        self._open_deletions: set[str] = set()
        self._list_ids = count(1000 if is_margin else 1)
        self._lists: dict[str | None, _List] = {}  # by XML id, and the latest of each style by its name
        self._outline = _List(0, styles.list_levels(None))
        self._resolved: dict[object, tuple[Properties, Properties]] = {}

    def nested(self, parent: Element) -> list[Block]:
        with self.reading.nested() as story:
            self.blocks(parent, story)
            return story.finish()

    def blocks(self, parent: Element, story: Story) -> None:
        for element in parent:
            self._block(element, story)

    def _block(self, element: Element, story: Story) -> None:
        name = local_name(element)
        if name in ("p", "h"):
            self._paragraph(element, story, self._heading_number(element) if name == "h" else {})
        elif name == "list":
            self._list(element, story, self._list_for(element), 0)
        elif name == "table":
            if self.styles.stated("table", element.get(TABLE + "style-name")).get("break-before") == "page":
                story.start_new_page()
            self._choose_page("table", element.get(TABLE + "style-name"), story)
            story.table(read_table(element, self))
        elif element.tag.startswith(DRAW):
            self._drawing(element, story)
        elif name in ("change-start", "change-end"):
            self._change_mark(element)
        elif element.get(TEXT + "display") == "none":
            self.reading.losses.add(Loss.HIDDEN_TEXT)
        elif name not in _NOT_TEXT and not name.endswith(_NOT_TEXT_ENDINGS):
            self.blocks(element, story)

    def _list_for(self, element: Element) -> _List:
        style = element.get(TEXT + "style-name")
        continued = self._lists.get(element.get(TEXT + "continue-list") or "")
        if continued is None and element.get(TEXT + "continue-numbering") == "true":
            continued = self._lists.get(style)
        levels = self.styles.list_levels(style) if style or not continued else continued.levels
        found = _List(continued.list_id if continued else next(self._list_ids), levels)
        self._lists[style] = self._lists[element.get(_XML_ID, style)] = found
        return found

    def _list(self, element: Element, story: Story, owner: _List, level: int) -> None:
        for item in element:
            if (start := item.get(TEXT + "start-value")) is not None:
                restarted, indents = owner.levels[level]
                owner.levels = list(owner.levels)
                owner.levels[level] = replace(restarted, start=max(0, whole_number(start))), indents
                if level == 0:
                    owner.list_id = next(self._list_ids)
            is_numbered = local_name(item) == "list-item"
            for part in item:
                if local_name(part) == "list":
                    self._list(part, story, owner, min(level + 1, MAX_LEVELS - 1))
                elif local_name(part) in ("p", "h"):
                    listed = _listed(owner, level)
                    self._paragraph(part, story, listed if is_numbered else {"left": listed.get("left", 0.0)})
                    is_numbered = False
                else:
                    self._block(part, story)

    def _heading_number(self, element: Element) -> Properties:
        level = _outline_level(element) - 1
        chain = self.styles.chain("paragraph", element.get(TEXT + "style-name"))
        is_exempt = any(style.get(STYLE + "list-style-name") == "" for style in chain)
        return (
            {}
            if is_exempt or self._outline.levels[level][0].format == "none"
            else _listed(self._outline, level)
        )

    def _paragraph(self, element: Element, story: Story, listed: Properties) -> None:
        name = element.get(TEXT + "style-name")
        key = name, *listed.items()
        if key not in self._resolved:
            self._resolved[key] = (
                self.styles.paragraph(name, listed),
                self.styles.text("paragraph", name, _DEFAULT_TEXT),
            )
        properties, text = self._resolved[key]
        if local_name(element) == "h":
            properties = properties | {"heading": _outline_level(element)}
        self._choose_page("paragraph", name, story)
        self._inlines(element, story, text)
        if not self._open_deletions:
            story.show_space()
            story.end_paragraph(paragraph_style(properties), char_style(text))
        if properties.get("page_break_after"):
            story.start_new_page()

    def _choose_page(self, family: str, name: str | None, story: Story) -> None:
        style = self.styles.element(family, name)
        if style is not None and (master := style.get(STYLE + "master-page-name")):
            if self._has_begun:
                story.start_new_page()
                if master != self.master_page:
                    self.reading.losses.add(Loss.SECTIONS)
            else:
                self.master_page = master
                self.first_number = max(
                    0, whole_number(self.styles.stated(family, name).get("page-number"), 1)
                )
        self._has_begun = True

    def _inlines(self, parent: Element, story: Story, text: Properties) -> None:
        style = char_style(text)
        if parent.text and self._is_shown(text):
            story.markup_text(parent.text, style)
        for element in parent:
            name = local_name(element)
            if name in ("span", "a") and element.tag.startswith(TEXT):
                link = {"link": element.get(XLINK + "href", "")} if name == "a" else {}
                self._inlines(
                    element, story, self.styles.text("text", element.get(TEXT + "style-name"), text) | link
                )
            elif name in ("change-start", "change-end"):
                self._change_mark(element)
            elif self._is_shown(text):
                self._special(name, element, story, text)
            if element.tail and self._is_shown(text):
                story.markup_text(element.tail, style)

    def _special(self, name: str, element: Element, story: Story, text: Properties) -> None:
        style = char_style(text)
        if name == "s":
            story.text(" " * min(whole_number(element.get(TEXT + "c"), 1), limits.CHARACTERS + 1), style)
        elif name in ("tab", "line-break"):
            story.text("\t" if name == "tab" else LINE_BREAK, style)
        elif name in ("page-number", "page-count"):
            story.add(PageField("page" if name == "page-number" else "pages", style))
        elif name == "note":
            if element.get(TEXT + "note-class") == "endnote":
                self.reading.losses.add(Loss.ENDNOTES)
            for body in element.iterchildren(TEXT + "note-body"):
                story.add(Footnote(without_note_gap(self.nested(body)), replace(style, script="normal")))
        elif element.tag.startswith(DRAW):
            self._drawing(element, story)
        elif name.startswith("hidden-"):
            self.reading.losses.add(Loss.HIDDEN_TEXT)
        elif name not in _NOT_TEXT and (element.text or len(element)):
            if name not in _PLAIN_WRAPPERS:
                self.reading.losses.add(Loss.FIELDS)
            self._inlines(element, story, text)

    def _is_shown(self, text: Properties) -> bool:
        if text.get("hidden"):
            self.reading.losses.add(Loss.HIDDEN_TEXT)
        return not text.get("hidden") and not self._open_deletions

    def _change_mark(self, element: Element) -> None:
        change = element.get(TEXT + "change-id")
        if local_name(element) == "change-end":
            self._open_deletions.discard(change)
        elif change in self.deletions:
            self._open_deletions.add(change)

    def _drawing(self, element: Element, story: Story) -> None:
        losses, name = self.reading.losses, local_name(element)
        if name in ("a", "g"):
            self.blocks(element, story)
        elif (box := element.find(DRAW + "text-box")) is not None:
            story.anchor(blocks := self.nested(box))
            if not (self._is_margin and is_page_number(blocks)):
                losses.add(Loss.TEXT_BOXES)
        elif (image := element.find(DRAW + "image")) is not None:
            self._picture(element, image, story)
        else:
            losses.add(Loss.DRAWINGS)
            if "".join(each for part in element.iter(TEXT + "p") for each in part.itertext()).strip():
                story.anchor(self.nested(element))

    def _picture(self, frame: Element, image: Element, story: Story) -> None:
        if frame.get(TEXT + "anchor-type", "as-char") != "as-char":
            self.reading.losses.add(Loss.PICTURE_LAYOUT)
        if any(local_name(part).startswith("object") for part in frame):
            self.reading.losses.add(Loss.DRAWINGS)
        part = image.get(XLINK + "href", "").removeprefix("./")
        embedded = image.findtext(OFFICE + "binary-data", "")
        data = self._package.read(part) if part in self._package else base64.b64decode(embedded)
        width, height = (measure(frame.get(SVG + side)) or 0.0 for side in ("width", "height"))
        add_picture(story, self.reading, data, width, height, frame.findtext(SVG + "desc", ""))


def _outline_level(heading: Element) -> int:
    return max(1, min(MAX_LEVELS, whole_number(heading.get(TEXT + "outline-level"))))


def _listed(owner: _List, level: int) -> Properties:
    numbering = Numbering(owner.list_id, tuple(each for each, _ in owner.levels), level)
    return owner.levels[level][1] | {"numbering": numbering}
