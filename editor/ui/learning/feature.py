"""Everything that learns from the court: the wizard, the settings dialog, the watched folder and other wordings.

The dialogs are imported when they are first opened.
"""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from editor.home.savings import Savings
from editor.ui.background import Background
from editor.ui.child_process import ChildProcess
from editor.ui.document_tab import DocumentTab
from editor.ui.learning.training import Training
from editor.ui.main_window import MainWindow
from editor.ui.translation import tr
from editor.ui.waiting import wait_for
from ml.refusal import Refusal

if TYPE_CHECKING:
    from editor.ui.learning.rephrasing import Rephrasing
    from editor.ui.learning.settings import SettingsDialog
    from editor.ui.learning.wizard import Wizard

_FIRST_LOOK_MS, _LOOK_EVERY_MS = 20_000, 300_000


def _loaded(module: str) -> ModuleType:
    return wait_for(
        tr("Окно открывается…"), partial(import_module, f"{__package__}.{module}"), can_stop=False
    )


class Learning(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window = window
        self.training = Training(window)
        self.savings = Savings(window.home)
        self._writer = Background(self)
        self.watcher = ChildProcess(window, gives_way=True)
        self._add_commands()
        for tab in window.tabs:
            self._count_keys(tab)
        window.tab_opened.connect(self._count_keys)
        window.shutting_down.connect(self._writer.close)
        window.shutting_down.connect(self._store_savings)
        window.settings_wanted.connect(lambda _: self.open_settings())
        self.training.ended.connect(self._announce_end)
        self._timer = QTimer(self, interval=_FIRST_LOOK_MS)
        self._timer.timeout.connect(
            lambda: self._writer.run(self._store_savings, None, window.notices.refuse)
        )
        self._timer.timeout.connect(self.read_watched_folder)
        self._timer.start()
        if self.training.unfinished:
            buttons = {tr("Продолжить"): self._resume, tr("Отказаться"): self.training.cancel}
            window.notices.tell(tr("Обучение на актах суда не закончено."), "training", buttons)

    def _add_commands(self) -> None:
        menus, add = self.window.menus, self.window.menus.commands.add
        menus.suggestions.addSeparator()
        add(
            menus.suggestions,
            "rephrase",
            tr("Другая формулировка"),
            lambda: self.rephrasing.start(),
            "Shift+F7",
        )
        menus.suggestions.addSeparator()
        add(menus.suggestions, "train", tr("Обучить на актах суда…"), self.open_wizard)
        menus.tools.addSeparator()
        menus.suggestions.addAction(add(menus.tools, "settings", tr("Настройки…"), self.open_settings))

    @cached_property
    def wizard(self) -> Wizard:
        return _loaded("wizard").Wizard(self.window, self.training)

    @cached_property
    def settings(self) -> SettingsDialog:
        return _loaded("settings").SettingsDialog(self)

    @cached_property
    def rephrasing(self) -> Rephrasing:
        from editor.ui.learning.rephrasing import Rephrasing

        return Rephrasing(self.window)

    def open_wizard(self) -> None:
        self.window.notices.clear("training")
        self.wizard.present()

    def open_settings(self) -> None:
        self.settings.show()
        self.settings.raise_()

    def read_watched_folder(self) -> None:
        self._timer.setInterval(_LOOK_EVERY_MS)
        folder = self.window.preferences.now.watched_folder
        if folder and not self.watcher.is_running:
            self.watcher.start("archive", "add", "--changed", Path(folder))

    def _resume(self) -> None:
        if order := self.training.unfinished:
            self.training.start(order)
        self.open_wizard()

    def _announce_end(self) -> None:
        if not self.wizard.isVisible():
            text = tr("Обучение закончено.") if self.training.outcome else tr("Обучение прервано.")
            self.window.notices.tell(text, "training", {tr("Показать"): self.open_wizard})

    def _count_keys(self, tab: DocumentTab) -> None:
        tab.view.editor.typed.connect(lambda letters: self.savings.count_key(1) if letters else None)
        tab.ghost.accepted.connect(lambda taken: self.savings.count_key(len(taken)))

    def _store_savings(self) -> None:
        with suppress(Refusal, OSError):  # the count waits in memory for the next try
            self.savings.store()


def install(window: MainWindow) -> Learning:
    return Learning(window)
