"""The settings dialog. Each change takes effect at once, and drafting goes on beside it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTabWidget

from editor.ui.learning.settings.archive import ArchivePage
from editor.ui.learning.settings.evaluation import EvaluationPage
from editor.ui.learning.settings.folders import FoldersPage
from editor.ui.learning.settings.models import ModelsPage
from editor.ui.learning.settings.parameters import SuggestionsPage, TrainingPage
from editor.ui.learning.settings.savings import SavingsPage
from editor.ui.learning.widgets import stack
from editor.ui.translation import tr

if TYPE_CHECKING:
    from editor.ui.learning.feature import Learning


class SettingsDialog(QDialog):
    def __init__(self, learning: Learning) -> None:
        super().__init__(window := learning.window)
        self.setWindowTitle(tr("Настройки"))
        self.suggestions, self.archive = SuggestionsPage(window), ArchivePage(window)
        self.folders, self.models = FoldersPage(learning), ModelsPage(learning)
        self.training, self.evaluation = TrainingPage(learning), EvaluationPage(window)
        self.savings, self.tabs = SavingsPage(learning.savings), QTabWidget()
        for page, title in (
            (self.suggestions, tr("Подсказки")),
            (self.archive, tr("Архив")),
            (self.folders, tr("Папки")),
            (self.models, tr("Модели")),
            (self.training, tr("Обучение")),
            (self.evaluation, tr("Оценка")),
            (self.savings, tr("Моя экономия")),
        ):
            self.tabs.addTab(page, title)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close, self)
        buttons.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)
        buttons.rejected.connect(self.reject)
        stack(self, self.tabs, buttons)
        self.resize(900, 640)
