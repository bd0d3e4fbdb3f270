"""Fills the menus and the toolbar with the commands that a window has from its first moment."""

from editor.ui.document_tab import DocumentTab
from editor.ui.main_window import MainWindow
from editor.ui.menus import context, edit, file, format, insert
from editor.ui.menus.options import Options
from editor.ui.menus.toolbar import FORMAT_BUTTONS, fill_toolbar

_FILE_BUTTONS = "new open save print | undo redo | find suggestions |"


def add_standard_commands(window: MainWindow) -> None:
    menus, commands = window.menus, window.menus.commands
    options = Options(commands, window)
    file.add_file_commands(menus.file, commands, window)
    edit.add_edit_commands(menus.edit, commands)
    edit.add_search_commands(menus.edit, commands, window)
    options.add_view_commands(menus.view)
    insert.add_insert_commands(menus.insert, commands)
    format.add_character_commands(menus.format, commands)
    format.add_paragraph_commands(menus.format, commands)
    format.add_document_commands(menus.format, commands)
    insert.add_table_commands(menus.table, commands)
    options.add_suggestion_commands(menus.suggestions)
    options.add_tool_commands(menus.tools)
    fill_toolbar(menus.main_toolbar, commands, _FILE_BUTTONS)
    fill_toolbar(menus.toolbar, commands, FORMAT_BUTTONS)
    window.for_each_document(lambda tab: _answer_the_mouse(window, tab))
    commands.refresh(force=True)


def _answer_the_mouse(window: MainWindow, tab: DocumentTab) -> None:
    view = tab.view
    view.menu_requested.connect(lambda point: context.show_context_menu(window, point))
    view.object_opened.connect(
        lambda at: window.menus.commands.guarded(lambda: context.open_object(view, at))
    )
    view.refused.connect(lambda refusal: tab.notices.refuse(refusal, "edit"))
    view.text.blocks_changed.connect(lambda: tab.notices.clear("edit"))
