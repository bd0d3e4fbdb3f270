"""A line of the card. It grows downwards, so that a long name or address is never cut."""

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from editor.home.folder import user_home
from editor.home.settings import SettingsFile
from editor.ui.text.offsets import split_at
from editor.ui.view.autoreplace import autoreplacement

_MARGIN = 3


class EntryLine(QTextEdit):
    """An entry takes effect when the clerk leaves it or presses Enter. Shift+Enter starts a new line."""

    entered = Signal(str)
    focused = Signal()

    def __init__(self, text: str = "", name: str = "") -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(90)
        self.document().setDocumentMargin(_MARGIN)
        self.document().setModified(False)  # the margin counts as a change
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.show_text(text)
        self._fit()

    def text(self) -> str:
        return "\n".join(line.strip() for line in self.toPlainText().strip().split("\n"))

    def show_text(self, text: str) -> None:
        """Unless the clerk is typing here."""
        if not self.document().isModified() and self.toPlainText() != text.replace("\xa0", " "):
            self.setPlainText(text)
            self.document().setModified(False)

    def finish(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            self.entered.emit(self.text())

    def _fit(self) -> None:
        height = max(self.document().size().height(), self.fontMetrics().lineSpacing() + 2 * _MARGIN)
        self.setFixedHeight(round(height) + 2 * self.frameWidth())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        ):
            self.finish()
            return event.ignore()  # a dialog takes it for OK
        super().keyPressEvent(event)
        if event.text() == '"':
            self._replace_quote()

    def _replace_quote(self) -> None:
        """A Russian keyboard has no «», and what is entered here goes into the act as it is typed."""
        cursor = self.textCursor()
        found = autoreplacement(split_at(cursor.block().text(), cursor.positionInBlock())[0])
        if found and SettingsFile(user_home()).load().autoreplace:
            cursor.movePosition(QTextCursor.MoveOperation.PreviousCharacter, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(found[1])

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(" ".join(source.text().split()))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.selectAll()
        self.focused.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.moveCursor(QTextCursor.MoveOperation.Start)
            self.finish()
