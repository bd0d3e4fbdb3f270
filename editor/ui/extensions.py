"""What features add to the start page, to the settings and to the handling of dropped files."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

DropHandler = Callable[[list[Path]], bool]
"""Is given the dropped files and folders, and says whether it has taken them."""


def dropped_paths(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


@dataclass(frozen=True)
class StartEntry:
    title: str
    hint: str
    icon: str
    run: Callable[[], object]  # as a command: it may refuse, or be a coroutine function
    order: int = 50
    group: Literal["create", "setup"] = "create"
    is_needed: Callable[[], bool] = lambda: True  # asked on a thread whenever the page appears


@dataclass(frozen=True)
class SettingsPage:
    title: str
    make: Callable[[], QWidget]  # called when the page is first shown
    order: int = 50
    for_specialists: bool = False
    module: str = ""  # imported on a thread before `make` is called, so that the window does not freeze
