"""The watched folder, and what is excluded from the archive."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QListWidget, QWidget

from editor.ui.child_process import ChildProcess
from editor.ui.learning.settings.archive import weights_keep_wording
from editor.ui.learning.widgets import JobBar, button_row, note, stack
from editor.ui.translation import explain, tr
from ml.archive.store import Archive
from ml.refusal import Refusal

if TYPE_CHECKING:
    from editor.ui.learning.feature import Learning


class FoldersPage(QWidget):
    def __init__(self, learning: Learning) -> None:
        super().__init__()
        self._learning, self.job = learning, ChildProcess(learning.window)
        self.watched, self.excluded, self.bar = note(), QListWidget(), JobBar(self.job)
        self._watching = JobBar(learning.watcher)
        watch = tr("Новые и изменённые акты из этой папки попадают в архив сами, пока открыт редактор:")
        exclude = tr(
            "Акты из этих папок и файлов, и их копии, в архив не попадают. Так исключают закрытые дела:"
        )
        stack(
            self,
            note(watch),
            self.watched,
            button_row(
                {tr("Выбрать папку…"): self._choose_watched, tr("Не следить"): lambda: self.watch("")}
            ),
            self._watching,
            note(exclude),
            self.excluded,
            note(weights_keep_wording()),
            self.bar,
            button_row({tr("Исключить папку…"): self._choose_excluded, tr("Снять исключение"): self.allow}),
        )
        self.watched.setStyleSheet("font-weight: bold")
        self.job.ended.connect(lambda: self.refresh())
        learning.watcher.reported.connect(self._note_unread)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        window = self._learning.window
        self.watched.setText(window.preferences.now.watched_folder or tr("папка не выбрана"))
        self.excluded.clear()
        try:
            with Archive(window.home) as archive:
                self.excluded.addItems(archive.exclusions())
        except Refusal as refusal:
            self.bar.refuse(refusal)

    def watch(self, folder: str) -> None:
        self._learning.window.preferences.change(watched_folder=folder)
        self._learning.read_watched_folder()
        self.refresh()

    def exclude(self, folder: Path) -> None:
        self.job.start("archive", "exclude", folder.absolute())

    def allow(self) -> None:
        if item := self.excluded.currentItem():
            self.job.start("archive", "allow", "--", item.text())

    def _choose_watched(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Папка с актами")):
            self.watch(folder)

    def _choose_excluded(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Папка с актами")):
            self.exclude(Path(folder))

    def _note_unread(self, kind: str, fields: dict[str, Any]) -> None:
        if kind == "warning":
            self._watching.message.setText(explain(fields["refusal"]))
