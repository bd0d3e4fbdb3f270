"""The Help menu. The guide and the lesson are imported when first opened, which keeps the start quick."""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from editor.ui import dialogs
from editor.ui.main_window import MainWindow
from editor.ui.translation import tr

if TYPE_CHECKING:
    from editor.ui.help.guide import Guide

_OFFER = "lesson"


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

        self._stop_offering(_OFFER)
        Lesson(self._window)

    def offer_lesson(self) -> None:
        """In a strip above the page, at each launch until the clerk takes it up or closes it."""
        window = self._window
        if window.preferences.now.offer_lesson:
            text = tr("Писарь подсказывает, как продолжить фразу. Попробуйте: это займёт десять секунд.")
            buttons = {tr("Открыть учебный акт"): self.open_lesson}
            window.notices.tell(text, _OFFER, buttons)
            window.notices.dismissed.connect(self._stop_offering)

    def _stop_offering(self, topic: str) -> None:
        if topic == _OFFER:
            self._window.notices.clear(_OFFER)
            self._window.preferences.change(offer_lesson=False)
