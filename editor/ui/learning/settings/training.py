"""Training, as a clerk sees it: which model works now, and how to get a better one."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from editor.ui.child_process import ChildProcess
from editor.ui.learning.training import Training
from editor.ui.learning.widgets import JobBar, percent
from editor.ui.main_window import MainWindow
from editor.ui.tasks import Tasks
from editor.ui.translation import tr
from editor.ui.widgets import button_row, note, stack
from ml.models.folder import own_paraphraser
from ml.refusal import Refusal
from ml.training.court.order import STARTER_NAME
from ml.training.court.versions import Version, Versions


class TrainingPage(QWidget):
    def __init__(self, window: MainWindow, training: Training, reload_wordings: Callable[[], object]) -> None:
        super().__init__()
        self._home, self._reload_wordings = window.home, reload_wordings
        self.job, self.state = ChildProcess(window), note()
        self.bar = JobBar(self.job)
        self.tasks = Tasks(self, self.bar.refuse)
        about = tr(
            "Почти всю пользу даёт архив. Обучение прибавляет к ней ещё немного: Писарь перенимает манеру вашего "
            "суда. Оно идёт от пяти минут до ночи и не мешает работать. Новая модель включится, только если она "
            "окажется лучше."
        )
        actions = {
            tr("Обучить на актах суда…"): window.menus.commands.actions["train"].trigger,
            tr("Выбрать другую модель…"): lambda: window.open_settings(tr("Модели")),
        }
        wordings = {
            tr("Обучить формулировкам суда"): self.train_wordings,
            tr("Вернуть исходные"): self.reset_wordings,
        }
        column = stack(
            self, note(about), note(tr("Что работает сейчас"), "heading"), self.state, button_row(actions)
        )
        column.addSpacing(14)
        column.addWidget(note(tr("Другая формулировка"), "heading"))
        column.addWidget(
            note(tr("Команду «Другая формулировка» тоже можно обучить на архиве, за пять минут."))
        )
        column.addLayout(button_row(wordings))
        column.addWidget(self.bar)
        column.addStretch()
        self.job.ended.connect(self._take_up_wordings)
        training.ended.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        self.tasks.run(Versions(self._home).all, self._show, latest="versions")

    def _show(self, versions: list[Version]) -> None:
        active = next((each for each in versions if each.is_active and each.name != STARTER_NAME), None)
        if active is None:
            return self.state.setText(tr("На этом компьютере Писаря ещё не обучали."))
        text = tr("Работает модель «{name}». Актов, на которых она училась: {count}.")
        text = text.format(name=active.name, count=active.acts)
        if (old := active.figures.get("archive")) and (new := active.figures.get("trained")):
            gain = tr("При проверке она сберегла {new} нажатий, а прежняя — {old}.")
            text += " " + gain.format(new=percent(new[0]), old=percent(old[0]))
        self.state.setText(text)

    def train_wordings(self) -> None:
        self.job.start("lab", "paraphraser")

    def reset_wordings(self) -> None:
        own_paraphraser(self._home).unlink(missing_ok=True)
        self._reload_wordings()
        self.bar.message.setText(tr("Работают исходные формулировки."))

    def _take_up_wordings(self, refusal: Refusal | None) -> None:
        if not refusal:
            self._reload_wordings()
            self.bar.message.setText(tr("Работают формулировки вашего суда."))
