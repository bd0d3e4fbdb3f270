"""The folder whose new and changed acts go into the archive by themselves."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from editor.ui.child_process import ChildProcess
from editor.ui.main_window import MainWindow

_FIRST_LOOK_MS, _LOOK_EVERY_MS = 20_000, 300_000  # the first comes after the completer has loaded


class WatchedFolder(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._preferences, self.job = window.preferences, ChildProcess(window, gives_way=True)
        self.job.reported.connect(
            lambda kind, fields: window.archive_changed.emit() if fields.get("added") else None
        )
        self._timer = QTimer(self, interval=_FIRST_LOOK_MS)
        self._timer.timeout.connect(self.read)
        self._timer.start()

    def read(self) -> None:
        self._timer.setInterval(_LOOK_EVERY_MS)
        if folder := self._preferences.now.watched_folder:
            self.job.start("archive", "add", "--changed", Path(folder))
