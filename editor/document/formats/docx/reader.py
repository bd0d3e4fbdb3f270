"""Reading a DOCX: its body, its sections, and what in it cannot be loaded."""

from editor.document import limits
from editor.document.formats import fields
from editor.document.formats.building import Properties, Reading, Story, page_setup
from editor.document.formats.docx import names
from editor.document.formats.docx.content import ContentReader, Shared
from editor.document.formats.docx.names import R, W
from editor.document.formats.docx.parts import Part, WordPackage
from editor.document.formats.docx.properties import child, is_on, twips, value
from editor.document.formats.docx.stylesheet import StyleSheet
from editor.document.formats.package import Element, has_properties
from editor.document.formats.sections import Section, assemble, has_content
from editor.document.formats.units import whole_number
from editor.document.model import Block, Document, Loss

_REVISIONS = (
    *("ins", "del", "moveFrom", "moveTo", "cellIns", "cellDel", "cellMerge", "numberingChange"),
    *(f"{kind}PrChange" for kind in ("r", "p", "sect", "tbl", "tr", "tc")),
)
_LOST_ELEMENTS = {W + name: Loss.TRACKED_CHANGES for name in _REVISIONS} | {
    W + "commentReference": Loss.COMMENTS,
    W + "commentRangeStart": Loss.COMMENTS,
    W + "lnNumType": Loss.PAGE_LAYOUT,
    W + "subDoc": Loss.OTHER,
    W + "contentPart": Loss.DRAWINGS,
    W + "permStart": Loss.PROTECTION,
}
_UNSTATED_MARGINS = dict.fromkeys(names.SIDES, 72.0)


def read(data: bytes) -> Document:
    package = WordPackage(data)
    root = Part(package, "")
    main = root.related("officeDocument") or Part(package, "word/document.xml")
    document = _Reader(main, is_signed=root.related("origin") is not None).document()
    if any(
        has_properties(part.related_aside(kind))
        for part, kind in ((root, "core-properties"), (root, "custom-properties"), (main, "settings"))
    ):
        document.losses.add(Loss.PROPERTIES)
    return document


class _Reader:
    def __init__(self, main: Part, is_signed: bool) -> None:
        self._main = main
        self._reading = Reading()
        self._settings = main.related_xml("settings")
        self._shared = Shared(StyleSheet(main), self._reading, _compatibility_mode(self._settings) >= 15)
        self._bookmarks: set[str] = set()
        self._margin_stories: dict[str, list[Block]] = {}
        is_protected = value(self._settings, "documentProtection", attribute="enforcement") in ("1", "true")
        for loss, is_there in (
            (Loss.SIGNATURE, is_signed),
            (Loss.MACROS, main.related("vbaProject") is not None),
            (Loss.PROTECTION, is_protected or child(self._settings, "writeProtection") is not None),
            (Loss.PAGE_LAYOUT, is_on(child(self._settings, "mirrorMargins"))),
            (Loss.FIELDS, child(self._settings, "mailMerge") is not None),
        ):
            if is_there:
                self._reading.losses.add(loss)

    def document(self) -> Document:
        for kind in ("footnote", "endnote"):
            if part := self._main.related(f"{kind}s"):
                self._shared.notes |= {(kind, note.get(W + "id")): (part, note) for note in self._xml(part)}
        body = child(self._xml(self._main), "body")
        if body is None:
            raise limits.damaged()
        blocks = ContentReader(self._main, self._shared).read(body, Story(self._reading))
        ends = [*self._shared.section_ends, (child(body, "sectPr"), len(blocks))]
        sections = [self._section(element, end) for element, end in ends]
        if fields.bookmarks_matter(self._bookmarks, self._reading.links):
            self._reading.losses.add(Loss.BOOKMARKS)
        return assemble(blocks, sections, self._reading)

    def _xml(self, part: Part) -> Element:
        """A part with text in it, searched on the way for what the model has no place for."""
        root = part.xml()
        losses = self._reading.losses
        losses.update(_LOST_ELEMENTS[element.tag] for element in root.iter(*_LOST_ELEMENTS))
        # Word wraps its ready-made page numbers in a control that the author never sees.
        if any(child(control, "sdtPr", "docPartObj") is None for control in root.iter(W + "sdt")) and (
            root.find(f"{W}sdt/{W}sdtPr/{W}docPartObj") is None
        ):
            losses.add(Loss.CONTENT_CONTROLS)
        used = {style.get(W + "val") for style in root.iter(W + "pStyle", W + "rStyle", W + "tblStyle")}
        if not all(map(self._shared.styles.keeps_name, used)):
            losses.add(Loss.STYLE_NAMES)
        self._bookmarks.update(mark.get(W + "name", "_") for mark in root.iter(W + "bookmarkStart"))
        return root

    def _section(self, element: Element | None, end: int) -> Section:
        section = Section(
            end,
            page_setup(self._page(element)),
            starts_page=value(element, "type") not in ("continuous", "nextColumn"),
            different_first_page=is_on(child(element, "titlePg")),
        )
        borders = child(element, "pgBorders")
        if whole_number(value(element, "cols", attribute="num")) > 1 or (
            borders is not None and len(borders)
        ):
            self._reading.losses.add(Loss.PAGE_LAYOUT)
        for place in ("header", "footer"):
            for reference in () if element is None else element.iterchildren(f"{W}{place}Reference"):
                kind = reference.get(W + "type")
                if kind != "even":
                    name = f"first_{place}" if kind == "first" else place
                    section.stories[name] = self._margin_story(reference)
                elif is_on(child(self._settings, "evenAndOddHeaders")) and has_content(
                    self._margin_story(reference)
                ):
                    self._reading.losses.add(Loss.SECTIONS)
        return section

    def _page(self, section: Element | None) -> Properties:
        size, margins = child(section, "pgSz"), child(section, "pgMar")
        stated = {field: twips(margins, attribute) for attribute, field in names.MARGINS.items()} | {
            "width": twips(size, "w"),
            "height": twips(size, "h"),
            "default_tab": twips(child(self._settings, "defaultTabStop"), "val"),
        }
        page: Properties = _UNSTATED_MARGINS | {
            field: abs(points) for field, points in stated.items() if points is not None
        }
        page["left"] += twips(margins, "gutter") or 0.0
        page["first_number"] = max(0, whole_number(value(section, "pgNumType", attribute="start"), 1))
        page["hyphenate"] = is_on(child(self._settings, "autoHyphenation"))
        return page

    def _margin_story(self, reference: Element) -> list[Block]:
        name = self._main.part_name(reference.get(R + "id"))
        if name is None:
            return []
        if name not in self._margin_stories:
            part = Part(self._main.package, name)
            self._margin_stories[name] = ContentReader(part, self._shared, is_margin=True).nested(
                self._xml(part)
            )
        return self._margin_stories[name]


def _compatibility_mode(settings: Element | None) -> int:
    for setting in () if settings is None else settings.iter(W + "compatSetting"):
        if setting.get(W + "name") == "compatibilityMode":
            return whole_number(setting.get(W + "val"))
    return 12
