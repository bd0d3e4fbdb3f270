"""The File menu."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from editor.ui import dialogs
from editor.ui.main_window import MainWindow
from editor.ui.menus.commands import Commands
from editor.ui.translation import tr


def add_file_commands(menu: QMenu, commands: Commands, window: MainWindow) -> None:
    add, documents = partial(commands.add, menu), window.documents
    add("new", tr("Создать"), window.new_document, "Ctrl+N", "file-plus")
    add("open", tr("Открыть…"), documents.choose_and_open, "Ctrl+O", "folder-open")
    recent = menu.addMenu(tr("Недавние файлы"))
    recent.aboutToShow.connect(lambda: _list_recent(recent, window))
    menu.addSeparator()
    add("save", tr("Сохранить"), lambda: documents.save(window.current_tab), "Ctrl+S Shift+F12", "save")
    add(
        "save_as",
        tr("Сохранить как…"),
        lambda: documents.save_as(window.current_tab, True),
        "F12 Ctrl+Shift+S",
    )
    add("export_pdf", tr("Экспорт в PDF…"), lambda: documents.export_pdf(window.current_tab), "", "file-down")
    menu.addSeparator()
    add("page_setup", tr("Параметры страницы…"), lambda: dialogs.page.edit_page_setup(commands.view))
    add(
        "preview",
        tr("Предварительный просмотр…"),
        lambda: dialogs.printing.preview(commands.view),
        "Ctrl+F2",
        "scan-search",
    )
    add("print", tr("Печать…"), lambda: dialogs.printing.print_document(commands.view), "Ctrl+P", "printer")
    menu.addSeparator()
    add("close", tr("Закрыть"), lambda: window.close_tab(window.current_tab), "Ctrl+W Ctrl+F4")
    add("quit", tr("Выход"), window.close, "Ctrl+Q")


def _list_recent(menu: QMenu, window: MainWindow) -> None:
    menu.clear()
    for path in map(Path, window.preferences.now.recent_files):
        action = menu.addAction(f"{path.name}  —  {path.parent}".replace("&", "&&"))
        action.triggered.connect(lambda _=False, path=path: window.documents.open(path))
    if menu.isEmpty():
        menu.addAction(tr("Пока пусто")).setEnabled(False)
    else:
        menu.addSeparator()
        menu.addAction(tr("Очистить список")).triggered.connect(
            lambda: window.preferences.change(recent_files=())
        )
