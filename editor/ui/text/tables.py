"""Edits the table at a cursor."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QTextCursor, QTextTable

from editor.document.model import Cell, Paragraph, Row, Table
from editor.document.styles import CharStyle
from editor.ui.text.formats import CellLook, RowLook, TableLook
from editor.ui.text.rich_text import RichText


def new_table(rows: int, columns: int, width: float, style: CharStyle) -> Table:
    return Table(
        [Row([Cell([Paragraph(mark=style)]) for _ in range(columns)]) for _ in range(rows)],
        [round(width / columns, 2)] * columns,
    )


def table_at(text: RichText, position: int) -> QTextTable | None:
    frame = text.frameAt(position)
    return frame if isinstance(frame, QTextTable) else None


class TableEditor:
    """The commands act on the selected cells, or else on the one with the caret. Each is one undo step."""

    def __init__(self, text: RichText, cursor: QTextCursor, table: QTextTable) -> None:
        self._text, self._table = text, table
        self.cell = cell = table.cellAt(cursor)
        around = (cell.row(), cell.rowSpan(), cell.column(), cell.columnSpan())
        self.row, self.rows, self.column, self.columns = (
            cursor.selectedTableCells() if cursor.hasComplexSelection() else around
        )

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
        rows = range(table.rows()) if whole_table else range(self.row, self.row + self.rows)
        columns = range(table.columns()) if whole_table else range(self.column, self.column + self.columns)
        with self._text.one_step():
            for cell in [table.cellAt(row, column) for row in rows for column in columns]:
                cell.setFormat(formats.cell_format(change(formats.cell_look(cell.format()))))

    def insert_row(self, below: bool) -> None:
        look, at = self.look, self.row + self.rows * below
        like = RowLook(look.rows[self.row].height)
        with self._text.one_step():
            self._table.insertRows(at, 1)
            self.set_look(replace(look, rows=(*look.rows[:at], like, *look.rows[at:])))

    def insert_column(self, right: bool) -> None:
        """The table keeps its width."""
        look, at = self.look, self.column + self.columns * right
        widths = [*look.column_widths[:at], look.column_widths[self.column], *look.column_widths[at:]]
        shrink = sum(look.column_widths) / (sum(widths) or 1)
        with self._text.one_step():
            self._table.insertColumns(at, 1)
            self.set_look(replace(look, column_widths=tuple(round(width * shrink, 2) for width in widths)))

    def remove_rows(self) -> None:
        look = self.look
        if not (rows := look.rows[: self.row] + look.rows[self.row + self.rows :]):
            return self.remove_table()
        with self._text.one_step():
            self._table.removeRows(self.row, self.rows)
            self.set_look(replace(look, rows=rows))

    def remove_columns(self) -> None:
        look = self.look
        if not (
            widths := look.column_widths[: self.column] + look.column_widths[self.column + self.columns :]
        ):
            return self.remove_table()
        with self._text.one_step():
            self._table.removeColumns(self.column, self.columns)
            self.set_look(replace(look, column_widths=widths))

    def remove_table(self) -> None:
        with self._text.one_step():
            self._text.between(
                self._table.firstPosition() - 1, self._table.lastPosition() + 1
            ).removeSelectedText()

    def merge_cells(self) -> None:
        with self._text.one_step():
            self._table.mergeCells(self.row, self.column, self.rows, self.columns)

    def split_cell(self) -> None:
        with self._text.one_step():
            self._table.splitCell(self.cell.row(), self.cell.column(), 1, 1)

    def neighbour(self, forward: bool) -> QTextCursor | None:
        """Selects the text of the next or the previous cell. After the last comes a new row."""
        table = self._table
        if forward and self.cell.lastPosition() == table.lastPosition():
            self.row, self.rows = table.rows() - 1, 1
            self.insert_row(below=True)
        cell = table.cellAt(self.cell.lastPosition() + 1 if forward else self.cell.firstPosition() - 1)
        return self._text.between(cell.firstPosition(), cell.lastPosition()) if cell.isValid() else None
