"""The page of the settings that lists the laws, and adds and removes them."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QHeaderView, QWidget

from editor.ui.main_window import MainWindow
from editor.ui.questions import confirm
from editor.ui.statutes.adding import Adding
from editor.ui.statutes.showing import edition_of
from editor.ui.tasks import Tasks
from editor.ui.translation import explain, tr
from editor.ui.widgets import Table, button_row, note, stack
from ml.statutes.library import Entry, Library


def _listed(home: Path) -> list[tuple[Entry, tuple[object, ...]]]:
    library = Library.open(home)
    return [
        (
            each,
            (
                each.edition.name,
                edition_of(each.edition) + f" ({tr('прежняя')})" * (not library.is_current(each)),
                len(each.numbers()),
                tr("мой") if library.is_own(each) else tr("общий"),
            ),
        )
        for each in sorted(library.entries(), key=lambda each: each.edition.name)
    ]


class LawsPage(QWidget):
    def __init__(self, window: MainWindow, adding: Adding) -> None:
        super().__init__()
        self._window, self._adding, self._entries = window, adding, list[Entry]()
        self.status, self.table = note(), Table(tr("Закон"), tr("Редакция"), tr("Статей"), tr("Чей"))
        self._tasks = Tasks(self, lambda refusal: self.status.setText(explain(refusal)))
        self.table.header().setStretchLastSection(False)
        self.table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        about = tr(
            "Сохраните кодексы, федеральные законы и постановления пленумов с официального портала, из "
            "КонсультантПлюс или Гаранта и перетащите сюда файлы или папку. Новая редакция заменит прежнюю "
            "в подсказках и в проверке."
        )
        actions = {
            tr("Добавить файлы…"): lambda: adding.add(window.documents.choose_files(tr("Добавить законы"))),
            tr("Добавить папку…"): self._add_folder,
            tr("Удалить…"): self._remove,
        }
        stack(self, note(about), self.table, self.status, button_row(actions)).setStretchFactor(self.table, 1)
        adding.changed.connect(self._refresh)
        adding.reported.connect(self.status.setText)
        self._refresh()

    def take_dropped(self, paths: list[Path]) -> None:
        self._adding.add(paths)

    def _add_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, tr("Добавить законы")):
            self._adding.add([Path(name)])

    def _refresh(self) -> None:
        self._tasks.run(partial(_listed, self._window.home), self._fill, latest="list")

    def _fill(self, rows: list[tuple[Entry, tuple[object, ...]]]) -> None:
        self._entries = [entry for entry, _ in rows]
        self.table.fill(cells for _, cells in rows)

    def _remove(self) -> None:
        row = self.table.currentIndex().row()
        if row < 0:
            return self.status.setText(tr("Выберите закон в списке."))
        entry = self._entries[row]
        name = f"{entry.edition.name}, {edition_of(entry.edition)}"
        if confirm(self, tr("Удалить из библиотеки: {name}?").format(name=name)):
            job = partial(Library.open(self._window.home).remove, [entry])
            self._tasks.run(job, lambda _: self._adding.changed.emit(), must_finish=True)
