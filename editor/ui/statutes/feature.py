"""Adds the «Законы» commands. What they need is imported when they are first used."""

from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QWidget

from editor.ui.document_tab import DocumentTab
from editor.ui.extensions import SettingsPage, StartEntry
from editor.ui.main_window import MainWindow
from editor.ui.tasks import in_thread
from editor.ui.translation import tr


def _module(name: str) -> ModuleType:
    return import_module(f"{__package__}.{name}")


class _Hover(QObject):
    def __init__(self, tab: DocumentTab, home: Path) -> None:
        super().__init__(tab)
        self._tab, self._home = tab, home
        tab.view.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            self._tab.tasks.start(self._show(event.pos(), event.globalPos()), latest="law hint", failed=bool)
        return False

    async def _show(self, *points: Any) -> None:
        hints = await in_thread(partial(_module, "hints"))
        await hints.show_hint(self._tab, self._home, *points)


class Statutes(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._is_passing_on = window, False
        self._adding: Any = None
        self.panel = window.add_panel(tr("Законы"), self._make_panel)
        menu, add = window.add_menu(tr("А&кт")), window.menus.commands.add
        toggle = partial(self.panel.toggle_after_importing, f"{__package__}.panel")
        menu.addSeparator()
        add(menu, "quote_law", tr("Процитировать норму"), self.quote, "Ctrl+K", "scale")
        add(menu, "find_law", tr("Найти в законах"), toggle, "Ctrl+Shift+K")
        window.add_settings_page(
            SettingsPage(tr("Законы"), self._make_page, 35, module=f"{__package__}.page")
        )
        window.add_start_entry(
            StartEntry(
                tr("Кодексы и законы"),
                tr("Писарь будет цитировать и сверять нормы"),
                "scale",
                partial(window.open_settings, tr("Законы")),
                order=30,
                group="setup",
                is_needed=lambda: _module("adding").has_no_laws(window.home),
            )
        )
        window.add_drop_handler(self._take_folder, order=60)
        window.for_each_document(lambda tab: _Hover(tab, window.home))

    @property
    def adding(self) -> Any:
        """The window's one `Adding`."""
        self._adding = self._adding or _module("adding").Adding(self._window)
        return self._adding

    def _make_panel(self) -> QWidget:
        return _module("panel").LawPanel(self._window, self.adding)

    def _make_page(self) -> QWidget:
        return _module("page").LawsPage(self._window, self.adding)

    async def quote(self) -> None:
        """Quotes the provision that is cited at the caret. Where there is none, the panel finds one."""
        tab = self._window.current_tab
        inserting, _ = await in_thread(
            lambda: (_module("inserting"), _module("panel")), tr("Окно открывается…")
        )
        if (query := await inserting.quote_at_caret(tab, self._window.home)) is not None:
            self.panel.present().look_for(query)  # type: ignore[attr-defined]

    def _take_folder(self, paths: list[Path]) -> bool:
        if is_taken := not self._is_passing_on and all(path.is_dir() for path in paths):
            self._window.tasks.start(self._sort_out(paths))
        return is_taken

    async def _sort_out(self, folders: list[Path]) -> None:
        """Only its files tell a folder of laws from one of past acts, which is for another feature."""
        if await in_thread(lambda: _module("adding").holds_laws(folders), tr("Папка читается…")):
            self.adding.add(folders)
            return
        self._is_passing_on = True
        try:
            self._window.take_dropped(folders)
        finally:
            self._is_passing_on = False


def install(window: MainWindow) -> Statutes:
    return Statutes(window)
