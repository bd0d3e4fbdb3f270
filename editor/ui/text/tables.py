"""Edits the table at a cursor."""

from collections.abc import Callable
from dataclasses import asdict, replace

from PySide6.QtGui import QTextCursor

from editor.document.changes.change import Place, Span
from editor.document.changes.grid import COLUMNS, ROWS, Grid
from editor.document.changes.paragraphs import length
from editor.document.changes.story import Path, Story
from editor.document.changes.tracking import tracked_row
from editor.document.model import Cell, Paragraph, Row, Table
from editor.document.styles import CharStyle
from editor.ui.text.formats import CellLook, TableLook, look_of
from editor.ui.text.rich_text import RichText
from editor.ui.text.selection import Cells, area_of, cell_paths, selected_cells
from ml.refusal import Refusal


def new_table(rows: int, columns: int, width: float, style: CharStyle) -> Table:
    return Table(
        [Row([Cell([Paragraph(mark=style)]) for _ in range(columns)]) for _ in range(rows)],
        [round(width / columns, 2)] * columns,
    )


def table_at(text: RichText, position: int) -> Path | None:
    """The innermost table around a position."""
    return text.draft.story(text.name).paths[text.findBlock(position).blockNumber()][:-3] or None


def table_start(text: RichText, table: Path) -> int:
    return text.findBlockByNumber(text.draft.story(text.name).numbers(table).start).position()


def _look_of(cell: Cell) -> CellLook:
    return CellLook(cell.borders, cell.background, cell.vertical_alignment)


class TableEditor:
    """The commands act on the selected cells, or else on the one with the caret. Each is one undo step,
    and those that change the structure move the cursor to the cell to go on in."""

    def __init__(self, text: RichText, cursor: QTextCursor, table: Path) -> None:
        self._text, self._cursor = text, cursor
        self._path, self.area = selected_cells(text, cursor) or (
            table,
            area_of(self._story, table, cursor.blockNumber()),
        )
        self.row, self.rows = self.area[ROWS].start, len(self.area[ROWS])
        self.column, self.columns = self.area[COLUMNS].start, len(self.area[COLUMNS])

    @property
    def _story(self) -> Story:
        return self._text.draft.story(self._text.name)

    @property
    def table(self) -> Table:
        return self._story.table(self._path)

    @property
    def _cell_path(self) -> Path:
        return self._story.paths[self._cursor.blockNumber()][: len(self._path) + 2]

    @property
    def look(self) -> TableLook:
        return look_of(self.table)

    @property
    def cell_look(self) -> CellLook:
        row, index = self._cell_path[-2:]
        return _look_of(self.table.rows[row].cells[index])

    def set_table(self, table: Table | None) -> None:
        self._text.draft.set_table(self._text.name, self._path, table)

    def set_look(self, look: TableLook) -> None:
        rows = [replace(row, **asdict(own)) for row, own in zip(self.table.rows, look.rows, strict=True)]
        widths = list(look.column_widths)
        self.set_table(
            replace(
                self.table,
                rows=rows,
                column_widths=widths,
                alignment=look.alignment,
                indent=look.indent,
                padding=look.padding,
            )
        )

    def change_cells(self, change: Callable[[CellLook], CellLook], whole_table: bool = False) -> None:
        chosen = {path[-2:] for path in cell_paths(self._story, Cells(self._path, self.area))}

        def changed(cell: Cell) -> Cell:
            look = change(_look_of(cell))
            return replace(
                cell,
                borders=look.borders,
                background=look.background,
                vertical_alignment=look.vertical_alignment,
            )

        rows = [
            replace(
                row,
                cells=[
                    changed(cell) if whole_table or (at, index) in chosen else cell
                    for index, cell in enumerate(row.cells)
                ],
            )
            for at, row in enumerate(self.table.rows)
        ]
        self.set_table(replace(self.table, rows=rows))

    def _rebuild(
        self, change: Callable[[Grid], None], caret: tuple[int, int] = (0, 0), new_row: int | None = None
    ) -> None:
        first = self._story.numbers(self._path).start
        change(grid := Grid(self.table))
        table, tracker = grid.table(), self._text.draft.tracker
        if table and tracker and new_row is not None:
            table.rows[new_row] = tracked_row(table.rows[new_row], tracker.insertion)
        self.set_table(table)
        if table:
            row, column = min(caret[0], len(table.rows) - 1), min(caret[1], len(table.column_widths) - 1)
            (cell,) = cell_paths(
                self._story, Cells(self._path, (range(row, row + 1), range(column, column + 1)))
            )
            first = self._story.numbers(cell).start
        self._cursor.setPosition(self._text.position_of(Place(first, 0)))

    def _require_untracked(self) -> None:
        """Word has no way to show these to a reviewer either, and the judge must not miss a change."""
        if self._text.draft.tracker and not all(
            self._text.draft.tracker.inserted_it(row.revisions) for row in self.table.rows
        ):
            raise Refusal(
                "Столбцы и объединение ячеек не записываются как исправления. Выключите запись исправлений."
            )

    def insert_row(self, below: bool) -> None:
        at = self.row + self.rows * below
        self._rebuild(lambda grid: grid.insert(ROWS, at, at - below), (at, 0), new_row=at)

    def insert_column(self, right: bool) -> None:
        self._require_untracked()
        at = self.column + self.columns * right
        self._rebuild(lambda grid: grid.insert(COLUMNS, at, at - right), (self.row, at))

    def remove_rows(self) -> None:
        self._remove_rows(self.area[ROWS])

    def remove_table(self) -> None:
        self._remove_rows(range(len(self.table.rows)))

    def _remove_rows(self, doomed: range) -> None:
        table, tracker = self.table, self._text.draft.tracker
        if tracker and not all(tracker.inserted_it(table.rows[at].revisions) for at in doomed):
            rows = [
                tracked_row(row, tracker.deletion) if at in doomed else row
                for at, row in enumerate(table.rows)
            ]
            return self.set_table(replace(table, rows=rows))
        self._rebuild(lambda grid: grid.remove(ROWS, doomed), (self.row, self.column))

    def remove_columns(self) -> None:
        self._require_untracked()
        self._rebuild(lambda grid: grid.remove(COLUMNS, self.area[COLUMNS]), (self.row, self.column))

    def merge_cells(self) -> None:
        self._require_untracked()
        self._rebuild(lambda grid: grid.merge(self.area), (self.row, self.column))

    def split_cell(self) -> None:
        self._require_untracked()
        self._rebuild(lambda grid: grid.split(self.area), (self.row, self.column))

    def neighbour(self, forward: bool) -> QTextCursor:
        """Selects the text of the next or the previous cell. After the last comes a new row."""
        story = self._story
        own, whole = story.numbers(self._cell_path), story.numbers(self._path)
        number = own.stop if forward else own.start - 1
        if number not in whole:
            if forward:
                self.row, self.rows = len(self.table.rows) - 1, 1
                self.insert_row(below=True)
            return self._cursor
        cell = story.numbers(story.paths[number][: len(self._path) + 2])
        end = Place(cell[-1], length(story.paragraphs[cell[-1]]))
        return self._text.cursor_for(Span(self._text.name, Place(cell[0], 0), end))
