"""Telling a table of data from one that only lays out a page."""

from editor.document.formats.package import Element
from editor.document.formats.units import measure
from editor.document.styles import PageSetup

_MOST_CHARACTERS_IN_A_CELL = 3000
_STRUCTURE = ("thead", "tbody", "tfoot", "tr")
_PARTS = (*_STRUCTURE, "td", "th", "caption", "col", "colgroup")


def data_rows(table: Element) -> list[list[Element]]:
    """The cells by row, or nothing when the table should be read as running text.

    That is when it frames the page, or when it has words outside its cells, which a grid would drop.
    """
    if next(table.iterdescendants("table"), None) is not None:
        return []
    for frame in (table, *table.iter(*_STRUCTURE)):
        strays = [frame.text, *(part.tail for part in frame)]
        strays += [
            "".join(part.itertext()) for part in frame if isinstance(part.tag, str) and part.tag not in _PARTS
        ]
        if any(text and text.strip() for text in strays):
            return []
    rows = [cells for row in table.iter("tr") if (cells := list(row.iterchildren("td", "th")))]
    cells = [cell for row in rows for cell in row]
    if len(cells) < 2 or len(cells) != len(list(table.iter("td", "th"))):
        return []
    return rows if all(len("".join(cell.itertext())) <= _MOST_CHARACTERS_IN_A_CELL for cell in cells) else []


def column_widths(rows: list[list[Element]]) -> list[float]:
    """From the fullest row, shrunk to the page; nothing unless every cell of it states a width."""
    page = PageSetup().text_width
    widths = [measure(cell.get("width"), bare=0.75, whole=page) or 0.0 for cell in max(rows, key=len)]
    if min(widths) <= 0:
        return []
    return [width * min(1.0, page / sum(widths)) for width in widths]
