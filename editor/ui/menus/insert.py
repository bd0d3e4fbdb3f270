"""The Insert and Table menus."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from PySide6.QtCore import QDate, QLocale
from PySide6.QtWidgets import QMenu

from editor.ui import dialogs
from editor.ui.icons import icon
from editor.ui.menus.commands import Commands
from editor.ui.menus.stories import add_story_commands
from editor.ui.text.tables import TableEditor
from editor.ui.translation import tr
from editor.ui.view.autoreplace import NBSP


def add_insert_commands(menu: QMenu, commands: Commands) -> None:
    add = partial(commands.add, menu)
    add(
        "page_break",
        tr("Разрыв страницы"),
        lambda: commands.editor.new_paragraph(on_new_page=True),
        "Ctrl+Return Ctrl+Enter",
        "separator-horizontal",
    )
    add_story_commands(menu, commands)
    menu.addSeparator()
    add(
        "date",
        tr("Сегодняшняя дата"),
        lambda: commands.editor.insert_text(_today()),
        "Alt+Shift+D",
        "calendar",
    )
    add_symbols(menu.addMenu(icon("omega"), tr("Знак")), commands)


def _insert(commands: Commands, letters: str) -> None:
    commands.editor.insert_text(letters)


def _today() -> str:
    return QLocale("ru").toString(QDate.currentDate(), "d MMMM yyyy 'года'")


def add_symbols(menu: QMenu, commands: Commands) -> None:
    for symbol, title, keys in (
        (NBSP, tr("Неразрывный пробел"), "Ctrl+Shift+Space"),
        ("\u2011", tr("Неразрывный дефис"), "Ctrl+Shift+- Ctrl+Shift+_"),
        ("–", tr("Тире"), "Ctrl+Num+-"),
        ("—", tr("Длинное тире"), "Ctrl+Alt+Num+-"),
        *((symbol, symbol, "") for symbol in "№§₽×°±"),
    ):
        commands.add(menu, f"symbol:{symbol}", title, partial(_insert, commands, symbol), keys)


def add_table_commands(menu: QMenu, commands: Commands) -> None:
    def add(name: str, title: str, change: Callable[[TableEditor], object], icon_name: str = "") -> None:
        def run() -> None:
            if table := commands.editor.table:
                change(table)
                commands.editor.set_cursor(commands.editor.cursor)

        commands.add(menu, name, title, run, icon_name=icon_name, enabled=attrgetter("in_table"))

    commands.add(
        menu, "table", tr("Вставить таблицу…"), lambda: dialogs.table.insert_table(commands.view), "", "table"
    )
    menu.addSeparator()
    add("row_above", tr("Строка выше"), lambda table: table.insert_row(below=False))
    add(
        "row_below", tr("Строка ниже"), lambda table: table.insert_row(below=True), "between-horizontal-start"
    )
    add("column_left", tr("Столбец слева"), lambda table: table.insert_column(right=False))
    add(
        "column_right",
        tr("Столбец справа"),
        lambda table: table.insert_column(right=True),
        "between-vertical-start",
    )
    menu.addSeparator()
    add("merge", tr("Объединить ячейки"), TableEditor.merge_cells, "table-cells-merge")
    add("split", tr("Разъединить ячейки"), TableEditor.split_cell, "table-cells-split")
    menu.addSeparator()
    add("remove_rows", tr("Удалить строки"), TableEditor.remove_rows)
    add("remove_columns", tr("Удалить столбцы"), TableEditor.remove_columns)
    add("remove_table", tr("Удалить таблицу"), TableEditor.remove_table, "trash-2")
    menu.addSeparator()
    add(
        "table_properties",
        tr("Свойства таблицы…"),
        lambda table: dialogs.table.edit_table(commands.view, table),
    )
