"""A list of the act's parts that follows the caret. Choosing one moves the caret there."""

from bisect import bisect_right
from html import escape

from PySide6.QtCore import QMetaObject, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QWidget

from editor.case.outline import Part, outline_of
from editor.document.changes.change import Place
from editor.ui.document_tab import DocumentTab
from editor.ui.main_window import MainWindow
from editor.ui.tasks import on_snapshot
from editor.ui.translation import tr
from editor.ui.widgets import note, stack

_TYPING_PAUSE_MS = 700


class OutlinePanel(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._tab = window.current_tab
        self.parts: list[Part] = []
        self._revision = -1  # of the text that `parts` describe
        self._connections: list[QMetaObject.Connection] = []
        self.list = QListWidget()
        self.list.setObjectName("contents")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._empty = note(
            tr("Здесь появятся части акта: вводная, описательная, мотивировочная и резолютивная."), "hint"
        )
        stack(self, self._empty, self.list).setContentsMargins(6, 2, 6, 6)
        self.setMinimumWidth(200)
        self.setFocusProxy(self.list)
        self._read_soon = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._read_soon.timeout.connect(self._read)
        self.list.itemClicked.connect(lambda: self.go(self.list.currentRow()))

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def set_document(self, tab: DocumentTab) -> None:
        for connection in self._connections:
            QObject.disconnect(connection)
        if tab is not self._tab:
            self._show([])
        self._tab, self._revision = tab, -1
        self._connections = [
            tab.text.blocks_changed.connect(lambda: self._read_soon.start()),
            tab.view.editor.moved.connect(self._follow_caret),
        ]
        self._read()

    def _read(self) -> None:
        if self.isVisible():
            self._tab.tasks.start(self._refresh(self._tab), latest="outline")

    async def _refresh(self, tab: DocumentTab) -> None:
        if tab.text.edits != self._revision:
            parts = await on_snapshot(tab.text, outline_of)
            if tab is self._tab:
                self._revision = tab.text.edits
                self._show(parts)
                self._follow_caret()

    def _show(self, parts: list[Part]) -> None:
        if [part[1:] for part in parts] != [part[1:] for part in self.parts]:
            self.list.clear()
            for part in parts:
                self.list.addItem("    " * part.level + part.title if part.level else tr(part.title))
                self.list.item(self.list.count() - 1).setToolTip(
                    f"<p>{escape(part.first_words or part.title)}…</p>"
                )
        self.parts = parts
        self._empty.setVisible(not parts)

    def _follow_caret(self) -> None:
        caret = self._tab.text.caret.blockNumber()
        self.list.setCurrentRow(bisect_right(self.parts, caret, key=lambda part: part.paragraph) - 1)

    def go(self, row: int) -> None:
        if 0 <= row < len(self.parts):
            title = self.parts[row].title
            earlier = sum(part.title == title for part in self.parts[:row])
            self._tab.tasks.start(self._go(self._tab, title, earlier), latest="outline")

    async def _go(self, tab: DocumentTab, title: str, earlier: int) -> None:
        """The list may be a few keys behind the text, so the part is found again by its title."""
        await self._refresh(tab)
        if tab is self._tab and (found := [part for part in self.parts if part.title == title][earlier:]):
            view, position = tab.view, tab.text.position_of(Place(found[0].paragraph, 0))
            view.set_text_cursor(tab.text.between(position, position))
            view.setFocus()
            if view.catch_up():  # the part's beginning goes to the top, not to the foot of the window
                bar, line = view.verticalScrollBar(), view.caret_rect()
                bar.setValue(bar.value() + line.top() - 2 * line.height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.go(self.list.currentRow())
        elif event.key() == Qt.Key.Key_Escape:
            self._tab.setFocus()
        else:
            event.ignore()
