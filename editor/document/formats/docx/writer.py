"""Writing a DOCX. The file holds what is on the pages and nothing else: no author, dates or history."""

import re
from dataclasses import replace
from itertools import count, groupby
from urllib.parse import quote

from editor.document.formats.building import with_note_gap
from editor.document.formats.docx import formatting, names
from editor.document.formats.docx.formatting import run_settings, setting, twips
from editor.document.formats.markup import DECLARATION, escape, namespaces
from editor.document.formats.package import pack
from editor.document.formats.pictures import PictureParts
from editor.document.formats.sections import MARGIN_STORIES
from editor.document.formats.tables import Place, places
from editor.document.model import (
    LINE_BREAK,
    Block,
    Document,
    Footnote,
    Inline,
    PageField,
    Paragraph,
    Picture,
    Run,
    Table,
    paragraphs_in,
    prevailing_style,
)
from editor.document.styles import CharStyle, ListLevel

_SPECIAL = {
    "\t": "<w:tab/>",
    LINE_BREAK: "<w:br/>",
    "\u2011": "<w:noBreakHyphen/>",
    "\xad": "<w:softHyphen/>",
}
_AT_SPECIAL = re.compile(f"([{''.join(_SPECIAL)}])")
_NOT_IN_URI = re.compile(r'[\s"<>\\^`{|}]')  # Word calls the whole file damaged for one of these
_WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_SEPARATORS = "".join(
    f'<w:footnote w:type="{kind}" w:id="{number}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
    for number, kind in ((-1, "separator"), (0, "continuationSeparator"))
)


def write(document: Document) -> bytes:
    return _Writer().package(document)


