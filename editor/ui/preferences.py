"""The settings as the window sees them."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from editor.settings import SettingsFile
from ml.refusal import Refusal

_MOST_RECENT_FILES = 12


class Preferences(QObject):
    changed = Signal()
    failed = Signal(object)  # Refusal; the change still holds until the window closes

    def __init__(self, home: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._file = SettingsFile(home)
        self.now = self._file.load()

    def change(self, **changes: Any) -> None:
        if (changed := replace(self.now, **changes)) == self.now:
            return
        self.now = changed
        try:
            self._file.store(**changes)
        except Refusal as refusal:
            self.failed.emit(refusal)
        self.changed.emit()

    def remember_file(self, path: Path) -> None:
        recent = dict.fromkeys([str(path), *self._file.load().recent_files])
        self.change(recent_files=tuple(recent)[:_MOST_RECENT_FILES])
