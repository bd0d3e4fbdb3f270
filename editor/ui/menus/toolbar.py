"""A toolbar of named commands, with boxes for the style, the font and its size."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QComboBox, QToolBar, QToolButton

from editor.ui.dialogs.font_box import FontBox
from editor.ui.menus.commands import Commands
from editor.ui.menus.format import SIZES, set_characters
from editor.ui.menus.styles import StyleBox
from editor.ui.translation import tr

FORMAT_BUTTONS = """
    brush | fonts | bold italic underline superscript highlighter |
    left center right justify spacing | bullets numbers outdent indent | table footnote |
    court show_marks
"""


def fill_toolbar(toolbar: QToolBar, commands: Commands, names: str) -> None:
    """`names` are separated by spaces; «|» is a separator and «fonts» the three boxes."""
    for name in names.split():
        if name == "|":
            toolbar.addSeparator()
        elif name == "fonts":
            toolbar.addWidget(StyleBox(commands))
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
