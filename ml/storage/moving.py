"""Renaming that outlasts another program's brief hold on a file."""

import time
from pathlib import Path

_PAUSES_S = (0.01, 0.03, 0.1, 0.3, 1)


def move(source: Path, target: Path) -> Path:
    """Windows refuses while either is open: in a virus scanner, which reads each new file, or in our own reader."""
    for pause in _PAUSES_S:
        try:
            return source.replace(target)
        except PermissionError:
            time.sleep(pause)
    return source.replace(target)
