"""Slow work off the GUI thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from editor.home.faults import as_refusal
from ml.refusal import Refusal

T = TypeVar("T")


class Background(QObject):
    """Runs jobs one at a time, in order, and reports on the GUI thread. Any failure arrives as a Refusal."""

    _finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._is_closed = False
        self._executor = ThreadPoolExecutor(max_workers=1)
        self._jobs: list[tuple[Future[Any], Callable[[Any], object] | None, Callable[[Refusal], object]]] = []
        self._finished.connect(self._report, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    def run(
        self, job: Callable[[], T], done: Callable[[T], object] | None, failed: Callable[[Refusal], object]
    ) -> None:
        if self._is_closed:  # a timer may fire while the window closes
            return
        future = self._executor.submit(job)
        self._jobs.append((future, done, failed))
        future.add_done_callback(self._announce)

    def _announce(self, _: object) -> None:
        with suppress(RuntimeError):  # the dialog that owned this has gone
            self._finished.emit()

    def wait(self) -> None:
        """Returns when every job has ended and been reported."""
        while self._jobs:
            self._jobs[0][0].exception()
            self._report()

    def close(self) -> None:
        """Drops what has not begun, waits for what has, and reports nothing more."""
        self._is_closed = True
        self._jobs.clear()
        self._executor.shutdown(cancel_futures=True)

    def _report(self) -> None:
        while self._jobs and self._jobs[0][0].done():
            future, done, failed = self._jobs.pop(0)
            if error := future.exception():
                failed(as_refusal(error))
            elif done:
                done(future.result())
