"""Adds series to the «Акт» menu and the start page, and takes a register that is dropped on the window."""

import importlib
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from editor.drafting.series import REGISTER_SUFFIXES
from editor.ui.extensions import StartEntry
from editor.ui.main_window import MainWindow
from editor.ui.tasks import in_thread
from editor.ui.translation import tr


def install(window: MainWindow) -> None:
    async def open_register(path: Path) -> None:
        title = tr("Реестр читается…")
        module = await in_thread(lambda: importlib.import_module("editor.ui.series.dialog"), title)
        start = await in_thread(lambda: module.read_start(path, window.home), title)
        module.SeriesDialog(window, start).open()

    def choose_register() -> None:
        kinds = (
            f"{tr('Таблицы')} ({' '.join(f'*{each}' for each in REGISTER_SUFFIXES)});;{tr('Все файлы')} (*)"
        )
        name, _ = QFileDialog.getOpenFileName(
            window, tr("Реестр должников"), str(window.documents.folder()), kinds
        )
        if name:
            window.tasks.start(open_register(Path(name)))

    def take_dropped(paths: list[Path]) -> bool:
        if is_register := len(paths) == 1 and paths[0].suffix.lower() in REGISTER_SUFFIXES:
            window.tasks.start(open_register(paths[0]))
        return is_register

    async def edit_claimants() -> None:
        module = await in_thread(lambda: importlib.import_module("editor.ui.series.claimants"))
        module.ClaimantsDialog(window, window.home).ask()

    menu, add = window.add_menu(tr("А&кт")), window.menus.commands.add
    menu.addSeparator()
    add(menu, "series", tr("Приказы по реестру…"), choose_register, "", "table")
    add(menu, "claimants", tr("Постоянные взыскатели…"), edit_claimants)
    hint = tr("По одному акту на каждую строку таблицы")
    window.add_start_entry(StartEntry(tr("Приказы по реестру"), hint, "table", choose_register, order=40))
    window.add_drop_handler(take_dropped, order=20)
