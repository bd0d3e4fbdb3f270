"""Sheets with a caret."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QPainter,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QWidget

from editor.ui.pages.geometry import locate, position_at
from editor.ui.pages.painting import LinePainter
from editor.ui.text.block_cache import BlockChange
from editor.ui.text.offsets import qt_length
from editor.ui.text.rich_text import RichText
from editor.ui.text.selection import selected_ranges
from editor.ui.view.decorations import Decorator, Marker, selection_marker
from editor.ui.view.editor import Editor
from editor.ui.view.keyboard import Keyboard
from editor.ui.view.pointer import Pointer
from editor.ui.view.sheets import Sheets

GHOST_COLOUR = QColor("#8c929b")


class PageView(Sheets):
    """`editor` makes the edits. `key_filters` see each key first, and one that returns True takes it."""

    menu_requested = Signal(QPoint)  # on the screen
    margin_opened = Signal(str, int)  # "header" or "footer", and the page's index
    object_opened = Signal(int)  # the position of a footnote's mark or of a picture
    interrupted = Signal()  # the focus has left, or an input method has begun composing

    def __init__(self, text: RichText, parent: QWidget | None = None) -> None:
        super().__init__(text, parent)
        self.editor = Editor(text)
        self.markers: dict[str, Marker] = {}
        self.key_filters: list[Callable[[QKeyEvent], bool]] = []
        self.composition = ""
        self._keyboard = Keyboard(self)
        self._pointer = Pointer(self)
        self._followed = (0, False)  # the caret's block, and whether it selected, at its last move
        self._edited_block = -1
        self._has_left_caret = False  # it has moved to a page that is not made yet
        self._caret_on = True
        self._blink = QTimer(self, interval=QGuiApplication.styleHints().cursorFlashTime() // 2 or 2**30)
        self._blink.timeout.connect(self._toggle_caret)
        text.blocks_changed.connect(self._note_edit)
        self.editor.moved.connect(self._follow_caret)
        self.caught_up.connect(self._follow_caret_if_left)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)

    def set_text_cursor(self, cursor: QTextCursor) -> None:
        """Selects, and scrolls the selection into view."""
        self.editor.set_cursor(cursor)

    def position_at(self, point: QPoint) -> int:
        return position_at(self.pages, *self.page_point(point))

    def caret_page(self) -> int:
        return locate(self.pages, self.editor.cursor.position())[0].page

    def caret_rect(self, position: int | None = None) -> QRect:
        position = self.editor.cursor.position() if position is None else position
        place, rect = locate(self.pages, position, qt_length(self.composition))
        shown = self.transform(place.page).mapRect(rect)
        return QRect(round(shown.left()), round(shown.top()), 1 + self.zoom // 130, round(shown.height()))

    def show_overlay(self, letters: str, is_ghost: bool) -> None:
        """Shows text at the caret without putting it in the document. Empty text hides it."""
        if not letters:
            return self.pages.typesetter.hide_overlay()
        look = QTextCharFormat(self.text.formats.char_format(self.editor.char_style))
        if is_ghost:
            look.setForeground(GHOST_COLOUR)
        else:
            look.setFontUnderline(True)
        position = self.editor.cursor.position()
        self.pages.typesetter.show_overlay(position, letters, look)
        for offset in (qt_length(letters), 0):  # Tab must not take words that are out of sight
            place, rect = locate(self.pages, position, offset)
            self.reveal(place.page, rect)

    def has_needed_pages(self) -> bool:
        return super().has_needed_pages() and self.pages.has_block(self.editor.cursor.blockNumber())

    def _follow_caret_if_left(self) -> None:
        if self._has_left_caret:
            self._follow_caret()

    def _follow_caret(self) -> None:
        self._has_left_caret = not self.catch_up()
        if self._has_left_caret:
            return
        place, rect = locate(self.pages, self.editor.cursor.position())
        if self.isVisible():
            self.reveal(place.page, rect)
        self._caret_on = True
        if self.hasFocus():
            self._blink.start()
            QGuiApplication.inputMethod().update(Qt.InputMethodQuery.ImCursorRectangle)
        # When typing has just changed the caret's paragraph, that paragraph is all there is to repaint.
        was, self._followed = (
            self._followed,
            (self.editor.cursor.blockNumber(), self.editor.cursor.hasSelection()),
        )
        if not (was == self._followed == (self._edited_block, False) and self.is_damaged):
            self.viewport().update()
        self._edited_block = -1

    def _note_edit(self, change: BlockChange) -> None:
        self._edited_block = change.first

    def _toggle_caret(self) -> None:
        self._caret_on = not self._caret_on
        if self.catch_up():
            self.viewport().update(self.caret_rect().adjusted(-1, -1, 1, 1))

    def line_decorator(self) -> LinePainter:
        markers = list(self.markers.values())
        if self.editor.cursor.hasSelection():
            markers.append(selection_marker(selected_ranges(self.text, self.editor.cursor)))
        return Decorator(markers)

    def paint_over(self, painter: QPainter) -> None:
        if self._pointer.drop_position is not None:
            painter.fillRect(self.caret_rect(self._pointer.drop_position), Qt.GlobalColor.black)
        elif self._caret_on and self.hasFocus() and not self.editor.cursor.hasSelection():
            painter.fillRect(self.caret_rect(), Qt.GlobalColor.black)

    def event(self, event: QEvent) -> bool:
        # Ahead of QWidget, which would take Tab to move the focus.
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            event.setAccepted(any(take(event) for take in self.key_filters) or self._keyboard.press(event))
            return True
        return super().event(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if not (
            self.composition or event.preeditString() or event.commitString() or event.replacementLength()
        ):
            return
        self.interrupted.emit()
        self.show_overlay("", is_ghost=False)
        self.composition = ""
        if event.replacementLength():
            start = max(0, self.editor.cursor.position() + event.replacementStart())
            end = min(start + event.replacementLength(), self.text.characterCount() - 1)
            self.editor.set_cursor(self.text.between(start, end))
        if event.commitString() or event.replacementLength():
            self.editor.type_text(event.commitString())
        if event.preeditString():
            self.interrupted.emit()
            self.composition = event.preeditString()
            self.show_overlay(self.composition, is_ghost=False)

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> Any:
        cursor = self.editor.cursor
        match query:
            case Qt.InputMethodQuery.ImCursorRectangle:
                return self.caret_rect() if self.catch_up() else QRect()
            case Qt.InputMethodQuery.ImSurroundingText:
                return cursor.block().text()
            case Qt.InputMethodQuery.ImCursorPosition | Qt.InputMethodQuery.ImAnchorPosition:
                return cursor.positionInBlock()
        return super().inputMethodQuery(query)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._caret_on = True
        self._blink.start()
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._blink.stop()
        self.interrupted.emit()
        self.viewport().update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        self.menu_requested.emit(
            self.viewport().mapToGlobal(self.caret_rect().bottomLeft()) if by_key else event.globalPos()
        )
