"""The commands that compare documents and show a file's versions."""

from functools import partial

from PySide6.QtWidgets import QWidget

from editor.ui.extensions import SettingsPage
from editor.ui.main_window import MainWindow
from editor.ui.translation import tr
from editor.ui.versions.comparing import compare_files, compare_with_sample


def install(window: MainWindow) -> None:
    def make_panel() -> QWidget:
        from editor.ui.versions.panel import VersionsPanel

        return VersionsPanel(window)

    def make_page() -> QWidget:
        from editor.ui.versions.page import VersionsPage

        return VersionsPage(window)

    panel, menu = window.add_panel(tr("Версии"), make_panel), window.add_menu(tr("&Рецензирование"))
    add = partial(window.menus.commands.add, menu)
    menu.addSeparator()
    add("compare_files", tr("Сравнить два файла…"), partial(compare_files, window), "", "git-compare")
    add(
        "compare_with_sample",
        tr("Сравнить с образцом"),
        partial(compare_with_sample, window),
        enabled=lambda _: window.current_tab.sample is not None,
    )
    versions = add("versions", tr("Версии файла"), panel.present, "", "history")
    window.menus.file.insertAction(window.menus.commands.actions["export_pdf"], versions)
    window.add_settings_page(SettingsPage(tr("Версии файлов"), make_page, order=70))
    window.menus.commands.refresh(force=True)
