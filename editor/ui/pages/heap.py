"""Keeps the lines of a large document out of the garbage collector's sight.

A full collection looks at every object and stops the window: most of a second for a table of 5,000 rows. The
lines have no cycles, so they are freed without it.
"""

import gc

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication

_EFFORT_BETWEEN = 400_000  # in letters, as the typesetter counts: about 80 pages, which no daily act reaches
_MANY_BLOCKS = 3000  # the model of a longer text is itself too large to go through


class Heap:
    def __init__(self, owner: QObject, blocks: int) -> None:
        self._owner, self._spared_at, self._has_spared = owner, 0, False
        if blocks > _MANY_BLOCKS:
            self._spare()

    def note_effort(self, effort: int) -> None:
        if effort - self._spared_at > _EFFORT_BETWEEN:
            self._spared_at = effort
            self._spare()

    def _spare(self) -> None:
        if not self._has_spared:
            self._has_spared = True
            self._owner.destroyed.connect(_sweep_later)
        gc.freeze()


def _sweep_later() -> None:
    """Freezing took the whole document along, and that has cycles. They go when the clerk turns to another program."""
    if isinstance(application := QGuiApplication.instance(), QGuiApplication):
        application.applicationStateChanged.connect(_sweep, Qt.ConnectionType.SingleShotConnection)


def _sweep(_state: Qt.ApplicationState) -> None:
    gc.unfreeze()
    gc.collect()
    gc.freeze()
