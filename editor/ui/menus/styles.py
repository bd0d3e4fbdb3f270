"""Named styles: their commands, and their list on the toolbar."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QComboBox, QMenu

from editor.document.changes import named_styles
from editor.document.styles import NamedStyle
from editor.ui import dialogs
from editor.ui.menus.commands import Caret, Commands
from editor.ui.text.selection import selected_spans
from editor.ui.translation import tr
from editor.ui.view.editor import Editor

_COMMANDS = ("edit_style", "update_style", "create_style")


def _title(style: NamedStyle) -> str:
    title = named_styles.shown_title(style)
    return tr(title) if named_styles.is_built_in(style) else title


def apply_style(editor: Editor, name: str) -> None:
    with editor.editing():
        for span in selected_spans(editor.text, editor.cursor):
            named_styles.apply(editor.text.draft, span, name)


def _apply_heading(commands: Commands, level: int) -> None:
    editor = commands.editor
    styles = named_styles.available(editor.text.snapshot())
    apply_style(
        editor, next((name for name, each in styles.items() if each.title.lower() == f"heading {level}"), "")
    )


def _update_style(editor: Editor) -> None:
    style = editor.paragraph_style
    name = style.name if style.name in editor.text.snapshot().styles else ""
    with editor.editing():
        named_styles.redefine(
            editor.text.draft, name, editor.char_style, replace(style, page_break_before=False)
        )


def add_style_commands(menu: QMenu, commands: Commands) -> None:
    add = partial(commands.add, menu)
    for level, title in enumerate((tr("Обычный"), tr("Заголовок 1"), tr("Заголовок 2"), tr("Заголовок 3"))):
        add(
            f"heading:{level}",
            title,
            partial(_apply_heading, commands, level),
            f"Ctrl+Alt+{level}",
        )
    menu.addSeparator()
    add("edit_style", tr("Изменить стиль…"), lambda: dialogs.style.edit_style(commands.view))
    add("update_style", tr("Обновить стиль по выделенному"), lambda: _update_style(commands.editor))
    add(
        "create_style", tr("Создать стиль из выделенного…"), lambda: dialogs.style.create_style(commands.view)
    )


class StyleBox(QComboBox):
    """Closed, it holds only the caret's style. It lists the document's when it opens."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(maxVisibleItems=24)
        self._commands = commands
        self.setToolTip(tr("Стиль"))
        self.setAccessibleName(tr("Стиль"))
        self.setFixedWidth(150)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setStyleSheet("QComboBox { combobox-popup: 0; }")
        self.activated.connect(self._choose)
        commands.followers.append(self._follow)

    def _follow(self, caret: Caret) -> None:
        styles = self._commands.editor.text.snapshot().styles
        style = styles.get(caret.paragraph.name) or styles.get("")
        title = _title(style) if style else tr("Обычный")
        if title != self.currentText() or self.count() > 1:
            self.clear()
            self.addItem(title)

    def showPopup(self) -> None:
        editor = self._commands.editor
        document = editor.text.snapshot()
        used = {"", *(each.style.name for each in document.paragraphs())}
        styles = named_styles.available(document)
        listed = [name for name, style in styles.items() if style.is_listed or name in used]
        self.clear()
        for name in sorted(
            listed, key=lambda name: (name != "", styles[name].kind != "paragraph", _title(styles[name]))
        ):
            self.addItem(_title(styles[name]), name)
            look, font = styles[name].char, QFont(self.font())
            font.setBold(look.bold)
            font.setItalic(look.italic)
            self.setItemData(self.count() - 1, font, Qt.ItemDataRole.FontRole)
        self.setCurrentIndex(max(self.findData(editor.paragraph_style.name), 0))
        self.insertSeparator(self.count())
        for name in _COMMANDS:
            self.addItem(self._commands.actions[name].text())
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 32)
        super().showPopup()

    def _choose(self, index: int) -> None:
        commands = self._commands
        if (name := self.itemData(index)) is not None:
            commands.guarded(lambda: apply_style(commands.editor, name))
        elif self.count() > len(_COMMANDS):
            commands.actions[_COMMANDS[index - self.count()]].trigger()
