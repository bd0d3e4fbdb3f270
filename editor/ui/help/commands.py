"""The Help menu. The guide and the lesson are imported when first opened, which keeps the start quick."""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from editor.ui import dialogs
from editor.ui.extensions import StartEntry
from editor.ui.main_window import MainWindow
from editor.ui.translation import tr

if TYPE_CHECKING:
    from editor.ui.help.guide import Guide


class Help(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        add = partial(window.menus.commands.add, window.menus.help)
        add("guide", tr("Руководство"), self.open_guide, "F1")
        add("lesson", tr("Учебный акт"), self.open_lesson)
        add(
            "keys",
            tr("Сочетания клавиш"),
            lambda: dialogs.information.show_keys(window),
            "Shift+F1",
            "keyboard",
        )
        window.menus.help.addSeparator()
        add("about", tr("О программе"), lambda: dialogs.information.show_about(window), "", "info")
        window.add_start_entry(
            StartEntry(
                tr("Учебный акт"),
                tr("Попробовать подсказки за десять секунд"),
                "graduation-cap",
                self.open_lesson,
                order=40,
                group="setup",
                is_needed=lambda: window.preferences.now.offer_lesson,
            )
        )

    @cached_property
    def guide(self) -> Guide:
        from editor.ui.help.guide import Guide

        guide = Guide()
        self._window.shutting_down.connect(guide.close)
        self._window.destroyed.connect(guide.deleteLater)
        return guide

    def open_guide(self) -> None:
        self.guide.present()

    def open_lesson(self) -> None:
        from editor.ui.help.lesson import Lesson

        self._window.preferences.change(offer_lesson=False)
        Lesson(self._window)