class _Writer:
    def __init__(self) -> None:
        self._parts: dict[str, str | bytes] = {}
        self._content_types: dict[str, str] = {}
        self._relationships: dict[str, dict[tuple[str, str], str]] = {}
        self._part = "document"  # the one being written: links and pictures are listed with it
        self._pictures = PictureParts()
        self._drawing_ids = count(1)
        self._notes: list[Footnote] = []
        self._lists: dict[int, int] = {}
        self._list_instances: dict[tuple[int, tuple[ListLevel, ...]], int] = {}
        self._headings: set[int] = set()

    def package(self, document: Document) -> bytes:
        body = self._blocks(document.blocks)
        references = "".join(self._margin_story(name, getattr(document, name)) for name in MARGIN_STORIES)
        title_page = "<w:titlePg/>" if document.different_first_page else ""
        section = f"<w:sectPr>{references}{formatting.page_settings(document.page)}{title_page}</w:sectPr>"
        self._add("document", "document", "document.main", f"<w:body>{body}{section}</w:body>")
        if self._notes:
            self._part = "footnotes"
            notes = "".join(self._note(number, note) for number, note in enumerate(self._notes, 1))
            self._add_related("footnotes", _SEPARATORS + notes)
        if self._lists:
            self._add_related("numbering", self._numbering())
        text = prevailing_style(document.paragraphs())
        self._add_related("styles", formatting.style_definitions(text, sorted(self._headings)))
        self._add_related("settings", self._settings(document))
        for data, name in self._pictures.names.items():
            self._parts[f"word/media/{name}"] = data
            self._content_types[f"word/media/{name}"] = self._pictures.media_types[name]
        for part, listed in self._relationships.items():
            self._parts[f"word/_rels/{part}.xml.rels"] = _relationships(listed)
        root = _relationships({("officeDocument", "word/document.xml"): "rId1"})
        return pack(
            {"[Content_Types].xml": _content_types(self._content_types), "_rels/.rels": root} | self._parts
        )

    def _add(self, name: str, tag: str, kind: str, content: str) -> None:
        path = f"word/{name}.xml"
        self._parts[path] = f"{DECLARATION}<w:{tag} {namespaces(names.NAMESPACES)}>{content}</w:{tag}>"
        self._content_types[path] = f"{_WORD_TYPE}.{kind}+xml"

    def _add_related(self, name: str, content: str) -> None:
        self._add(name, name, name, content)
        self._relate("document", name, f"{name}.xml")

    def _relate(self, part: str, kind: str, target: str) -> str:
        listed = self._relationships.setdefault(part, {})
        return listed.setdefault((kind, target), f"rId{len(listed) + 1}")

    def _margin_story(self, name: str, blocks: list[Block]) -> str:
        if not blocks:
            return ""
        kind, _, place = name.rpartition("_")
        self._part = place + ("2" if kind else "1")
        self._add(self._part, "hdr" if place == "header" else "ftr", place, self._blocks(blocks))
        identifier = self._relate("document", place, f"{self._part}.xml")
        return f'<w:{place}Reference w:type="{kind or "default"}" r:id="{identifier}"/>'

    def _note(self, number: int, note: Footnote) -> str:
        blocks = with_note_gap(note.blocks)
        text = prevailing_style(paragraphs_in(blocks))
        label = _run(CharStyle(text.font, text.size, script="super"), "<w:footnoteRef/>")
        content = self._blocks(blocks).replace("</w:pPr>", f"</w:pPr>{label}", 1)
        return f'<w:footnote w:id="{number}">{content}</w:footnote>'

    def _numbering(self) -> str:
        """One definition a list keeps its count whole; paragraphs that look different override levels."""
        definitions: dict[int, tuple[ListLevel, ...]] = {}
        instances = []
        for (list_number, levels), number in self._list_instances.items():
            defined = definitions.setdefault(list_number, levels)
            overrides = "".join(
                f'<w:lvlOverride w:ilvl="{index}">{formatting.list_level(index, level)}</w:lvlOverride>'
                for index, level in enumerate(levels)
                if defined[index : index + 1] != (level,)
            )
            instances.append(
                f'<w:num w:numId="{number}">{setting("abstractNumId", list_number)}{overrides}</w:num>'
            )
        return "".join(
            f'<w:abstractNum w:abstractNumId="{number}">{setting("nsid", f"{number:08X}")}'
            f"{''.join(formatting.list_level(*level) for level in enumerate(levels))}</w:abstractNum>"
            for number, levels in definitions.items()
        ) + "".join(instances)

    def _settings(self, document: Document) -> str:
        return (
            setting("defaultTabStop", twips(document.page.default_tab))
            + ("<w:autoHyphenation/>" if document.page.hyphenate else "")
            + (
                '<w:footnotePr><w:footnote w:id="-1"/><w:footnote w:id="0"/></w:footnotePr>'
                if self._notes
                else ""
            )
            + '<w:compat><w:compatSetting w:name="compatibilityMode"'
            ' w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>'
        )

    def _blocks(self, blocks: list[Block]) -> str:
        """Word needs a paragraph at the end of every story, and joins tables that have none between them."""
        pieces = [] if blocks else ["<w:p/>"]
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            if isinstance(block, Paragraph):
                pieces.append(self._paragraph(block))
            else:
                pieces.append(self._table(block) + ("" if isinstance(following, Paragraph) else "<w:p/>"))
        return "".join(pieces)

    def _paragraph(self, paragraph: Paragraph) -> str:
        style, instance = paragraph.style, 0
        if style.numbering:
            key = (
                self._lists.setdefault(style.numbering.list_id, len(self._lists) + 1),
                style.numbering.levels,
            )
            instance = self._list_instances.setdefault(key, len(self._list_instances) + 1)
        if style.heading:
            self._headings.add(style.heading)
        settings = (
            f"{formatting.paragraph_settings(style, instance)}<w:rPr>{run_settings(paragraph.mark)}</w:rPr>"
        )
        content = "".join(
            self._linked(link, "".join(map(self._inline, group)))
            for link, group in groupby(
                paragraph.inlines, lambda item: item.style.link if isinstance(item, Run) else ""
            )
        )
        return f"<w:p><w:pPr>{settings}</w:pPr>{content}</w:p>"

    def _linked(self, link: str, runs: str) -> str:
        address, _, anchor = link.partition("#")
        attributes = f' w:anchor="{escape(anchor)}"' if anchor else ""
        if address:
            target = _NOT_IN_URI.sub(lambda match: quote(match[0]), address)
            attributes += f' r:id="{self._relate(self._part, "hyperlink", target)}"'
        return f"<w:hyperlink{attributes}>{runs}</w:hyperlink>" if attributes else runs

    def _inline(self, inline: Inline) -> str:
        if isinstance(inline, Run):
            return _run(inline.style, _text(inline.text))
        if isinstance(inline, Picture):
            return self._picture(inline)
        if isinstance(inline, PageField):
            name = "PAGE" if inline.kind == "page" else "NUMPAGES"
            begin, separate, end = (
                f'<w:fldChar w:fldCharType="{kind}"/>' for kind in ("begin", "separate", "end")
            )
            steps = (begin, f"<w:instrText>{name}</w:instrText>", separate, _text("1"), end)
            return "".join(_run(inline.style, step) for step in steps)
        if self._part != "document":  # Word allows notes only in the body; the words must not vanish
            words = " ".join(Document(inline.blocks).text().split())
            return _run(inline.style, _text(f" ({words})"))
        self._notes.append(inline)
        return _run(
            replace(inline.style, script="super"), f'<w:footnoteReference w:id="{len(self._notes)}"/>'
        )

    def _picture(self, picture: Picture) -> str:
        identifier = self._relate(self._part, "image", f"media/{self._pictures.name(picture)}")
        number = next(self._drawing_ids)
        label = f'id="{number}" name="Рисунок {number}" descr="{escape(picture.description)}"'
        width, height = (round(side * names.EMU_PER_POINT) for side in (picture.width, picture.height))
        size = f'cx="{width}" cy="{height}"'
        return (
            f'<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent {size}/>'
            f'<wp:docPr {label}/><a:graphic><a:graphicData uri="{names.NAMESPACES["pic"]}"><pic:pic>'
            f"<pic:nvPicPr><pic:cNvPr {label}/><pic:cNvPicPr/></pic:nvPicPr>"
            f'<pic:blipFill><a:blip r:embed="{identifier}"/>'
            "<a:stretch><a:fillRect/></a:stretch></pic:blipFill>"
            f'<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm>'
            '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>'
            "</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
        )

    def _table(self, table: Table) -> str:
        alignment = table.alignment.replace("justify", "left")
        padding = "".join(_width(side, table.padding) for side in ("left", "right"))
        columns = "".join(f'<w:gridCol w:w="{twips(width)}"/>' for width in table.column_widths)
        rows = "".join(
            f"<w:tr><w:trPr>{setting('trHeight', twips(row.height)) if row.height else ''}"
            f"{'<w:tblHeader/>' if row.is_header else ''}</w:trPr>"
            f"{''.join(self._cell(place, table) for place in line)}</w:tr>"
            for row, line in places(table)
        )
        return (
            f"<w:tbl><w:tblPr>{_width('tblW', sum(table.column_widths))}"
            f"{formatting.justification(alignment)}{_width('tblInd', table.indent)}"
            f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{padding}</w:tblCellMar></w:tblPr>'
            f"<w:tblGrid>{columns}</w:tblGrid>{rows}</w:tbl>"
        )

    def _cell(self, place: Place, table: Table) -> str:
        cell = place.cell
        settings = [
            _width("tcW", sum(table.column_widths[place.column : place.column + cell.column_span])),
            setting("gridSpan", cell.column_span) if cell.column_span > 1 else "",
            setting("vMerge", "continue" if place.continues_above else "restart")
            if cell.row_span > 1
            else "",
            f"<w:tcBorders>{formatting.border_lines(cell.borders)}</w:tcBorders>",
            formatting.shading(cell.background),
            setting("vAlign", cell.vertical_alignment),
        ]
        content = self._blocks([] if place.continues_above else cell.blocks)
        return f"<w:tc><w:tcPr>{''.join(settings)}</w:tcPr>{content}</w:tc>"


