"""Edits a footnote, a header or a footer in a small editor of its own."""

from dataclasses import replace

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QMenu

from editor.document.model import Block, Document, Footnote, PageField, Paragraph
from editor.document.styles import CharStyle, ParagraphStyle
from editor.ui.dialogs.form import Form
from editor.ui.menus import edit, format, insert
from editor.ui.menus.commands import Commands
from editor.ui.menus.toolbar import build_toolbar
from editor.ui.notices import Notices
from editor.ui.text.rich_text import RichText
from editor.ui.translation import tr
from editor.ui.view.editor import Move
from editor.ui.view.page_view import PageView

_TOOLBAR = "undo redo | fonts | bold italic underline | left center right justify"
_MARGIN = 12.0


class StoryForm(Form):
    def __init__(self, owner: PageView, title: str, blocks: list[Block], with_fields: bool = False) -> None:
        super().__init__(owner, title)
        width = owner.setup.text_width + 2 * _MARGIN
        sheet = replace(owner.setup, width=width, left=_MARGIN, right=_MARGIN, top=_MARGIN, bottom=_MARGIN)
        self.view = PageView(RichText(Document(blocks, sheet), self))
        self.view.editor.autoreplace = owner.editor.autoreplace
        self.view.setMinimumSize(self.view.sheet_rect(0).width() + 56, 200)
        notices, menu = Notices(), QMenu(self)
        commands = Commands(self, lambda: self.view, notices.refuse)
        edit.add_edit_commands(menu, commands)
        format.add_character_commands(menu.addMenu(tr("Шрифт")), commands)
        format.add_paragraph_commands(menu.addMenu(tr("Абзац")), commands)
        insert.add_symbols(menu.addMenu(tr("Знак")), commands)
        commands.add(menu, "page", tr("Номер страницы"), lambda: self._insert_field(PageField("page")))
        commands.add(menu, "pages", tr("Число страниц"), lambda: self._insert_field(PageField("pages")))
        for name in ("page", "pages"):
            commands.actions[name].setVisible(with_fields)
        for widget in (build_toolbar(commands, _TOOLBAR + " | page pages" * with_fields), notices, self.view):
            self.rows.addRow(widget)
        self.view.menu_requested.connect(menu.popup)
        QShortcut("Ctrl+Return", self).activated.connect(self.accept)
        commands.watch(self.view)
        self.view.editor.move(Move.End)
        self.view.setFocus()

    def _insert_field(self, field: PageField) -> None:
        self.view.editor.insert(replace(field, style=self.view.editor.char_style))

    def blocks(self) -> list[Block]:
        return self.view.text.snapshot().blocks


def _small_paragraph(view: PageView, size: float, style: ParagraphStyle) -> list[Block]:
    return [Paragraph([], style, CharStyle(view.editor.char_style.font, size))]


def insert_footnote(view: PageView) -> None:
    form = StoryForm(view, tr("Сноска"), _small_paragraph(view, 10, ParagraphStyle(alignment="justify")))
    if form.ask() and not form.view.text.isEmpty():
        view.editor.move_to(view.editor.cursor.selectionEnd())
        view.editor.insert(Footnote(form.blocks(), view.editor.char_style))


def edit_footnote(view: PageView, position: int) -> None:
    if isinstance(note := view.editor.object_at(position), Footnote):
        form = StoryForm(view, tr("Сноска"), note.blocks)
        if form.ask() and form.view.text.isModified():
            view.editor.change_object(position, replace(note, blocks=form.blocks()))


def edit_margin(view: PageView, which: str, page_index: int = 1) -> None:
    furniture = view.text.furniture
    title = tr("Верхний колонтитул") if which == "header" else tr("Нижний колонтитул")
    if page_index == 0 and furniture.different_first_page:
        which, title = f"first_{which}", tr("{title} первой страницы").format(title=title)
    form = StoryForm(
        view, title, getattr(furniture, which) or _small_paragraph(view, 12, ParagraphStyle()), True
    )
    form.switch(
        "different_first_page", tr("Особые колонтитулы на первой странице"), furniture.different_first_page
    )
    if form.ask() and (form.view.text.isModified() or form.changes()):
        changes = form.changes()
        changes[which] = [] if form.view.text.isEmpty() else form.blocks()
        view.editor.set_furniture(replace(furniture, **changes))
