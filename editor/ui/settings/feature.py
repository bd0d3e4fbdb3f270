"""The command that opens the settings."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from editor.ui.main_window import MainWindow
from editor.ui.translation import tr

if TYPE_CHECKING:
    from editor.ui.settings.dialog import SettingsDialog


class SettingsCommand(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, menus = window, window.menus
        menus.tools.addSeparator()
        action = menus.commands.add(
            menus.tools, "settings", tr("Настройки…"), window.open_settings, "", "settings"
        )
        menus.suggestions.addAction(action)
        window.settings_wanted.connect(lambda title, dropped: self.dialog.present(title, dropped))

    @cached_property
    def dialog(self) -> "SettingsDialog":
        from editor.ui.settings.dialog import SettingsDialog

        return SettingsDialog(self._window)


def install(window: MainWindow) -> SettingsCommand:
    return SettingsCommand(window)
