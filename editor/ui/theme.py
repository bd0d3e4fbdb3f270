"""Light and dark looks. The paper stays white in both, as it will be printed."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

Role = QPalette.ColorRole


class Colours(NamedTuple):
    window: str
    base: str
    text: str
    faint: str
    line: str
    desk: str
    hover: str
    chosen: str
    accent: str
    quiet: str  # explanations: fainter than the text, and still easy to read


LIGHT = Colours(
    "#f7f8fa",
    "#ffffff",
    "#22262e",
    "#8b919c",
    "#d5d9e0",
    "#e3e6eb",
    "#e7eaf0",
    "#d6e4fa",
    "#2563c9",
    "#5d6470",
)
DARK = Colours(
    "#272a31",
    "#1d2026",
    "#e4e7ec",
    "#808793",
    "#3e434d",
    "#16181d",
    "#373b45",
    "#2d4570",
    "#4a86e8",
    "#a3aab5",
)

_STYLE_SHEET = """
QToolBar {{ border: 0; padding: 2px; spacing: 1px; background: {window}; }}
QToolBar::separator {{ background: {line}; width: 1px; margin: 5px 4px; }}
QToolButton {{ border: 0; border-radius: 4px; padding: 3px; }}
QToolBarExtension {{ padding: 0; }}
QToolButton:hover {{ background: {hover}; }}
QToolButton:checked, QToolButton:pressed {{ background: {chosen}; }}
QToolButton::menu-indicator {{ image: none; }}
QMenuBar {{ border: 0; padding: 0 4px; background: {window}; }}
QMenuBar::item {{ padding: 4px 9px; border-radius: 4px; }}
QMenuBar::item:selected {{ background: {hover}; color: {text}; }}
QTabBar#documents::tab {{ padding: 4px 4px 4px 12px; border: 0; border-bottom: 2px solid transparent; }}
QTabBar#documents::tab:hover {{ background: {hover}; }}
QTabBar#documents::tab:selected {{ border-bottom-color: {accent}; background: {base}; }}
QTabBar#documents[inactive="true"]::tab:selected {{ border-bottom-color: {line}; }}
QTabBar#documents QToolButton {{ background: {window}; }}
QSplitter::handle {{ background: {line}; }}
#start {{ background: {window}; border: 1px solid {line}; border-radius: 8px; }}
#start QPushButton {{ border: 0; border-radius: 5px; text-align: left; }}
#start QPushButton:hover {{ background: {hover}; }}
#contents {{ border: 0; background: {window}; outline: 0; }}
#contents::item {{ padding: 7px 10px; border-radius: 5px; }}
#contents::item:selected {{ background: {chosen}; color: {text}; }}
#drop {{ border: 2px dashed {line}; border-radius: 8px; background: {base}; }}
#heading {{ font-weight: bold; }}
#title {{ font-size: 15pt; }}
#hint {{ color: {quiet}; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QCheckBox::indicator:unchecked {{ border: 1px solid {faint}; border-radius: 2px; background: {base}; }}
QStatusBar {{ border-top: 1px solid {line}; }}
QStatusBar::item {{ border: 0; }}
QStatusBar QLabel {{ padding: 0 8px; }}
#notice {{ background: {chosen}; border-bottom: 1px solid {line}; }}
#notice[alarming="true"] {{ background: rgba(229, 72, 77, 60); }}
"""


def use_theme(application: QApplication, theme: str) -> None:
    is_dark = (
        application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        if theme == "system"
        else theme == "dark"
    )
    colours = DARK if is_dark else LIGHT
    palette = QPalette(QColor(colours.window))
    for colour, roles in (
        (colours.window, (Role.Window, Role.Button, Role.AlternateBase)),
        (colours.base, (Role.Base, Role.ToolTipBase)),
        (colours.text, (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText)),
        (colours.faint, (Role.PlaceholderText,)),
        (colours.desk, (Role.Mid,)),
        (colours.accent, (Role.Highlight, Role.Accent, Role.Link)),
        ("#ffffff", (Role.HighlightedText,)),
    ):
        for role in roles:
            palette.setColor(role, QColor(colour))
    for role in (Role.WindowText, Role.Text, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours.faint))
    application.setPalette(palette)
    application.setStyleSheet(_STYLE_SHEET.format(**colours._asdict()))
