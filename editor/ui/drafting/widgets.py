"""Small pieces that the drafting dialogs and panels share."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QWidget

W = TypeVar("W", bound=QWidget)


def configured(widget: W, **properties: object) -> W:
    for name, value in properties.items():
        if not widget.setProperty(name, value):
            raise AttributeError(f"{type(widget).__name__} has no property {name}")
    return widget


def wrapping_list() -> QListWidget:
    """For entries of several lines, shown whole."""
    entries = configured(QListWidget(), wordWrap=True, spacing=4)
    entries.setTextElideMode(Qt.TextElideMode.ElideNone)
    entries.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    entries.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
    entries.setResizeMode(QListWidget.ResizeMode.Adjust)
    return entries


def arrange_buttons(dialog: QDialog, more: Mapping[str, Callable[[], object]], ok_title: str = "") -> None:
    """Adds buttons to the left of OK and Cancel. Enter still means OK."""
    box = dialog.findChildren(QDialogButtonBox)[0]
    if ok_title:
        box.button(QDialogButtonBox.StandardButton.Ok).setText(ok_title)
    for title, action in more.items():
        button = box.addButton(title, QDialogButtonBox.ButtonRole.ResetRole)
        button.setAutoDefault(False)
        button.clicked.connect(lambda _=False, action=action: action())
