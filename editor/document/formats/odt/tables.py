"""Reading an ODT table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editor.document import limits
from editor.document.formats.odt import names
from editor.document.formats.odt.names import TABLE
from editor.document.formats.odt.stylesheet import borders
from editor.document.formats.package import Element, local_name
from editor.document.formats.tables import absorb, tiled_table
from editor.document.formats.units import fill_color, measure, whole_number
from editor.document.model import Cell, Row, Table

if TYPE_CHECKING:
    from editor.document.formats.odt.content import ContentReader


def read_table(element: Element, reader: ContentReader) -> Table | None:
    def stated(part: Element) -> dict[str, str]:
        return reader.styles.stated(local_name(part).removeprefix("covered-"), part.get(TABLE + "style-name"))

    widths: list[float] = []
    for column in _repeated(element, "columns", "table-column"):
        widths.append(measure(stated(column).get("column-width")) or 0.0)
        if len(widths) > limits.TABLE_COLUMNS:
            break
    rows, padding = [], None
    last: Cell | None = None
    for line in _repeated(element, "rows", "table-row"):
        reader.reading.spend(paragraphs=1)
        height = measure(stated(line).get("min-row-height") or stated(line).get("row-height")) or 0.0
        rows.append(Row([], height, is_header=local_name(line.getparent()) == "table-header-rows"))
        for place in _repeated(line, "columns", "table-cell", "covered-table-cell"):
            reader.reading.spend(paragraphs=1)
            look = stated(place)
            cell = Cell(
                reader.nested(place),
                whole_number(place.get(TABLE + "number-columns-spanned"), 1),
                whole_number(place.get(TABLE + "number-rows-spanned"), 1),
                borders(look),
                fill_color(look.get("background-color")),
                names.VERTICAL.get(look.get("vertical-align", ""), "top"),
            )
            if local_name(place) == "table-cell":
                rows[-1].cells.append(last := cell)
                padding = (
                    measure(look.get("padding-left", look.get("padding"))) if padding is None else padding
                )
            elif last:
                absorb(last, cell)
    table = tiled_table(rows, widths, reader.reading)
    if table:
        look = stated(element)
        table.alignment = names.ALIGNMENTS.get(look.get("align", "").replace("right", "end"), "left")
        table.indent, table.padding = measure(look.get("margin-left")) or 0.0, max(0.0, padding or 0.0)
    return table


def _repeated(parent: Element, axis: str, *kinds: str) -> Iterator[Element]:
    """The parent's own rows, columns or cells, through any grouping, each as often as it repeats."""
    for element in parent:
        name = local_name(element)
        if name in kinds:
            for _ in range(max(1, whole_number(element.get(f"{TABLE}number-{axis}-repeated"), 1))):
                yield element
        elif name.endswith((axis, "-group")):
            yield from _repeated(element, axis, *kinds)
