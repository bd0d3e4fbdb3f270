"""The View, Suggestions, Tools and Help menus."""

from functools import partial
from typing import Any, cast

from PySide6.QtWidgets import QApplication, QMenu

from editor.ui import dialogs
from editor.ui.main_window import MainWindow
from editor.ui.menus.arrangement import add_arrangement_commands
from editor.ui.menus.commands import Commands
from editor.ui.menus.context import show_next_misspelling
from editor.ui.theme import use_theme
from editor.ui.translation import tr


class Options:
    def __init__(self, commands: Commands, window: MainWindow) -> None:
        self._commands, self._window, self._preferences = commands, window, window.preferences

    def _add_switch(self, menu: QMenu, setting: str, title: str, keys: str = "", icon_name: str = "") -> None:
        def is_on(_: object = None) -> bool:
            return getattr(self._preferences.now, setting)

        self._commands.add(
            menu, setting, title, lambda: self._change(setting, not is_on()), keys, icon_name, is_on
        )

    def _add_choice(self, menu: QMenu, setting: str, titles: dict[Any, str]) -> None:
        def current(_: object) -> Any:
            return getattr(self._preferences.now, setting)

        self._commands.add_choice(menu, setting, titles, current, partial(self._change, setting))

    def _change(self, setting: str, value: object) -> None:
        self._preferences.change(**{setting: value})
        if setting == "theme":
            use_theme(cast(QApplication, QApplication.instance()), str(value))
        elif setting == "language":
            self._window.notices.tell(tr("Язык сменится при следующем запуске."), "language")

    def add_view_commands(self, menu: QMenu) -> None:
        commands, add = self._commands, partial(self._commands.add, menu)
        self._add_switch(menu, "show_marks", tr("Непечатаемые знаки"), "Ctrl+Shift+8 Ctrl+Shift+*", "pilcrow")
        self._add_switch(menu, "show_ruler", tr("Линейка"))
        menu.addSeparator()
        add(
            "zoom_in",
            tr("Увеличить"),
            lambda: commands.view.set_zoom(commands.view.zoom + 10),
            "Ctrl+Alt+=",
            "zoom-in",
        )
        add(
            "zoom_out",
            tr("Уменьшить"),
            lambda: commands.view.set_zoom(commands.view.zoom - 10),
            "Ctrl+Alt+-",
            "zoom-out",
        )
        add("zoom_reset", tr("Масштаб 100 %"), lambda: commands.view.set_zoom(100), "Ctrl+0")
        add("zoom_width", tr("По ширине окна"), lambda: commands.view.zoom_to_width())
        menu.addSeparator()
        add_arrangement_commands(menu, self._window)
        themes = {"system": tr("Как в системе"), "light": tr("Светлая"), "dark": tr("Тёмная")}
        self._add_choice(menu.addMenu(tr("Тема")), "theme", themes)
        self._add_choice(menu.addMenu("Язык / Language"), "language", {"ru": "Русский", "en": "English"})
        menu.addSeparator()

    def add_suggestion_commands(self, menu: QMenu) -> None:
        window, add = (
            self._window,
            partial(self._commands.add, menu, enabled=lambda _: self._preferences.now.suggestions),
        )
        self._add_switch(menu, "suggestions", tr("Показывать подсказки"), "Ctrl+Alt+Space", "sparkles")
        add(
            "next_suggestion",
            tr("Другое продолжение"),
            lambda: window.current_tab.ghost.show_next(1),
            "Alt+]",
        )
        add(
            "previous_suggestion",
            tr("Предыдущее продолжение"),
            lambda: window.current_tab.ghost.show_next(-1),
            "Alt+[",
        )
        menu.addSeparator()
        levels = (
            tr("Только при полной уверенности"),
            tr("Осторожно"),
            tr("Обычно"),
            tr("Смело"),
            tr("При любой догадке"),
        )
        self._add_choice(menu, "eagerness", {index / 4: title for index, title in enumerate(levels)})

    def add_tool_commands(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._commands.add, menu)
        add(
            "next_misspelling",
            tr("Следующая ошибка правописания"),
            lambda: show_next_misspelling(window),
            "F7",
            "spell-check",
        )
        self._add_switch(menu, "check_spelling", tr("Подчёркивать ошибки"))
        add(
            "dictionary",
            tr("Мой словарь…"),
            lambda: dialogs.information.edit_dictionary(window, window.spelling),
        )
        menu.addSeparator()
        self._add_switch(menu, "autoreplace", tr("Автозамена"))
        add(
            "statistics",
            tr("Статистика…"),
            lambda: dialogs.information.show_statistics(self._commands.view),
            "Ctrl+Shift+G",
        )
