"""Shortcuts in the Russian layout. On X11 with no Latin layout, Qt sees Ctrl+S as Ctrl+Ы."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QWindow
from PySide6.QtWidgets import QApplication

_CYRILLIC = "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁ"
_LATIN = dict(zip(map(ord, _CYRILLIC), map(ord, "QWERTYUIOP[]ASDFGHJKL;'ZXCVBNM,.`"), strict=True))
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class RussianKeys(QObject):
    """Sends a combination that no shortcut took once more, as the Latin letter on the same key."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        application.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window is not None:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        target = QApplication.focusWidget()
        if target is None or event.key() not in _LATIN or not event.modifiers() & _COMMAND:
            return False
        QApplication.sendEvent(target, QKeyEvent(event.type(), _LATIN[event.key()], event.modifiers()))
        return True
