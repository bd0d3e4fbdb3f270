"""A table of the archive's acts by kind and year."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QLocale
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from editor.intake.overview import count_acts
from editor.ui.main_window import MainWindow
from editor.ui.progress import ProgressStrip
from editor.ui.tasks import Tasks, progress
from editor.ui.translation import explain, tr
from editor.ui.widgets import Table, note, stack

_MOST_YEARS = 6


class Overview(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._home, self.total, self.table = window.home, note(look="heading"), Table()
        self.tasks = Tasks(self, lambda refusal: self.total.setText(explain(refusal)))
        stack(self, self.total, ProgressStrip(self.tasks), self.table).setContentsMargins(0, 0, 0, 0)
        self.table.hide()
        window.archive_changed.connect(self._count_if_shown)

    def showEvent(self, event: QShowEvent) -> None:
        self._count_if_shown()

    def _count_if_shown(self) -> None:
        if self.isVisible():
            count = partial(count_acts, self._home, progress)
            self.tasks.run(count, self._show, title=tr("Акты пересчитываются…"), latest="count")

    def _show(self, counts: Counter[tuple[str, int]]) -> None:
        number = QLocale().toString
        self.total.setText(
            tr("Актов в архиве: {count}.").format(count=number(counts.total()))
            if counts
            else tr("Архив пока пуст.")
        )
        kinds = {
            "решение": tr("Решения"),
            "приказ": tr("Судебные приказы"),
            "определение": tr("Определения"),
            "постановление": tr("Постановления"),
            "приговор": tr("Приговоры"),
            "": tr("Прочие"),
        }
        years = sorted({year for _, year in counts if year}, reverse=True)
        columns = {str(year): [year] for year in years[:_MOST_YEARS]}
        columns |= {tr("Раньше"): years[_MOST_YEARS:], tr("Без даты"): [0]}
        columns = {title: span for title, span in columns.items() if any(year in span for _, year in counts)}
        columns = {tr("Всего"): [0, *years], **columns}
        rows = {
            title: [sum(counts[kind, year] for year in span) for span in columns.values()]
            for kind, title in kinds.items()
        }
        rows = {title: row for title, row in rows.items() if row[0]}
        self.table.setColumnCount(len(columns) + 1)
        self.table.setHeaderLabels(["", *columns])
        self.table.fill(
            [title, *(number(each) if each else "" for each in row)] for title, row in rows.items()
        )
        self.table.fit_rows(len(rows))
        self.table.setVisible(bool(counts))
