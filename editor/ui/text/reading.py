"""Which blocks of the mirror make up each table and cell."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from editor.document.model import Block, Cell, Table
from editor.ui.text.formats import CellLook, RowLook, TableLook


@dataclass(slots=True, eq=False)
class Outline:
    """The blocks `first` to `last` of the body or of one cell, and the tables directly among them."""

    first: int
    last: int
    tables: dict[int, TableOutline]  # by the number of the table's first block

    def parts(self, start: int = 0) -> Iterator[int | TableOutline]:
        """Each paragraph's block number and each table, in reading order."""
        number = max(start, self.first)
        while number <= self.last:
            table = self.tables.get(number)
            yield table or number
            number = table.last + 1 if table else number + 1

    def table_around(self, number: int) -> TableOutline | None:
        return next((table for table in self.tables.values() if table.first <= number <= table.last), None)


@dataclass(slots=True, eq=False)
class CellOutline:
    row: int
    column: int
    row_span: int
    column_span: int
    look: CellLook
    content: Outline
    cell: Cell  # for its looks; its text is as it was when the structure last changed


@dataclass(slots=True, eq=False)
class TableOutline:
    first: int
    last: int
    look: TableLook
    cells: list[CellOutline]
    table: Table  # likewise


def outline_of(blocks: list[Block], first: int = 0) -> Outline:
    number, tables = first, {}
    for block in blocks:
        if isinstance(block, Table):
            table = tables[number] = _table_outline(block, number)
            number = table.last
        number += 1
    return Outline(first, number - 1, tables)


def look_of(table: Table) -> TableLook:
    rows = tuple(RowLook(row.height, row.is_header) for row in table.rows)
    return TableLook(tuple(table.column_widths), rows, table.alignment, table.indent, table.padding)


def _table_outline(table: Table, first: int) -> TableOutline:
    cells, number = [], first
    for row, column, cell in table.placed_cells():
        look, content = (
            CellLook(cell.borders, cell.background, cell.vertical_alignment),
            outline_of(cell.blocks, number),
        )
        cells.append(CellOutline(row, column, cell.row_span, cell.column_span, look, content, cell))
        number = content.last + 1
    return TableOutline(first, number - 1, look_of(table), cells, table)
