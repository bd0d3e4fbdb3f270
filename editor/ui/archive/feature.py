"""The command that opens the archive's panel."""

from functools import partial

from PySide6.QtWidgets import QWidget

from editor.ui.main_window import MainWindow
from editor.ui.panels import Panel
from editor.ui.translation import tr


def install(window: MainWindow) -> Panel[QWidget]:
    def make() -> QWidget:
        from editor.ui.archive.panel import ArchivePanel

        return ArchivePanel(window)

    panel = window.add_panel(tr("Архив"), make)
    toggle = partial(panel.toggle_after_importing, f"{__package__}.panel")
    window.menus.suggestions.addSeparator()
    window.menus.commands.add(
        window.menus.suggestions, "archive", tr("Поиск в архиве"), toggle, "F6", "archive"
    )
    window.add_main_command("archive", tr("Архив"), 50)
    return panel
