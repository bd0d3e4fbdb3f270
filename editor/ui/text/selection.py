"""What a cursor has selected."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from PySide6.QtGui import QTextBlock, QTextCursor

from editor.document.model import Block, Paragraph
from editor.ui.text.reading import CellOutline, Outline, TableOutline, read_blocks, read_paragraph, read_table
from editor.ui.text.rich_text import RichText


def cells_around(text: RichText, number: int) -> Iterator[tuple[TableOutline, CellOutline]]:
    """The cells that hold a block, from the outermost in."""
    outline = text.outline
    while table := outline.table_around(number):
        cell = next(cell for cell in table.cells if cell.content.first <= number <= cell.content.last)
        yield table, cell
        outline = cell.content


def selected_rectangle(cursor: QTextCursor) -> tuple[int, int, int, int]:
    """The first row, the number of rows, the first column and the number of columns."""
    return cast(tuple[int, int, int, int], cursor.selectedTableCells())


def selected_cells(text: RichText, cursor: QTextCursor) -> TableOutline | None:
    """The rectangle of cells as a table of its own, when the selection runs from one cell into another."""
    if not cursor.hasComplexSelection():
        return None
    top, rows, left, columns = selected_rectangle(cursor)
    table, _ = list(cells_around(text, cursor.blockNumber()))[-1]
    cells = []
    for cell in table.cells:
        row, column = max(cell.row - top, 0), max(cell.column - left, 0)
        row_span = min(cell.row + cell.row_span - top, rows) - row
        column_span = min(cell.column + cell.column_span - left, columns) - column
        if row_span > 0 and column_span > 0:
            cells.append(replace(cell, row=row, column=column, row_span=row_span, column_span=column_span))
    look = replace(
        table.look,
        rows=table.look.rows[top : top + rows],
        column_widths=table.look.column_widths[left : left + columns],
    )
    return replace(table, look=look, cells=sorted(cells, key=lambda cell: (cell.row, cell.column)))


def selected_ranges(text: RichText, cursor: QTextCursor) -> list[tuple[int, int]]:
    if (table := selected_cells(text, cursor)) is None:
        return [(cursor.selectionStart(), cursor.selectionEnd())]
    ends = [(cell.content.first, cell.content.last) for cell in table.cells]
    blocks = [(text.findBlockByNumber(first), text.findBlockByNumber(last)) for first, last in ends]
    return [(first.position(), last.position() + last.length() - 1) for first, last in blocks]


def touched_blocks(text: RichText, cursor: QTextCursor) -> list[tuple[QTextBlock, int, int]]:
    """Each block that the selection or the caret is in, with the selected range that it belongs to."""
    found = []
    for start, end in selected_ranges(text, cursor):
        block = text.findBlock(start)
        while block.isValid() and (
            block.position() < end or block.position() <= start or not block.next().isValid()
        ):
            if block.position() <= end:
                found.append((block, start, end))
            block = block.next()
    return found


def selected_blocks(text: RichText, cursor: QTextCursor) -> list[Block]:
    if table := selected_cells(text, cursor):
        return [read_table(table, text.paragraph_at)]
    start, end = cursor.selectionStart(), cursor.selectionEnd()
    first, last = text.findBlock(start).blockNumber(), text.findBlock(end).blockNumber()

    def part(number: int) -> Paragraph | None:
        return text.paragraph_at(number) and read_paragraph(
            text.findBlockByNumber(number), text.formats, start, end
        )

    containers = [text.outline, *(cell.content for _, cell in cells_around(text, first))]
    container = [outline for outline in containers if outline.last >= last][-1]
    outer = container.table_around(first)
    return read_blocks(Outline(outer.first if outer else first, last, container.tables), part)
