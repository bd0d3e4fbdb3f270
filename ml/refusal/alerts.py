"""Tells the user of a fault that the work survives, from any depth and any thread.

The window shows an alert above the page and a command prints it. Other programs get a warning from the
logger `pisar`.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ml.refusal import Refusal

_log = logging.getLogger("pisar")


def alert(refusal: Refusal) -> None:
    _log.warning(refusal)


class _Handler(logging.Handler):
    def __init__(self, listener: Callable[[Refusal], object]) -> None:
        super().__init__()
        self._listener = listener

    def emit(self, record: logging.LogRecord) -> None:
        if isinstance(record.msg, Refusal):
            self._listener(record.msg)


@contextmanager
def hearing_alerts(listener: Callable[[Refusal], object]) -> Iterator[None]:
    """`listener` is called on the thread that raises the alert."""
    _log.addHandler(handler := _Handler(listener))
    try:
        yield
    finally:
        _log.removeHandler(handler)
