"""Keeps the lines of a large document out of the garbage collector's sight.

A full collection looks at every object and stops the window: most of a second for a table of 5,000 rows. The
lines have no cycles, so they are freed without it.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_EFFORT_BETWEEN = 400_000  # in letters, as the typesetter counts: about 80 pages, which no daily act reaches
_SWEEP_AFTER_MS = 1000


class Heap:
    def __init__(self, owner: QObject) -> None:
        self._owner, self._spared_at = owner, 0

    def note_effort(self, effort: int) -> None:
        if effort - self._spared_at > _EFFORT_BETWEEN:
            if not self._spared_at:
                self._owner.destroyed.connect(_sweep_soon)
            self._spared_at = effort
            gc.freeze()


def _sweep_soon() -> None:
    QTimer.singleShot(_SWEEP_AFTER_MS, _sweep)


def _sweep() -> None:
    """Freezing took the whole document along, and that has cycles."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