def _run(style: CharStyle, content: str) -> str:
    return f"<w:r><w:rPr>{run_settings(style)}</w:rPr>{content}</w:r>"


def _text(text: str) -> str:
    pieces = filter(None, _AT_SPECIAL.split(escape(text)))
    return "".join(_SPECIAL.get(piece) or f'<w:t xml:space="preserve">{piece}</w:t>' for piece in pieces)


def _width(name: str, points: float) -> str:
    return f'<w:{name} w:w="{twips(points)}" w:type="dxa"/>'


def _relationships(listed: dict[tuple[str, str], str]) -> str:
    entries = "".join(
        f'<Relationship Id="{identifier}" Type="{names.NAMESPACES["r"]}/{kind}" Target="{escape(target)}"'
        + (' TargetMode="External"/>' if kind == "hyperlink" else "/>")
        for (kind, target), identifier in listed.items()
    )
    return f'{DECLARATION}<Relationships xmlns="{names.PACKAGE}/relationships">{entries}</Relationships>'


def _content_types(by_part: dict[str, str]) -> str:
    entries = "".join(
        f'<Override PartName="/{path}" ContentType="{escape(kind)}"/>' for path, kind in by_part.items()
    )
    return (
        f'{DECLARATION}<Types xmlns="{names.PACKAGE}/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{entries}</Types>'
    )
