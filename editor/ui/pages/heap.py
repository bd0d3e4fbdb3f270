"""Keeps the lines of a large document out of the garbage collector's sight.

A full collection looks at every object and stops the window: most of a second for a table of 5,000 rows. The
lines have no cycles, so they are freed without it.
"""

import gc

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

_MANY_PAGES = 80  # more than a daily act has
_LINES_BETWEEN = 3000  # a collection goes through this many in about 20 ms
_MANY_BLOCKS = 3000  # the model of a longer text is itself too large to go through
_EDITS_BETWEEN = 25  # each leaves a list of all the blocks in the undo history
_AFTER_PAINT_MS = 30


class Heap:
    def __init__(self, owner: QObject, blocks: int) -> None:
        self._owner, self._has_spared = owner, False
        self._lines = self._edits = 0
        if blocks > _MANY_BLOCKS:
            self._spare()

    def note_page(self, index: int, lines: int) -> None:
        self._lines += lines
        if self._lines > _LINES_BETWEEN and (self._has_spared or index > _MANY_PAGES):
            self._lines = 0
            self._spare()

    def note_edit(self) -> None:
        self._edits += 1
        if self._has_spared and self._edits % _EDITS_BETWEEN == 0:
            QTimer.singleShot(_AFTER_PAINT_MS, self._owner, _spare_the_living)

    def _spare(self) -> None:
        if not self._has_spared:
            self._has_spared = True
            self._owner.destroyed.connect(_sweep_later)
        gc.freeze()


def _spare_the_living() -> None:
    gc.collect()
    gc.freeze()


def _sweep_later() -> None:
    """Freezing took the whole document along, and that has cycles. They go when the clerk turns to another program."""
    if isinstance(application := QGuiApplication.instance(), QGuiApplication):
        application.applicationStateChanged.connect(_sweep, Qt.ConnectionType.SingleShotConnection)


def _sweep(_state: Qt.ApplicationState) -> None:
    gc.unfreeze()
    _spare_the_living()
