"""Adds the features to a window that is already on the screen.

A feature is a package of `editor.ui` with a `feature.py` that defines `install(window)`. It adds its commands
at once and imports anything heavy when that is first needed.
"""

import importlib
from pathlib import Path

from editor.ui import drafting
from editor.ui.main_window import MainWindow


def install_all(window: MainWindow) -> None:
    drafting.install(window)
    for module in sorted(Path(__file__).parent.glob("*/feature.py")):
        importlib.import_module(f"editor.ui.{module.parent.name}.feature").install(window)
