"""The saved versions of the current document's file."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QListWidget, QWidget

from editor.document.file import DocumentFile
from editor.document.formats import read_document
from editor.document.model import Document
from editor.home.versions import Version
from editor.ui.document_tab import DocumentTab
from editor.ui.main_window import MainWindow
from editor.ui.questions import confirm
from editor.ui.tasks import Tasks, in_thread
from editor.ui.translation import tr
from editor.ui.versions.comparing import compare_with_tab
from editor.ui.widgets import button_row, note, stack


def _name(version: Version) -> str:
    return tr("Версия от {time}").format(time=f"{version.saved_at:%d.%m.%Y %H:%M:%S}")


class VersionsPanel(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self._tab = window, window.current_tab
        self._versions: list[Version] = []
        self.tasks, self.status, self.list = (
            Tasks(self, window.refuse),
            note(look="hint"),
            QListWidget(),
        )
        first = button_row({tr("Сравнить"): self.compare, tr("Восстановить"): self.restore})
        second = button_row({tr("Открыть"): self.open, tr("Удалить все…"): self.forget})
        stack(self, self.status, self.list, first, second).setContentsMargins(6, 2, 6, 6)
        self.list.setSpacing(2)
        self.setMinimumWidth(250)
        self.list.itemActivated.connect(lambda: self.compare())
        window.for_each_document(lambda tab: tab.saver.version_kept.connect(self._refresh))

    def set_document(self, tab: DocumentTab) -> None:
        self._tab = tab
        self._show([])
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            path, store = self._tab.file.path, self._window.versions
            self.tasks.run(lambda: store.of(path) if path else [], self._show, latest="list")

    def _show(self, versions: list[Version]) -> None:
        self._versions = versions
        self.list.clear()
        for version in versions:
            size = QLocale().formattedDataSize(
                version.size, 0, QLocale.DataSizeFormat.DataSizeTraditionalFormat
            )
            self.list.addItem(f"{version.saved_at:%d.%m.%Y  %H:%M:%S}   ·   {size}")
        # The first is usually the file as it is now.
        self.list.setCurrentRow(0 if self._tab.text.isModified() else min(1, len(versions) - 1))
        self.status.setText(
            tr("Сохранения файла «{name}», от последнего к первому.").format(name=self._tab.name)
            if versions
            else tr("Версий пока нет. Новая появляется при каждом сохранении.")
        )

    def _chosen(self) -> Version | None:
        return self._versions[row] if (row := self.list.currentRow()) >= 0 else None

    def compare(self) -> None:
        if version := self._chosen():
            compare_with_tab(self._window, partial(read_document, version.path), _name(version), self._tab)

    def open(self) -> None:
        """As a new document, so that a save cannot change the version."""
        if version := self._chosen():
            title = f"{Path(self._tab.name).stem} ({version.saved_at:%d.%m.%Y %H-%M})"

            def show(document: Document) -> None:
                self._window.add_tab(document, DocumentFile(), title)

            self._window.tasks.run(
                partial(read_document, version.path), show, title=tr("Версия открывается…")
            )

    def restore(self) -> None:
        if version := self._chosen():
            self._tab.tasks.start(_restore(self._tab, version), latest="restoring")

    def forget(self) -> None:
        question = tr("Удалить все прежние версии файла «{name}»? Сам файл останется.").format(
            name=self._tab.name
        )
        if (path := self._tab.file.path) and self._versions and confirm(self, question):
            self.tasks.run(
                partial(self._window.versions.forget, path), lambda _: self._refresh(), must_finish=True
            )


async def _restore(tab: DocumentTab, version: Version) -> None:
    """It is an edit like any other: the file changes only when it is saved."""
    document = await in_thread(partial(read_document, version.path), tr("Версия открывается…"))
    tab.text.draft.set_document(document)
    tab.view.editor.move_to(0)
    tab.setFocus()
    text = tr("Восстановлена версия от {time}. Ctrl+S запишет её в файл, Ctrl+Z вернёт прежний текст.")
    tab.notices.tell(text.format(time=f"{version.saved_at:%d.%m.%Y %H:%M}"), "file")
