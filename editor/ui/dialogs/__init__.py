"""Dialogs. A module here is imported when it is first named (`dialogs.font`), which keeps the start quick."""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from editor.ui.dialogs import font, information, page, paragraph, picture, printing, style, table

__all__ = ["font", "information", "page", "paragraph", "picture", "printing", "style", "table"]


def __getattr__(name: str) -> ModuleType:
    if name in __all__:
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(name)
