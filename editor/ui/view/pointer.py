"""The mouse on the pages: placing the caret, selecting, dragging text and column borders."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from editor.ui.pages.painting import visible_frames
from editor.ui.text.formats import UNIT
from editor.ui.text.search import footnote_marks
from editor.ui.text.selection import selected_blocks, selected_cells
from editor.ui.text.tables import TableEditor, table_at

if TYPE_CHECKING:
    from editor.ui.view.page_view import PageView

_GRIP = 3  # pixels on each side of a column's border
_NARROWEST_COLUMN = 12.0


class Pointer(QObject):
    def __init__(self, view: PageView) -> None:
        super().__init__(view)
        self._view, self._editor = view, view.editor
        self.drop_position: int | None = None
        self._pressed_at = self._double_clicked_at = self._point = QPoint()
        self._drag: Callable[[], None] | None = None
        self._release: Callable[[QMouseEvent], None] | None = None
        self._since_double_click = QElapsedTimer()
        self._scroller = QTimer(self, interval=40)
        self._scroller.timeout.connect(self._drag_on)
        view.viewport().setMouseTracking(True)
        view.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        self._point = event.position().toPoint()
        if event.type() == QEvent.Type.MouseMove:
            self._move()
        elif event.type() == QEvent.Type.MouseButtonRelease:
            self._scroller.stop()
            release, self._drag, self._release = self._release, None, None
            if release:
                release(event)
        elif event.button() == Qt.MouseButton.RightButton:
            if not self._is_selected(self._position()):
                self._editor.move_to(self._position())
        elif event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = self._point
            self._double_click() if event.type() == QEvent.Type.MouseButtonDblClick else self._press(event)
        return True

    def _position(self) -> int:
        return self._view.position_at(self._point)

    def _is_selected(self, position: int) -> bool:
        cursor = self._editor.cursor
        return cursor.selectionStart() < position < cursor.selectionEnd()

    def _is_third_click(self) -> bool:
        timer, is_near = (
            self._since_double_click,
            (self._point - self._double_clicked_at).manhattanLength() <= _GRIP,
        )
        return timer.isValid() and timer.elapsed() < QApplication.doubleClickInterval() and is_near

    def _press(self, event: QMouseEvent) -> None:
        extend, position = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier), self._position()
        if self._is_third_click():
            self._editor.set_cursor(self._view.text.whole_block(self._editor.cursor.block()))
        elif (table := self._column_border()) is not None:
            self._drag, self._release = lambda: None, lambda _: self._resize_column(table)
        elif (
            self._is_selected(position)
            and not extend
            and not selected_cells(self._editor.text, self._editor.cursor)
        ):
            self._drag, self._release = self._aim_drop, self._drop
        else:
            self._editor.move_to(position, extend)
            self._drag = lambda: self._editor.move_to(self._position(), extend=True)

    def _move(self) -> None:
        if self._drag is None:
            on_border = self._column_border() is not None
            self._view.viewport().setCursor(
                Qt.CursorShape.SplitHCursor if on_border else Qt.CursorShape.IBeamCursor
            )
        elif self._scroller.isActive() or (self._point - self._pressed_at).manhattanLength() > _GRIP:
            self._scroller.start()
            self._drag()

    def _drag_on(self) -> None:
        """While the pointer rests outside the view, the drag goes on scrolling."""
        y, bar = self._point.y(), self._view.verticalScrollBar()
        if self._drag and (beyond := min(y, 0) or max(y - self._view.viewport().height(), 0)):
            bar.setValue(bar.value() + beyond)
            self._drag()

    def _aim_drop(self) -> None:
        self.drop_position = self._position()
        self._view.viewport().update()

    def _drop(self, event: QMouseEvent) -> None:
        editor, target, self.drop_position = self._editor, self._position(), None
        source = QTextCursor(editor.cursor)
        if source.selectionStart() <= target <= source.selectionEnd():
            return editor.move_to(target)
        blocks, place = selected_blocks(editor.text, source), editor.text.between(target, target)
        if moves := not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            editor.delete()
        editor.set_cursor(place)
        editor.insert_blocks(blocks, join=moves)

    def _column_border(self) -> TableEditor | None:
        """The cell whose right border is under the pointer."""
        view = self._view
        index, point = view.page_point(self._point)
        for part in page.slices if (page := view.pages.get(index)) else []:
            for frame, rect in visible_frames(part):
                on_border = abs(rect.right() - point.x()) * view.scale <= _GRIP
                if frame.blocks and on_border and rect.top() <= point.y() <= rect.bottom():
                    cursor = QTextCursor(view.text.findBlockByNumber(frame.blocks.start))
                    if table := table_at(view.text, cursor.position()):
                        return TableEditor(view.text, cursor, table)
        return None

    def _resize_column(self, table: TableEditor) -> None:
        widths, column = list(table.look.column_widths), table.column + table.columns - 1
        shift = max(
            (self._point - self._pressed_at).x() / self._view.scale / UNIT, _NARROWEST_COLUMN - widths[column]
        )
        if column + 1 < len(widths):
            shift = min(shift, widths[column + 1] - _NARROWEST_COLUMN)
            widths[column + 1] -= shift
        widths[column] += shift
        if self._point != self._pressed_at:
            table.set_look(replace(table.look, column_widths=tuple(round(width, 2) for width in widths)))

    def _double_click(self) -> None:
        view, position = self._view, self._position()
        index, point = view.page_point(self._point)
        y, page = point.y(), view.pages.get(index)
        lines = list(page.lines()) if page else []
        notes = [note for note in page.notes if y >= note.part.top + note.part.shift] if page else []
        if y < max(view.setup.top * UNIT, lines[0][1] if lines else 0) - 2 * UNIT:
            view.margin_opened.emit("header", index)
        elif y > (view.setup.height - view.setup.bottom) * UNIT:
            view.margin_opened.emit("footer", index)
        elif notes:
            view.object_opened.emit(footnote_marks(view.text)[notes[-1].number - 1][0])
        elif (beside := self._editor.object_beside(position)) is not None:
            view.object_opened.emit(beside)
        else:
            word = view.text.between(position, position)
            word.select(QTextCursor.SelectionType.WordUnderCursor)
            self._editor.set_cursor(word)
            self._double_clicked_at = self._point
            self._since_double_click.start()
