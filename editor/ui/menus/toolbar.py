"""A toolbar of named commands, with boxes for the font and its size."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QComboBox, QToolBar, QToolButton

from editor.ui.menus.bar import new_toolbar
from editor.ui.menus.commands import Commands
from editor.ui.menus.format import SIZES, set_characters
from editor.ui.translation import tr

FORMAT_BUTTONS = """
    fonts | bold italic underline superscript highlighter |
    left center right justify spacing | bullets numbers outdent indent | table footnote |
    court show_marks
"""


class FontBox(QComboBox):
    """Lists the system's fonts only when opened, which keeps the start quick."""

    def __init__(self) -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, maxVisibleItems=20)

    def showPopup(self) -> None:
        current = self.currentText()
        self.clear()
        self.addItems(
            sorted(
                {current, "Times New Roman", *QFontDatabase.families(QFontDatabase.WritingSystem.Cyrillic)}
            )
        )
        self.setCurrentIndex(self.findText(current))
        super().showPopup()


def build_toolbar(commands: Commands, names: str) -> QToolBar:
    fill_toolbar(toolbar := new_toolbar(tr("Оформление")), commands, names)
    return toolbar


def fill_toolbar(toolbar: QToolBar, commands: Commands, names: str) -> None:
    """`names` are separated by spaces; «|» is a separator and «fonts» the two boxes."""
    for name in names.split():
        if name == "|":
            toolbar.addSeparator()
        elif name == "fonts":
            _add_font_boxes(toolbar, commands)
        else:
            toolbar.addAction(action := commands.actions[name])
            if isinstance(button := toolbar.widgetForAction(action), QToolButton):
                button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)


def _add_font_boxes(toolbar: QToolBar, commands: Commands) -> None:
    font, size = (
        FontBox(),
        QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, maxVisibleItems=20),
    )
    size.addItems([QLocale().toString(float(each)) for each in SIZES])

    def choose_font() -> None:
        if family := font.currentText().strip():
            set_characters(commands, font=family)

    def choose_size() -> None:
        points, is_number = QLocale.c().toDouble(size.currentText().replace(",", "."))
        if is_number and 1 <= points <= 400:
            set_characters(commands, size=round(points * 2) / 2)

    def apply(choose: Callable[[], None]) -> None:
        commands.guarded(choose)
        commands.view.setFocus()

    for box, name, width, choose in (
        (font, tr("Шрифт"), 165, choose_font),
        (size, tr("Размер"), 58, choose_size),
    ):
        box.setToolTip(name)
        box.setAccessibleName(name)
        box.setFixedWidth(width)
        box.setCompleter(None)  # type: ignore[arg-type]
        box.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        box.activated.connect(lambda _, choose=choose: apply(choose))
        box.lineEdit().returnPressed.connect(partial(apply, choose))  # type: ignore[union-attr]
        toolbar.addWidget(box)
    commands.followers.append(lambda caret: font.setEditText(caret.char.font))
    commands.followers.append(lambda caret: size.setEditText(QLocale().toString(float(caret.char.size))))
