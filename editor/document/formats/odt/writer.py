"""Writing an ODT. The file holds what is on the pages and nothing else: no author, dates or history."""

import re
from dataclasses import replace
from itertools import count

from editor.document.formats.building import with_note_gap
from editor.document.formats.markup import DECLARATION, escape, namespaces, valid_link
from editor.document.formats.odt import formatting, names
from editor.document.formats.odt.formatting import points, tag
from editor.document.formats.package import pack
from editor.document.formats.pictures import PictureParts
from editor.document.formats.simplifying import simplified
from editor.document.formats.tables import Place, places
from editor.document.model import (
    LINE_BREAK,
    Block,
    Document,
    Footnote,
    Inline,
    Paragraph,
    Picture,
    Run,
    Table,
    prevailing_style,
)
from editor.document.styles import CharStyle, Numbering

# ODF collapses white space, so any space but a single one between words is spelled out.
_SPELLED_OUT = re.compile(f"\t|{LINE_BREAK}|(?<![^ \t{LINE_BREAK}]) +| +(?![^ \t{LINE_BREAK}])")
_COVERED = "<table:covered-table-cell/>"


def write(document: Document) -> bytes:
    document, pictures = simplified(document), PictureParts()
    body, margins = _Part("B", pictures), _Part("M", pictures)
    body.page_number = document.page.first_number if document.page.first_number != 1 else None
    text = f"<office:body><office:text>{body.blocks(document.blocks)}</office:text></office:body>"
    stories, used = "", []
    for place in ("header", "footer"):
        usual, first = getattr(document, place), getattr(document, f"first_{place}")
        if usual or (first and document.different_first_page):
            used.append(place)
            stories += tag(f"style:{place}", {}, margins.blocks(usual))
            if document.different_first_page:
                stories += tag(f"style:{place}-first", {}, margins.blocks(first))
    master = tag("style:master-page", {"style:name": "Standard", "style:page-layout-name": "Page"}, stories)
    styles = (
        tag("office:styles", {}, formatting.named_styles(document, prevailing_style(document.paragraphs())))
        + tag("office:automatic-styles", {}, margins.styles() + formatting.page_layout(document, used))
        + tag("office:master-styles", {}, master)
    )
    media_types = {"/": names.MEDIA_TYPE, "content.xml": "text/xml", "styles.xml": "text/xml"}
    media_types |= {f"Pictures/{name}": kind for name, kind in pictures.media_types.items()}
    return pack(
        {
            "mimetype": names.MEDIA_TYPE.encode(),
            "content.xml": _root("content", tag("office:automatic-styles", {}, body.styles()) + text),
            "styles.xml": _root("styles", styles),
            "META-INF/manifest.xml": _manifest(media_types),
            **{f"Pictures/{name}": data for data, name in pictures.names.items()},
        }
    )


