"""Reading the paragraphs of a DOCX part."""

from dataclasses import dataclass, field, replace
from pathlib import PurePath

from editor.document import formats
from editor.document.editing import give_lists_new_ids
from editor.document.formats import word
from editor.document.formats.building import (
    Properties,
    Reading,
    Story,
    char_style,
    paragraph_style,
    without_note_gap,
)
from editor.document.formats.docx.drawings import read_drawing
from editor.document.formats.docx.names import R, W
from editor.document.formats.docx.parts import Part
from editor.document.formats.docx.properties import (
    alignment,
    child,
    children,
    paragraph_properties,
    run_properties,
    value,
)
from editor.document.formats.docx.stylesheet import NamedStyle, StyleSheet
from editor.document.formats.docx.tables import read_table
from editor.document.formats.fields import OpenFields
from editor.document.formats.package import Element, local_name
from editor.document.formats.sections import has_content, unframe
from editor.document.model import LINE_BREAK, Block, Footnote, Loss, PageField, Paragraph
from editor.document.styles import CharStyle

_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": LINE_BREAK, "noBreakHyphen": "\u2011", "softHyphen": "\xad"}
_NO_TABLE = NamedStyle()


@dataclass
class Shared:
    """What the parts of one file have in common."""

    styles: StyleSheet
    reading: Reading
    is_word_2013: bool
    notes: dict[tuple[str, str], tuple[Part, Element]] = field(default_factory=dict)
    section_ends: list[tuple[Element, int]] = field(default_factory=list)  # with the blocks before each


