"""Gives screen readers the text, the caret and the selection of a page view.

PySide cannot implement Qt's text interface in full: the methods that return through pointers are missing. So a
hidden QPlainTextEdit repeats the caret's story, and its own interface answers. It exists only once a reader asks.
"""

from functools import cache

import shiboken6
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAccessibleEvent,
    QAccessibleInterface,
    QAccessibleTextCursorEvent,
    QAccessibleTextInsertEvent,
    QAccessibleTextRemoveEvent,
    QAccessibleTextSelectionEvent,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QAccessibleWidget, QPlainTextEdit, QWidget

from editor.document.changes.change import common_ends
from editor.document.model import BODY
from editor.ui.text.block_cache import BlockChange
from editor.ui.text.offsets import qt_length
from editor.ui.translation import tr
from editor.ui.view.page_view import PageView


def _story_title(name: str) -> str:
    if name == BODY:
        return tr("Текст документа")
    if name.startswith("object:"):
        return tr("Сноска или надпись")
    return tr("Верхний колонтитул") if "header" in name else tr("Нижний колонтитул")


class _Echo(QPlainTextEdit):
    def __init__(self, view: PageView) -> None:
        super().__init__(
            view.viewport(), lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap, undoRedoEnabled=False
        )
        self.hide()
        self._view, self._story = view, view.editor.text
        self._is_following = False
        self._show_story()
        self._follow_caret()
        view.editor.moved.connect(self._follow_caret)
        view.ghost_shown.connect(self._announce_ghost)
        self.cursorPositionChanged.connect(self._lead_caret)
        self.selectionChanged.connect(self._lead_caret)

    def _show_story(self) -> None:
        self._is_following, self._story = True, self._view.editor.text
        self.setPlainText(self._story.toRawText())
        self._story.blocks_changed.connect(self._follow_edit)
        self._view.setAccessibleName(_story_title(self._story.name))
        self._is_following = False

    def _follow_edit(self, change: BlockChange) -> None:
        old, new = (
            _blocks(self.document(), change.first, change.removed),
            _blocks(self._story, change.first, change.added),
        )
        was, now = old.selectedText(), new.selectedText()
        head, tail = common_ends(was, now)
        start = old.selectionStart() + qt_length(was[:head])
        removed, added = was[head : len(was) - tail], now[head : len(now) - tail]
        self._is_following = True
        old.setPosition(start)
        old.setPosition(start + qt_length(removed), QTextCursor.MoveMode.KeepAnchor)
        old.insertText(added)
        self._is_following = False
        for letters, kind in ((removed, QAccessibleTextRemoveEvent), (added, QAccessibleTextInsertEvent)):
            if letters:
                QAccessible.updateAccessibility(kind(self._view, start, letters.replace("\u2029", "\n")))

    def _follow_caret(self) -> None:
        view = self._view
        if view.editor.text is not self._story:
            self._story.blocks_changed.disconnect(self._follow_edit)
            self._show_story()
        caret, own = view.editor.cursor, self.textCursor()
        had_selection = own.hasSelection()
        own.setPosition(caret.anchor())
        own.setPosition(caret.position(), QTextCursor.MoveMode.KeepAnchor)
        self._is_following = True
        self.setTextCursor(own)
        self._is_following = False
        if view.catch_up():  # a magnifier follows the caret's place on the screen
            self.move(view.caret_rect().topLeft() - self.cursorRect().topLeft() - self.viewport().pos())
        if had_selection or caret.hasSelection():
            QAccessible.updateAccessibility(
                QAccessibleTextSelectionEvent(view, caret.anchor(), caret.position())
            )
        else:
            QAccessible.updateAccessibility(QAccessibleTextCursorEvent(view, caret.position()))

    def _lead_caret(self) -> None:
        """A reader has moved it, as from a braille display."""
        if not self._is_following:
            own = self.textCursor()
            self._view.editor.set_cursor(self._story.between(own.anchor(), own.position()))

    def _announce_ghost(self, letters: str) -> None:
        message = tr("Подсказка: {text}").format(text=letters)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._view, message))


def _blocks(text: QTextDocument, first: int, count: int) -> QTextCursor:
    cursor, last = QTextCursor(text.findBlockByNumber(first)), text.findBlockByNumber(first + count - 1)
    cursor.setPosition(last.position() + last.length() - 1, QTextCursor.MoveMode.KeepAnchor)
    return cursor


class _AccessiblePage(QAccessibleWidget):
    def __init__(self, view: PageView) -> None:
        super().__init__(view, QAccessible.Role.EditableText)
        self._view = view

    def _echo(self) -> QAccessibleInterface:
        return QAccessible.queryAccessibleInterface(self._view.findChild(_Echo) or _Echo(self._view))

    def interface_cast(self, kind: QAccessible.InterfaceType) -> object:  # type: ignore[override]
        if kind == QAccessible.InterfaceType.TextInterface:
            return self._echo().textInterface()
        return shiboken6.VoidPtr(0)  # PySide would give Qt the address of None, and Qt would call it

    def text(self, kind: QAccessible.Text) -> str:
        if kind == QAccessible.Text.Name:
            return _story_title(self._view.editor.text.name)
        return self._echo().text(kind) if kind == QAccessible.Text.Value else ""

    def state(self) -> QAccessible.State:
        state = super().state()
        state.editable = state.multiLine = state.selectableText = True
        return state

    def _cards(self) -> list[QWidget]:
        own = self._view.viewport().findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return [each for each in own if each.isVisible()]

    def childCount(self) -> int:
        return len(self._cards())

    def child(self, index: int) -> QAccessibleInterface | None:  # type: ignore[override]
        cards = self._cards()
        return QAccessible.queryAccessibleInterface(cards[index]) if 0 <= index < len(cards) else None


def _interface_for(_class_name: str, widget: QObject) -> QAccessibleInterface | None:
    return _AccessiblePage(widget) if isinstance(widget, PageView) else None


@cache
def _install_factory() -> None:
    QAccessible.installFactory(_interface_for)


def expose(view: PageView) -> None:
    _install_factory()
    # A reader that was running at the launch has already been given Qt's plain interface.
    if QAccessible.isActive() and not isinstance(
        known := QAccessible.queryAccessibleInterface(view), _AccessiblePage
    ):
        QAccessible.deleteAccessibleInterface(QAccessible.uniqueId(known))
        if view.hasFocus():
            QAccessible.updateAccessibility(QAccessibleEvent(view, QAccessible.Event.Focus))
