"""Work whose result a command needs before it can go on. The window stays alive, and the document cannot change."""

import time
from collections import deque
from collections.abc import Callable
from concurrent import futures
from typing import Self, TypeVar

import shiboken6
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QFrame, QHBoxLayout, QProgressBar, QPushButton, QWidget

from editor.ui.notices import plain_label
from editor.ui.tasks import Stopped
from editor.ui.translation import tr

T = TypeVar("T")
Kind = QEvent.Type

_TURN_S = 0.015  # between turns of the event loop
_SHOW_AFTER_S = 0.25
_STEPS = 1000
_IGNORED = {
    Kind.MouseButtonPress,
    Kind.MouseButtonDblClick,
    Kind.MouseMove,
    Kind.Wheel,
    Kind.ContextMenu,
    Kind.DragEnter,
    Kind.DragMove,
    Kind.Drop,
    Kind.Close,
}


_under_way: list["Waiting"] = []  # a timer may begin one inside another
_kept: deque[tuple[QObject | None, QEvent]] = deque()  # None stands for whatever has the focus by then


class _Strip(QFrame):
    """Over the foot of a window. It takes no focus, so the caret and an unfinished entry stay as they are."""

    def __init__(self, window: QWidget, title: str, stop: Callable[[], None]) -> None:
        super().__init__(window)
        self.setObjectName("notice")
        self.bar, self.button = QProgressBar(textVisible=False, maximum=0), QPushButton(tr("Остановить"))
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.button.setAutoDefault(False)
        self.button.clicked.connect(stop)
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 5, 6, 5)
        row.addWidget(plain_label(title))
        row.addWidget(self.bar, 1)
        row.addWidget(self.button)

    def follow(self, share: float | None, can_stop: bool) -> None:
        room, height = self.window().size(), self.sizeHint().height()
        self.setGeometry(0, room.height() - height, room.width(), height)
        self.bar.setMaximum(0 if share is None else _STEPS)
        self.bar.setValue(round((share or 0) * _STEPS))
        self.button.setVisible(can_stop)
        self.show()


class Waiting(QObject):
    """A context in which the window paints and its timers run, but the mouse does nothing, and keys are kept
    and typed afterwards. After a moment a strip shows the progress; its button, or Esc, raises `Stopped`.
    """

    def __init__(self, title: str, can_stop: bool = True) -> None:
        super().__init__()
        self.can_stop = can_stop
        self._title, self._is_stopped = title, False
        self._began = self._turned = time.monotonic()
        self._watched: list[QObject] = []
        self._strip: _Strip | None = None

    def __enter__(self) -> Self:
        _under_way.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        _under_way.remove(self)
        for each in filter(shiboken6.isValid, self._watched):
            each.removeEventFilter(self)
        if self._strip and shiboken6.isValid(self._strip):
            self._strip.hide()
            self._strip.deleteLater()
        if _kept:
            QTimer.singleShot(0, _deliver)

    def advance(self, share: float | None = None) -> None:
        """For work on the GUI thread to call between its steps."""
        if time.monotonic() - self._turned < _TURN_S:
            return
        for each in (*QApplication.topLevelWindows(), QApplication.focusWidget()):
            if each is not None and each not in self._watched:
                each.installEventFilter(self)
                self._watched.append(each)
        if time.monotonic() - self._began > _SHOW_AFTER_S:
            self._show(share)
        QApplication.processEvents()
        self._turned = time.monotonic()
        if self._is_stopped:
            raise Stopped

    def result_of(self, job: Callable[[], T]) -> T:
        """Runs it on a thread. A stopped job runs on unheeded, so one that can be stopped must change nothing."""
        executor = futures.ThreadPoolExecutor(max_workers=1)
        future = executor.submit(job)
        executor.shutdown(wait=False)
        is_done = False
        while not is_done:
            is_done = bool(futures.wait([future], _TURN_S).done)
            self.advance()  # after the last stretch too, so that it does not add to the caller's own work
        return future.result()

    def _show(self, share: float | None) -> None:
        window = QApplication.activeModalWidget() or QApplication.activeWindow()
        if self._strip is None and window is not None:
            self._strip = _Strip(window, self._title, self._stop)
        if self._strip:
            self._strip.follow(share, self.can_stop)

    def _stop(self) -> None:
        self._is_stopped = self.can_stop

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and self._is_on_button(event):
            return False
        if event.type() == Kind.ShortcutOverride:
            event.accept()  # so it comes as a plain key
        elif event.type() == Kind.KeyPress and isinstance(event, QKeyEvent):
            if event.key() == Qt.Key.Key_Escape:
                self._stop()
            else:
                _kept.append((None, event.clone()))
        elif isinstance(event, QInputMethodEvent):
            _kept.append((None, event.clone()))
        elif event.type() == Kind.MouseButtonRelease:  # of the click that began the work
            _kept.append((watched, event.clone()))
        elif event.type() in _IGNORED:
            event.ignore()
        else:
            return False
        return True

    def _is_on_button(self, event: QMouseEvent) -> bool:
        if self._strip is None or not (button := self._strip.button).isVisible():
            return False
        return button.isDown() or button.rect().contains(
            button.mapFromGlobal(event.globalPosition().toPoint())
        )


def is_waiting() -> bool:
    return bool(_under_way)


def _deliver() -> None:
    while _kept and not is_waiting():
        receiver, event = _kept.popleft()
        if (receiver := receiver or QApplication.focusWidget()) and shiboken6.isValid(receiver):
            QApplication.sendEvent(receiver, event)


def wait_until(title: str, condition: Callable[[], bool]) -> None:
    """For what a `Background` is about to report."""
    with Waiting(title, can_stop=False) as waiting:
        while not condition():
            time.sleep(_TURN_S / 4)
            waiting.advance()


def wait_for(title: str, job: Callable[[], T], can_stop: bool = True) -> T:
    with Waiting(title, can_stop) as waiting:
        return waiting.result_of(job)
