"""The «Акт» menu. What its commands need is imported in the background, so that it never delays typing."""

from __future__ import annotations

import importlib
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from editor.ui.background import Background
from editor.ui.translation import tr

if TYPE_CHECKING:
    from editor.ui.drafting.desk import Desk
    from editor.ui.main_window import MainWindow


def _menu() -> list[tuple[str, str, str, str] | None]:
    """Each command's method of `Desk`, title, keys and icon. None is a separator."""
    return [
        ("from_template", tr("Новый по шаблону…"), "Ctrl+Shift+N", "layout-template"),
        ("from_sample", tr("Новый по образцу…"), "Ctrl+Shift+O", "copy"),
        ("save_as_template", tr("Сохранить как шаблон…"), "", ""),
        None,
        ("toggle_card", tr("Карточка дела"), "F4", "contact"),
        ("next_field", tr("Следующее поле"), "F2", ""),
        ("previous_field", tr("Предыдущее поле"), "Shift+F2", ""),
        ("insert_field", tr("Вставить поле…"), "", ""),
        ("edit_autotexts", tr("Автотекст…"), "Alt+F3", ""),
        None,
        ("sum_in_words", tr("Сумма прописью"), "F8", ""),
        ("state_duty", tr("Госпошлина…"), "", "calculator"),
        None,
        ("check", tr("Проверить перед подписанием"), "F9", "list-checks"),
        None,
        ("open_legal_data", tr("Правовые данные"), "", ""),
    ]


class Drafting(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.background = background = Background(self)
        menu, commands = window.add_menu(tr("А&кт")), window.menus.commands
        for entry in _menu():
            if entry is None:
                menu.addSeparator()
            else:
                commands.add(menu, entry[0], entry[1], partial(self._run, entry[0]), *entry[2:])
        window.menus.toolbar.addSeparator()
        window.menus.toolbar.addActions(
            [commands.actions[name] for name in ("from_template", "toggle_card", "check")]
        )
        window.shutting_down.connect(background.wait)  # the card of a document saved on the way out
        window.destroyed.connect(lambda: background.close())
        background.run(
            lambda: importlib.import_module(f"{__name__}.desk"), lambda _: self.desk, window.notices.refuse
        )

    @cached_property
    def desk(self) -> Desk:
        from editor.ui.drafting.desk import Desk

        return Desk(self._window, self.background)

    def _run(self, name: str) -> None:
        getattr(self.desk, name)()


def install(window: MainWindow) -> Drafting:
    return Drafting(window)
