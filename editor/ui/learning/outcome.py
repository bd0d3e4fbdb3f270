"""The wizard's last page: what the archive gave, what the training gave, and the way back."""

from collections.abc import Mapping, Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTextBrowser, QWizardPage

from editor.ui.child_process import ChildProcess
from editor.ui.learning.training import Training
from editor.ui.learning.widgets import JobBar, percent
from editor.ui.main_window import MainWindow
from editor.ui.translation import tr
from editor.ui.widgets import Table, button, note, stack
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


def samples_html(samples: Sequence[Sequence[str]]) -> str:
    """Each sentence twice, as the clerk would see it: with the old suggestion, and with the new."""
    rows = [
        f"<tr><td style='padding: {gap}px 12px 0 0' nowrap>{title}</td><td style='padding-top: {gap}px'>"
        f"…{escape(typed)}<span style='{look}'>{escape(suggested)}</span></td></tr>"
        for typed, before, after in samples
        for title, suggested, look, gap in (
            (tr("Было"), before, "background: rgba(128, 128, 128, 60)", 12),
            (tr("Стало"), after, "background: rgba(47, 158, 98, 70)", 2),
        )
    ]
    heading = tr("Фразы из ваших актов. Выделено то, что Писарь подсказывает.")
    return f"<b>{heading}</b><table>{''.join(rows)}</table>" if rows else ""


class OutcomePage(QWizardPage):
    def __init__(self, window: MainWindow, training: Training) -> None:
        super().__init__(title=tr("Шаг 4 из 4. Итог"))
        self._training, self.job = training, ChildProcess(window)
        self.verdict, self.samples = note(look="heading"), QTextBrowser()
        self.table = Table("", tr("Сэкономлено нажатий"), tr("Верных подсказок"), tr("Нажатий меньше на"))
        self.table.fit_rows(3)
        self.go_back = button(tr("Вернуть прежнюю модель"), self._use_previous)
        about = tr("Проверено на актах, которых не было ни в обучении, ни в архиве для этой проверки.")
        stack(self, self.verdict, self.table, note(about, "hint"), self.samples, JobBar(self.job)).addWidget(
            self.go_back, 0, Qt.AlignmentFlag.AlignLeft
        )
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
        self.samples.setHtml(
            samples_html(outcome["samples"]) or tr("Подсказок, которые стали длиннее, не нашлось.")
        )

    def _use_previous(self) -> None:
        self.job.start("models", "use", "--", (self._training.outcome or {})["previous"])

    def _gone_back(self, refusal: Refusal | None) -> None:
        if not refusal:
            self.verdict.setText(
                tr("Работает прежняя модель. Новая осталась в настройках, в разделе «Модели».")
            )
            self.go_back.hide()
