"""Adds AutoCorrect, the layout fix and the screen reader's view to a window."""

from functools import partial

from editor.ui.document_tab import DocumentTab
from editor.ui.habits.edits import correct, fix_layout
from editor.ui.habits.reading_aloud import expose
from editor.ui.main_window import MainWindow
from editor.ui.translation import tr


def install(window: MainWindow) -> None:
    commands = window.menus.commands
    title = tr("Исправить раскладку")
    commands.add(
        window.menus.edit, "fix_layout", title, lambda: fix_layout(commands.editor), "F11 Pause", "keyboard"
    )
    window.for_each_document(_attach)


def _attach(tab: DocumentTab) -> None:
    editor = tab.view.editor
    editor.correctors.append(partial(correct, editor))
    expose(tab.view)
