"""Making a table whose cells tile its grid, from whatever a file describes."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from editor.document import limits
from editor.document.formats.building import Reading, length
from editor.document.kept import GAP
from editor.document.model import Cell, Paragraph, Row, Table, paragraphs_in
from editor.document.styles import Borders, PageSetup

_NARROWEST_COLUMN = 0.05


def blank_cell(column_span: int = 1) -> Cell:
    return Cell(column_span=column_span, borders=Borders())


def tiled_table(rows: list[Row], widths: list[float], reading: Reading) -> Table | None:
    """Cuts spans that overlap or overhang and fills the gaps. Columns without a width share the rest."""
    if not any(row.cells for row in rows):
        return None
    covered_until: list[int] = []
    for index, row in enumerate(rows):
        column = 0
        for cell in row.cells:
            while column < len(covered_until) and covered_until[column] > index:
                column += 1
            end = column + max(1, cell.column_span)
            if end > limits.TABLE_COLUMNS:
                raise limits.too_large("столбцов в таблице", limits.TABLE_COLUMNS)
            covered_until += [0] * (end - len(covered_until))
            end = next((taken for taken in range(column, end) if covered_until[taken] > index), end)
            cell.column_span, cell.row_span = end - column, max(1, min(cell.row_span, len(rows) - index))
            covered_until[column:end] = [index + cell.row_span] * cell.column_span
            column = end
    table = Table(rows, _column_widths(widths, len(covered_until)))
    _fill_gaps(table, reading)
    return table


def _column_widths(widths: list[float], count: int) -> list[float]:
    widths = [*widths, *[0.0] * count][:count]
    unknown = sum(width < _NARROWEST_COLUMN for width in widths)
    share = max(18.0, (PageSetup().text_width - sum(widths)) / max(1, unknown))
    return [length(share if width < _NARROWEST_COLUMN else width) for width in widths]


def _fill_gaps(table: Table, reading: Reading) -> None:
    filled = [0] * len(table.rows)
    for index, _, cell in table.placed_cells():
        for covered in range(index, index + cell.row_span):
            filled[covered] += cell.column_span
    for row, count in zip(table.rows, filled, strict=True):
        row.cells += [blank_cell() for _ in range(len(table.column_widths) - count)]
        for cell in row.cells:
            if not cell.blocks or isinstance(cell.blocks[-1], Table):
                reading.spend(paragraphs=1)
                cell.blocks.append(Paragraph())


def absorb(owner: Cell, covered: Cell) -> None:
    """Words in a place that a merged cell covers move into that cell."""
    if any(paragraph.inlines for paragraph in paragraphs_in(covered.blocks)):
        owner.blocks += covered.blocks


class WordRows:
    """Rows as DOCX and RTF give them: every place has a cell, and some continue a neighbour."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._above: dict[int, Cell] = {}
        self._current: dict[int, Cell] = {}
        self._column = 0

    def start_row(self, height: float, is_header: bool) -> None:
        self.rows.append(Row([], height, is_header))
        self._above, self._current, self._column = self._current, {}, 0

    def add(self, cell: Cell, continues_above: bool = False, continues_left: bool = False) -> None:
        cells = self.rows[-1].cells
        above = self._above.get(self._column)
        if continues_above and above and above.column_span == cell.column_span:
            above.row_span += 1
            absorb(above, cell)
            self._current[self._column] = above
        elif continues_left and cells and cells[-1] is next(reversed(self._current.values())):
            cells[-1].column_span += cell.column_span
            absorb(cells[-1], cell)
        else:
            cells.append(cell)
            self._current[self._column] = cell
        self._column += cell.column_span


def shape_of(table: Table) -> int:
    """Tells whether rows, columns or merges have changed."""
    spans = [[(cell.column_span, cell.row_span) for cell in row.cells] for row in table.rows]
    return zlib.crc32(repr(spans).encode())


def is_gap(cell: Cell) -> bool:
    """Whether the reader only padded a row with it, and nothing has been put into it since."""
    if not (cell.source and cell.source.as_read == GAP and cell.row_span == 1):
        return False
    return len(cell.blocks) == 1 and isinstance(first := cell.blocks[0], Paragraph) and not first.inlines


@dataclass(frozen=True)
class Place:
    cell: Cell
    column: int
    depth: int  # how many rows above it the cell starts


def places(table: Table) -> Iterator[tuple[Row, list[Place]]]:
    """For writers: each row with the cells that start in it or reach down into it, left to right."""
    grid: list[list[Place]] = [[] for _ in table.rows]
    for index, column, cell in table.placed_cells():
        for offset, line in enumerate(grid[index : index + cell.row_span]):
            line.append(Place(cell, column, offset))
    for row, line in zip(table.rows, grid, strict=True):
        yield row, sorted(line, key=lambda place: place.column)
