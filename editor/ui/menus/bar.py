"""Puts the main window's menus and toolbar together."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from editor.ui import dialogs
from editor.ui.document_tab import DocumentTab
from editor.ui.menus import context, edit, file, format, insert
from editor.ui.menus.commands import Commands
from editor.ui.menus.options import Options
from editor.ui.menus.toolbar import build_toolbar
from editor.ui.translation import tr

if TYPE_CHECKING:
    from editor.ui.main_window import MainWindow

_TOOLBAR = """
    new open save print | undo redo | fonts | bold italic underline superscript highlighter |
    left center right justify spacing | bullets numbers outdent indent | table footnote |
    court show_marks find suggestions
"""


class Menus:
    """The menus are public, so that other parts can add to them."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self.commands = commands = Commands(window, lambda: window.current_tab.view, window.notices.refuse)
        options, add = Options(commands, window), window.menuBar().addMenu
        self.file, self.edit, self.view = add(tr("&Файл")), add(tr("&Правка")), add(tr("&Вид"))
        self.insert, self.format, self.table = add(tr("Вст&авка")), add(tr("Фор&мат")), add(tr("&Таблица"))
        self.suggestions, self.tools, self.help = (
            add(tr("По&дсказки")),
            add(tr("С&ервис")),
            add(tr("&Справка")),
        )
        file.add_file_commands(self.file, commands, window)
        edit.add_edit_commands(self.edit, commands)
        edit.add_search_commands(self.edit, commands, window)
        options.add_view_commands(self.view)
        insert.add_insert_commands(self.insert, commands)
        format.add_character_commands(self.format, commands)
        format.add_paragraph_commands(self.format, commands)
        format.add_document_commands(self.format, commands)
        insert.add_table_commands(self.table, commands)
        options.add_suggestion_commands(self.suggestions)
        options.add_tool_commands(self.tools)
        options.add_help_commands(self.help)
        self.toolbar = build_toolbar(commands, _TOOLBAR)
        window.addToolBar(self.toolbar)

    def add(self, title: str) -> QMenu:
        menu = QMenu(title, self._window)
        self._window.menuBar().insertMenu(self.suggestions.menuAction(), menu)
        return menu

    def attach(self, tab: DocumentTab) -> None:
        view = tab.view
        self.commands.watch(view)
        view.menu_requested.connect(lambda point: context.show_context_menu(self._window, point))
        view.object_opened.connect(lambda position: context.open_object(view, position))
        view.margin_opened.connect(lambda which, page: dialogs.story.edit_margin(view, which, page))