class ContentReader:
    def __init__(self, part: Part, shared: Shared, is_margin: bool = False) -> None:
        self.part, self.shared, self.reading = part, shared, shared.reading
        self.is_margin = is_margin
        self.framed: list[Paragraph] = []
        self._styles = shared.styles
        self._fields = OpenFields(shared.reading)

    def nested(self, parent: Element, table: NamedStyle = _NO_TABLE) -> list[Block]:
        with self.reading.nested() as story:
            return self.read(parent, story, table)

    def read(self, parent: Element, story: Story, table: NamedStyle = _NO_TABLE) -> list[Block]:
        previous: word.Neighbour | None = None
        for element in children(parent):
            name = local_name(element)
            if name == "p":
                previous = self._paragraph(element, story, table, previous)
            elif name == "tbl":
                story.finish()
                story.table(read_table(element, self))
                previous = None
            elif name == "r":
                self._run(element, story, self._styles.defaults.run)
            elif name == "altChunk":
                story.finish().extend(self._embedded_file(element))
            elif self._is_unknown_wrapper(element):
                self.read(element, story, table)
        blocks = story.finish()
        return unframe(blocks, self.framed, self.reading) if self.is_margin else blocks

    def _is_unknown_wrapper(self, element: Element) -> bool:
        """Words inside an element that this reader does not know are read all the same."""
        holds_text = not element.tag.endswith("Pr") and next(element.iter(W + "t"), None) is not None
        if holds_text:
            self.reading.losses.add(Loss.OTHER)
        return holds_text

    def _embedded_file(self, element: Element) -> list[Block]:
        """Sites that export to DOCX often put the whole text in as HTML or RTF."""
        name = self.part.part_name(element.get(R + "id"))
        data = self.part.package.read(name) if name else b""
        if not name or (suffix := formats.detect(data, PurePath(name).suffix)) not in (
            ".html",
            ".rtf",
            ".txt",
        ):
            self.reading.losses.add(Loss.OTHER)
            return []
        self.reading.spend(unpacked_bytes=len(data))
        embedded = formats.parse(data, suffix)
        self.reading.spend(len(embedded.text()), sum(1 for _ in embedded.paragraphs()))
        self.reading.losses |= embedded.losses
        give_lists_new_ids(embedded.blocks)
        return embedded.blocks

    def _paragraph(
        self,
        element: Element,
        story: Story,
        table: NamedStyle,
        previous: word.Neighbour | None,
    ) -> word.Neighbour | None:
        own = child(element, "pPr")
        name = self._styles.known(value(own, "pStyle"), "paragraph")
        named = self._styles.style(name)
        base = self._styles.defaults.run | table.run | named.run
        self._inlines(element, story, base)
        mark = child(own, "rPr")
        section = child(own, "sectPr")
        if section is None and any(child(mark, gone) is not None for gone in ("del", "moveFrom")):
            return previous  # with its mark deleted, the paragraph runs on into the next
        defaults = word.layered(self._styles.defaults.paragraph, table.paragraph)
        properties = word.paragraph_layers(
            defaults, named.paragraph, paragraph_properties(own), self._styles.find_list
        )
        word.close_gap(story.blocks, previous, (name, properties))
        if "frame" in properties and self.is_margin:
            properties["alignment"] = alignment(properties["frame"].replace("outside", "right"))
        elif "frame" in properties:
            self.reading.losses.add(Loss.TEXT_BOXES)
        story.end_paragraph(paragraph_style(properties), char_style(self._run_layers(mark, base)))
        if "frame" in properties and isinstance(last := story.blocks[-1], Paragraph):
            self.framed.append(last)
        if section is not None:
            self.shared.section_ends.append((section, len(story.blocks)))
        return name, properties

    def _run_layers(self, own: Element | None, base: Properties) -> Properties:
        named = self._styles.style(value(own, "rStyle")).run
        return base | named | run_properties(own, self._styles.theme_fonts)

    def _inlines(self, parent: Element, story: Story, base: Properties) -> None:
        for element in children(parent):
            name = local_name(element)
            if name == "r":
                self._run(element, story, base)
            elif name == "hyperlink":
                anchor = element.get(W + "anchor")
                link = self.part.address(element.get(R + "id")) + (f"#{anchor}" if anchor else "")
                self.reading.links.add(link)
                self._inlines(element, story, base | {"link": link})
            elif name == "fldSimple":
                style = char_style(self._run_layers(child(element, "r", "rPr"), base))
                self._fields.mark("begin", story, style)
                self._fields.instruct(element.get(W + "instr", ""))
                self._fields.mark("separate", story, style)
                self._inlines(element, story, base)
                self._fields.mark("end", story, style)
            elif name in ("oMath", "oMathPara"):
                self.reading.losses.add(Loss.FORMULAS)
                story.text("".join(each.text or "" for each in element.iter("{*}t")), char_style(base))
            elif name != "pPr" and self._is_unknown_wrapper(element):
                self._inlines(element, story, base)

    def _run(self, run: Element, story: Story, base: Properties) -> None:
        properties = self._run_layers(child(run, "rPr"), base)
        if link := self._fields.link:
            properties["link"] = link
        style = char_style(properties)
        for item in children(run):
            name = local_name(item)
            if name == "rPr":
                continue
            if name == "fldChar":
                self._fields.mark(item.get(W + "fldCharType"), story, style)
            elif name == "instrText":
                self._fields.instruct(item.text or "")
            elif not self._fields.shows_result:
                continue
            elif properties.get("hidden"):
                self.reading.losses.add(Loss.HIDDEN_TEXT)
            elif name == "t":
                story.text((item.text or "").replace("\n", " "), style)
            else:
                self._special(name, item, story, style)

    def _special(self, name: str, item: Element, story: Story, style: CharStyle) -> None:
        if name in _CHARACTERS:
            story.text(_CHARACTERS[name], style)
        elif name == "br" and item.get(W + "type") == "page":
            story.page_break()
        elif name == "br":
            story.text(LINE_BREAK, style)
        elif name == "sym":
            word.add_symbol(
                story, chr(int(item.get(W + "char", "20"), 16)), item.get(W + "font", style.font), style
            )
        elif name in ("footnoteReference", "endnoteReference"):
            self._note(name.removesuffix("Reference"), item.get(W + "id"), story, style)
        elif name in ("drawing", "pict", "object"):
            read_drawing(item, story, self)
        elif name == "pgNum":
            story.add(PageField("page", style))
        elif name == "ruby":
            self.reading.losses.add(Loss.OTHER)
            story.text("".join(item.itertext(W + "t")), style)

    def _note(self, kind: str, number: str, story: Story, style: CharStyle) -> None:
        if kind == "endnote":
            self.reading.losses.add(Loss.ENDNOTES)
        if found := self.shared.notes.get((kind, number)):
            part, note = found
            blocks = without_note_gap(ContentReader(part, replace(self.shared, notes={})).nested(note))
            # In a converted DOC a deleted note keeps its mark and loses only its text.
            if has_content(blocks) or next(note.iter(W + "del"), None) is None:
                story.add(Footnote(blocks, replace(style, script="normal")))
