"""Unexpected exceptions, and the log that says where they happened.

The log holds names from the code and nothing else. A message, a variable or a path may quote an act.
"""

import faulthandler
import os
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import TextIO

from editor.home.folder import user_home
from ml.refusal import Refusal
from ml.refusal.alerts import alert

DEBUG_VARIABLE = "PISAR_DEBUG"
"""When set, whole tracebacks also go to stderr."""
_LONGEST_LOG = 2**20
_MOST_FRAMES, _MOST_CAUSES = 60, 5


class Fault(Refusal):
    """An error in Pisar itself."""


def log_path() -> Path:
    return user_home() / "errors.log"


def record(error: BaseException) -> Fault:
    """Logs an unexpected error, and returns what to tell the user."""
    if os.environ.get(DEBUG_VARIABLE):
        traceback.print_exception(error)
    with suppress(OSError):  # a full disk must not hide the error
        _write(_describe(error))
    if isinstance(error, MemoryError):
        return Fault("Не хватает памяти. Закройте другие программы и повторите.")
    return Fault(
        "Внутренняя ошибка Писаря ({kind}). Сведения о ней, без текста документов, — в файле {log}.",
        kind=type(error).__name__,
        log=log_path(),
    )


def as_refusal(error: BaseException) -> Refusal:
    """For a job's own report of its failure. An unexpected error is also logged and raised as an alert."""
    if isinstance(error, Refusal):
        return error
    alert(fault := record(error))
    return fault


@contextmanager
def catching_faults() -> Iterator[None]:
    """Whatever nobody catches, on any thread, becomes an alert."""

    def uncaught(error: BaseException | None) -> None:
        if error is not None and not isinstance(error, SystemExit):
            alert(error if isinstance(error, Refusal) else record(error))

    hooks = sys.excepthook, threading.excepthook, sys.unraisablehook
    sys.excepthook = lambda _kind, error, _trace: uncaught(error)
    threading.excepthook = lambda event: uncaught(event.exc_value)
    sys.unraisablehook = lambda event: uncaught(event.exc_value)
    try:
        yield
    finally:
        sys.excepthook, threading.excepthook, sys.unraisablehook = hooks


@contextmanager
def logging_crashes() -> Iterator[None]:
    """A crash in a native library leaves each thread's place in the code in the log."""
    with ExitStack() as stack:
        with suppress(OSError):
            faulthandler.enable(stack.enter_context(_open_log()))
            stack.callback(faulthandler.disable)
        yield


def _open_log() -> TextIO:
    path = log_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):  # Windows does not rename a file that a window holds open
        if path.stat().st_size > _LONGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
    return path.open("a+", encoding="utf-8", errors="replace")


def _write(description: str) -> None:
    """An error that repeats, as one in painting would, is written once an hour."""
    import platform
    from importlib.metadata import distributions

    release = next((each.version for each in distributions(name="pisar")), "")
    now = datetime.now()
    rest = f", Pisar {release}, Python {platform.python_version()}, {platform.platform()}\n{description}\n\n"
    with _open_log() as log:
        log.seek(0)
        if not any(entry.startswith(rest, 6) for entry in log.read().split(f"{now:%Y-%m-%d %H}")):
            log.write(f"{now:%Y-%m-%d %H:%M:%S}{rest}")


def _describe(error: BaseException, depth: int = 1) -> str:
    kind = type(error)
    code = error.errno if isinstance(error, OSError) else getattr(error, "sqlite_errorcode", None)
    lines = [f"{kind.__module__}.{kind.__qualname__}" + f", code {code}" * isinstance(code, int)]
    lines += [
        f"  {frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_qualname}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ][-_MOST_FRAMES:]
    if (cause := error.__cause__ or error.__context__) and depth < _MOST_CAUSES:
        lines.append(f"after {_describe(cause, depth + 1)}")
    return "\n".join(lines)
