"""Reading a DOCX table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editor.document.formats.docx.names import W
from editor.document.formats.docx.properties import (
    alignment,
    child,
    children,
    is_on,
    line_widths,
    twips,
    value,
)
from editor.document.formats.docx.stylesheet import table_properties
from editor.document.formats.package import Element
from editor.document.formats.tables import WordRows, blank_cell, tiled_table
from editor.document.formats.units import fill_color, whole_number
from editor.document.model import Cell, Loss, Table
from editor.document.styles import Borders, VerticalAlignment

if TYPE_CHECKING:
    from editor.document.formats.docx.content import ContentReader

_VERTICAL: dict[str | None, VerticalAlignment] = {"center": "center", "bottom": "bottom"}


def read_table(element: Element, reader: ContentReader) -> Table | None:
    own, styles = child(element, "tblPr"), reader.shared.styles
    named = styles.style(styles.known(value(own, "tblStyle"), "table"))
    properties = named.table | table_properties(own)
    if properties.get("conditional") or child(own, "tblpPr") is not None:
        reader.reading.losses.add(Loss.TABLE_LAYOUT)
    rows = [row for row in children(element) if row.tag == W + "tr" and child(row, "trPr", "del") is None]
    grid = WordRows()
    for row in rows:
        settings = child(row, "trPr")
        lines = properties | table_properties(child(row, "tblPrEx"))
        grid.start_row(twips(child(settings, "trHeight"), "val") or 0.0, is_on(child(settings, "tblHeader")))
        if (skipped := whole_number(value(settings, "gridBefore"))) > 0:
            grid.add(blank_cell(skipped))
        places = [place for place in children(row) if place.tag == W + "tc"]
        for place in places:
            settings = child(place, "tcPr")
            if value(settings, "textDirection") not in (None, "lrTb", "tb"):
                reader.reading.losses.add(Loss.TABLE_LAYOUT)
            outer = (row is rows[0], place is places[-1], row is rows[-1], place is places[0])
            cell = Cell(
                [] if child(settings, "cellDel") is not None else reader.nested(place, named),
                column_span=max(1, whole_number(value(settings, "gridSpan"))),
                borders=_borders(lines, line_widths(child(settings, "tcBorders")), outer),
                background=fill_color(value(settings, "shd", attribute="fill")),
                vertical_alignment=_VERTICAL.get(value(settings, "vAlign"), "top"),
            )
            grid.add(cell, _continues(child(settings, "vMerge")), _continues(child(settings, "hMerge")))
    widths = [twips(column, "w") or 0.0 for column in element.iterfind(f"{W}tblGrid/{W}gridCol")]
    table = tiled_table(grid.rows, widths, reader.reading)
    if table:
        table.alignment = alignment(value(own, "jc"))
        table.padding = properties.get("padding", table.padding)
        # Before Word 2013 the indent was measured to the first cell's text, not to its edge.
        overhang = 0.0 if reader.shared.is_word_2013 else table.padding
        table.indent = round((twips(child(own, "tblInd"), "w") or 0.0) - overhang, 2)
    return table


def _continues(merge: Element | None) -> bool:
    return merge is not None and merge.get(W + "val") != "restart"


def _borders(table: dict[str, float], own: dict[str, float], outer: tuple[bool, ...]) -> Borders:
    sides = zip(("top", "right", "bottom", "left"), ("insideH", "insideV") * 2, outer, strict=True)
    return Borders(
        *(own.get(side, table.get(side if is_outer else inner, 0.0)) for side, inner, is_outer in sides)
    )
