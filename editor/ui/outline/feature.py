"""The command that opens the outline."""

from functools import partial

from PySide6.QtWidgets import QWidget

from editor.ui.main_window import MainWindow
from editor.ui.panels import Panel
from editor.ui.translation import tr


def install(window: MainWindow) -> Panel[QWidget]:
    def make() -> QWidget:
        from editor.ui.outline.panel import OutlinePanel

        return OutlinePanel(window)

    panel, view = window.add_panel(tr("Структура акта"), make, on_left=True), window.menus.view
    toggle = partial(panel.toggle_after_importing, f"{__package__}.panel")
    view.removeAction(panel.toggleViewAction())
    window.menus.commands.add(view, "outline", tr("Структура акта"), toggle, "Ctrl+F7", "list-tree")
    return panel
