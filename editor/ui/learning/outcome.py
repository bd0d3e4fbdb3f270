"""The wizard's last page: what the archive gave, what the training gave, and the way back."""

from collections.abc import Mapping, Sequence
from html import escape

from PySide6.QtWidgets import QTextBrowser, QWizardPage

from editor.ui.child_process import ChildProcess
from editor.ui.learning.training import Training
from editor.ui.learning.widgets import JobBar, Table, button, note, percent, stack
from editor.ui.main_window import MainWindow
from editor.ui.translation import tr
from ml.refusal import Refusal


def figure_rows(figures: Mapping[str, Sequence[float]]) -> list[list[str]]:
    """Each row's gain is the share of the keys still needed in the row above that it takes away."""
    titles = {
        "alone": tr("Прежняя модель без архива"),
        "archive": tr("Прежняя модель с архивом"),
        "trained": tr("Новая модель с архивом"),
    }
    rows, above = [], None
    for name, title in titles.items():
        saved, precision = figures[name]
        gain = "" if above is None else percent((saved - above) / (1 - above))
        rows.append([title, percent(saved), percent(precision), gain])
        above = saved
    return rows


class OutcomePage(QWizardPage):
    def __init__(self, window: MainWindow, training: Training) -> None:
        super().__init__(title=tr("Шаг 4 из 4. Итог"))
        self._training, self.job = training, ChildProcess(window)
        self.verdict, self.samples = note(), QTextBrowser()
        self.verdict.setStyleSheet("font-weight: bold")
        self.table = Table("", tr("Сэкономлено нажатий"), tr("Верных подсказок"), tr("Нажатий меньше на"))
        self.table.fit_rows(3)
        self.go_back = button(tr("Вернуть прежнюю модель"), self._use_previous)
        about = tr("Проверено на актах, которых не было ни в обучении, ни в архиве для этой проверки.")
        stack(self, self.verdict, self.table, note(about), self.samples, JobBar(self.job), self.go_back)
        self.job.ended.connect(self._gone_back)

    def initializePage(self) -> None:
        outcome = self._training.outcome or {}
        is_active = outcome["version"] is not None
        self.verdict.setText(
            tr("Новая модель лучше прежней и уже работает.")
            if is_active
            else tr("Новая модель не лучше прежней, поэтому осталась прежняя. Архив работает и с ней.")
        )
        self.table.fill(figure_rows(outcome["figures"]))
        self.go_back.setVisible(is_active)
        lines = [
            f"<p>…{escape(typed)}<br>{tr('Было')}: <b>{escape(before) or '—'}</b>"
            f"<br>{tr('Стало')}: <b>{escape(after)}</b></p>"
            for typed, before, after in outcome["samples"]
        ]
        self.samples.setHtml("".join(lines) or tr("Подсказок, которые стали длиннее, не нашлось."))

    def _use_previous(self) -> None:
        self.job.start("models", "use", "--", (self._training.outcome or {})["previous"])

    def _gone_back(self, refusal: Refusal | None) -> None:
        if not refusal:
            self.verdict.setText(
                tr("Работает прежняя модель. Новая осталась в настройках, на вкладке «Модели».")
            )
            self.go_back.hide()
