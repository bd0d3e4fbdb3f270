"""Edits the table at a cursor."""

from collections.abc import Callable

from PySide6.QtGui import QTextCursor, QTextTable

from editor.document.model import Cell, Paragraph, Row, Table
from editor.document.styles import CharStyle
from editor.ui.text.formats import CellLook, TableLook
from editor.ui.text.grid import COLUMNS, ROWS, Grid
from editor.ui.text.reading import read_table
from editor.ui.text.rich_text import RichText
from editor.ui.text.selection import cells_around, selected_rectangle
from editor.ui.text.writing import insert_table


def new_table(rows: int, columns: int, width: float, style: CharStyle) -> Table:
    return Table(
        [Row([Cell([Paragraph(mark=style)]) for _ in range(columns)]) for _ in range(rows)],
        [round(width / columns, 2)] * columns,
    )


def table_at(text: RichText, position: int) -> QTextTable | None:
    frame = text.frameAt(position)
    return frame if isinstance(frame, QTextTable) else None


class TableEditor:
    """The commands act on the selected cells, or else on the one with the caret. Each is one undo step,
    and those that change the structure move the cursor to the cell to go on in."""

    def __init__(self, text: RichText, cursor: QTextCursor, table: QTextTable) -> None:
        self._text, self._cursor, self._table = text, cursor, table
        self.cell = cell = table.cellAt(cursor)
        around = (cell.row(), cell.rowSpan(), cell.column(), cell.columnSpan())
        self.row, self.rows, self.column, self.columns = (
            selected_rectangle(cursor) if cursor.hasComplexSelection() else around
        )
        self.area = (range(self.row, self.row + self.rows), range(self.column, self.column + self.columns))

    @property
    def look(self) -> TableLook:
        return self._text.formats.table_look(self._table.format())

    @property
    def cell_look(self) -> CellLook:
        return self._text.formats.cell_look(self.cell.format())

    def set_look(self, look: TableLook) -> None:
        self._table.setFormat(self._text.formats.table_format(look))

    def change_cells(self, change: Callable[[CellLook], CellLook], whole_table: bool = False) -> None:
        formats, table = self._text.formats, self._table
        rows, columns = (range(table.rows()), range(table.columns())) if whole_table else self.area
        with self._text.one_step():
            for cell in [table.cellAt(row, column) for row in rows for column in columns]:
                cell.setFormat(formats.cell_format(change(formats.cell_look(cell.format()))))

    def _rebuild(self, change: Callable[[Grid], None], caret: tuple[int, int] = (0, 0)) -> None:
        """Qt's own row and column commands mishandle merged cells, so the table is changed as a model."""
        text, start = self._text, self._table.firstPosition() - 1
        outline, _ = list(cells_around(text, text.findBlock(start + 1).blockNumber()))[-1]
        change(grid := Grid(read_table(outline, text.paragraph_at)))
        with text.one_step():
            cursor = text.between(start, self._table.lastPosition() + 1)
            after = text.findBlock(cursor.selectionEnd()).blockFormat()
            before = text.findBlock(start).blockFormat()
            cursor.removeSelectedText()
            if table := grid.table():
                cursor.setBlockFormat(before)
                self._table = insert_table(cursor, table, text.formats)
                cursor.setBlockFormat(after)
                row, column = min(caret[0], len(table.rows) - 1), min(caret[1], len(table.column_widths) - 1)
                start = self._table.cellAt(row, column).firstPosition()
        self._cursor.setPosition(start)

    def insert_row(self, below: bool) -> None:
        at = self.row + self.rows * below
        self._rebuild(lambda grid: grid.insert(ROWS, at, at - below), (at, 0))

    def insert_column(self, right: bool) -> None:
        at = self.column + self.columns * right
        self._rebuild(lambda grid: grid.insert(COLUMNS, at, at - right), (self.row, at))

    def remove_rows(self) -> None:
        self._rebuild(lambda grid: grid.remove(ROWS, self.area[ROWS]), (self.row, self.column))

    def remove_columns(self) -> None:
        self._rebuild(lambda grid: grid.remove(COLUMNS, self.area[COLUMNS]), (self.row, self.column))

    def remove_table(self) -> None:
        self._rebuild(lambda grid: grid.remove(ROWS, range(self._table.rows())))

    def merge_cells(self) -> None:
        self._rebuild(lambda grid: grid.merge(self.area), (self.row, self.column))

    def split_cell(self) -> None:
        self._rebuild(lambda grid: grid.split(self.area), (self.row, self.column))

    def neighbour(self, forward: bool) -> QTextCursor:
        """Selects the text of the next or the previous cell. After the last comes a new row."""
        if forward and self.cell.lastPosition() == self._table.lastPosition():
            self.row, self.rows = self._table.rows() - 1, 1
            self.insert_row(below=True)
            return self._cursor
        cell = self._table.cellAt(self.cell.lastPosition() + 1 if forward else self.cell.firstPosition() - 1)
        return (
            self._text.between(cell.firstPosition(), cell.lastPosition()) if cell.isValid() else self._cursor
        )
