"""Adds the court's folder to the settings and to the first launch."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.home.court.membership import Membership
from editor.home.court.publication import MANIFEST
from editor.ui.court.link import CourtLink
from editor.ui.extensions import SettingsPage, StartEntry
from editor.ui.main_window import MainWindow
from editor.ui.translation import tr


def install(window: MainWindow) -> None:
    link, title = CourtLink(window), tr("Папка суда")

    def make_page() -> QWidget:
        from editor.ui.court.page import CourtPage

        return CourtPage(link)

    def is_unset() -> bool:
        membership = Membership.read(window.home)
        return not (membership.joined or membership.publishes_to)

    def take_dropped(paths: list[Path]) -> bool:
        if is_court_folder := len(paths) == 1 and (paths[0] / MANIFEST).is_file():
            window.notices.tell(
                tr("{folder} — папка суда.").format(folder=paths[0]),
                "court",
                {tr("Подключиться"): lambda: join(paths[0])},
            )
        return is_court_folder

    def join(folder: Path) -> None:
        link.run("join", folder)
        window.open_settings(title)

    window.add_settings_page(SettingsPage(title, make_page, order=30, module="editor.ui.court.page"))
    window.add_drop_handler(take_dropped, order=5)
    hint = tr("Акты, законы и шаблоны суда")
    window.add_start_entry(
        StartEntry(
            tr("Подключить папку суда"),
            hint,
            "folder-open",
            lambda: window.open_settings(title),
            10,
            "setup",
            is_unset,
        )
    )