class _Part:
    """Writes blocks and collects the automatic styles that they need."""

    def __init__(self, prefix: str, pictures: PictureParts) -> None:
        self.page_number: int | None = None  # ODF states it on the first paragraph
        self._prefix, self._pictures = prefix, pictures
        self._styles: dict[tuple[str, str, str], str] = {}
        self._started_lists: set[int] = set()
        self._notes, self._objects = count(1), count(1)

    def styles(self) -> str:
        return "".join(
            f'<{element} style:name="{name}"{attributes}>{content}</{element}>'
            for (element, attributes, content), name in self._styles.items()
        )

    def blocks(self, blocks: list[Block]) -> str:
        pieces = [
            self._paragraph(each) if isinstance(each, Paragraph) else self._table(each) for each in blocks
        ]
        return "".join(pieces) or "<text:p/>"

    def _named(self, element: str, attributes: str, content: str) -> str:
        return self._styles.setdefault(
            (element, attributes, content), f"{self._prefix}{len(self._styles) + 1}"
        )

    def _style(self, family: str, content: str, attributes: str = "") -> str:
        return self._named("style:style", f' style:family="{family}"{attributes}', content)

    def _paragraph(self, paragraph: Paragraph) -> str:
        style, mark = paragraph.style, paragraph.mark
        attributes = ' style:parent-style-name="Standard"'
        if self.page_number is not None:
            attributes += ' style:master-page-name="Standard"'
        # A span cannot switch these three off, so the paragraph must not pass them on.
        mark = replace(mark, caps=False, small_caps=False, highlight="")
        look = formatting.paragraph_properties(style, self.page_number) + formatting.text_properties(mark)
        self.page_number = None
        stated: dict[str, object] = {
            "text:style-name": self._style("paragraph", look, attributes),
            "text:outline-level": style.heading or None,
        }
        element = tag(
            "text:h" if style.heading else "text:p", stated, "".join(map(self._inline, paragraph.inlines))
        )
        return self._list_item(element, style.numbering) if style.numbering else element

    def _list_item(self, paragraph: str, numbering: Numbering) -> str:
        """Each item is a list that continues the first, so items need not be adjacent."""
        levels = "".join(formatting.list_level(*level) for level in enumerate(numbering.levels, 1))
        link = "text:continue-list" if numbering.list_id in self._started_lists else "xml:id"
        self._started_lists.add(numbering.list_id)
        item = tag("text:list-item", {}, paragraph)
        for _ in range(numbering.level):
            item = tag("text:list-item", {}, tag("text:list", {}, item))
        name = self._named("text:list-style", "", levels)
        return tag(
            "text:list", {"text:style-name": name, link: f"list{self._prefix}{numbering.list_id}"}, item
        )

    def _inline(self, inline: Inline) -> str:
        if isinstance(inline, Run):
            return self._span(inline.style, _SPELLED_OUT.sub(_white_space, escape(inline.text)))
        if isinstance(inline, Picture):
            return self._picture(inline)
        if isinstance(inline, Footnote):
            number = next(self._notes)
            note = tag("text:note-citation", {}, str(number)) + tag(
                "text:note-body", {}, self.blocks(with_note_gap(inline.blocks))
            )
            stated: dict[str, object] = {
                "text:id": f"note{self._prefix}{number}",
                "text:note-class": "footnote",
            }
            return self._span(replace(inline.style, script="super"), tag("text:note", stated, note))
        if inline.kind == "page":
            return self._span(inline.style, tag("text:page-number", {"text:select-page": "current"}, "1"))
        return self._span(inline.style, tag("text:page-count", {}, "1"))

    def _span(self, style: CharStyle, content: str) -> str:
        name = self._style("text", formatting.text_properties(style))
        span = f'<text:span text:style-name="{name}">{content}</text:span>'
        link = valid_link(style.link)
        return tag("text:a", {"xlink:type": "simple", "xlink:href": link}, span) if link else span

    def _picture(self, picture: Picture) -> str:
        position = tag(
            "style:graphic-properties", {"style:vertical-pos": "top", "style:vertical-rel": "baseline"}
        )
        frame: dict[str, object] = {
            "draw:style-name": self._style("graphic", position),
            "draw:name": f"Рисунок {self._prefix}{next(self._objects)}",
            "text:anchor-type": "as-char",
            "svg:width": points(picture.width),
            "svg:height": points(picture.height),
        }
        image = tag(
            "draw:image", {"xlink:type": "simple", "xlink:href": f"Pictures/{self._pictures.name(picture)}"}
        )
        return tag("draw:frame", frame, image + tag("svg:desc", {}, escape(picture.description)))

    def _table_style(self, family: str, stated: dict[str, object]) -> dict[str, object]:
        return {"table:style-name": self._style(family, tag(f"style:{family}-properties", stated))}

    def _table(self, table: Table) -> str:
        content = "".join(
            tag(
                "table:table-column", self._table_style("table-column", {"style:column-width": points(width)})
            )
            for width in table.column_widths
        )
        headers, rows = "", ""
        for row, line in places(table):
            stated = self._table_style("table-row", {"style:min-row-height": points(row.height)})
            element = tag("table:table-row", stated, "".join(self._cell(place, table) for place in line))
            if row.is_header and not rows:
                headers += element
            else:
                rows += element
        look: dict[str, object] = {
            "style:width": points(sum(table.column_widths)),
            "table:align": table.alignment.replace("justify", "left"),
            "fo:margin-left": points(table.indent),
            "table:border-model": "collapsing",
        }
        stated = {
            "table:name": f"Таблица{self._prefix}{next(self._objects)}",
            **self._table_style("table", look),
        }
        return tag(
            "table:table", stated, content + (headers and tag("table:table-header-rows", {}, headers)) + rows
        )

    def _cell(self, place: Place, table: Table) -> str:
        cell = place.cell
        if place.depth:
            return _COVERED * cell.column_span
        stated: dict[str, object] = {
            "table:style-name": self._style("table-cell", formatting.cell_properties(cell, table.padding)),
            "table:number-columns-spanned": cell.column_span,
            "table:number-rows-spanned": cell.row_span,
        }
        return tag("table:table-cell", stated, self.blocks(cell.blocks)) + _COVERED * (cell.column_span - 1)


def _white_space(match: re.Match[str]) -> str:
    return {"\t": "<text:tab/>", LINE_BREAK: "<text:line-break/>"}.get(
        match[0], f'<text:s text:c="{len(match[0])}"/>'
    )


def _root(kind: str, content: str) -> str:
    name = f"office:document-{kind}"
    return f'{DECLARATION}<{name} {namespaces(names.NAMESPACES)} office:version="1.3">{content}</{name}>'


def _manifest(media_types: dict[str, str]) -> str:
    entries = "".join(
        tag("manifest:file-entry", {"manifest:full-path": path, "manifest:media-type": kind})
        for path, kind in media_types.items()
    )
    return DECLARATION + tag(
        "manifest:manifest", {"xmlns:manifest": names.MANIFEST, "manifest:version": "1.3"}, entries
    )
