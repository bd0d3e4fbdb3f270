"""Changing a named style, and making one from the selection."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit

from editor.document.changes import named_styles
from editor.ui.dialogs.font import add_font_fields
from editor.ui.dialogs.form import Form
from editor.ui.dialogs.paragraph import add_layout_fields, chosen_layout
from editor.ui.translation import tr
from editor.ui.view.page_view import PageView


def edit_style(view: PageView) -> None:
    """That of the caret's paragraph."""
    editor = view.editor
    styles = named_styles.available(view.text.snapshot())
    name = editor.paragraph_style.name if editor.paragraph_style.name in styles else ""
    style = styles[name]
    form = Form(view, tr("Стиль «{title}»").format(title=tr(named_styles.shown_title(style))))
    add_font_fields(form, style.char)
    of_font = set(form.values())
    form.next_column()
    add_layout_fields(form, style.paragraph, view.setup.text_width)
    if form.ask() and (changes := form.changes()):
        char = replace(style.char, **{field: value for field, value in changes.items() if field in of_font})
        with editor.editing():
            named_styles.redefine(
                view.text.draft, name, char, replace(style.paragraph, **chosen_layout(form))
            )


def create_style(view: PageView) -> None:
    editor, form, title = view.editor, Form(view, tr("Новый стиль")), QLineEdit()
    form.field("title", tr("Название"), title, title.text)
    form.problem = lambda: "" if title.text().strip() else tr("Дайте стилю название.")
    if form.ask():
        with editor.editing():
            named_styles.create(view.text.draft, editor.text.span_of(editor.cursor), title.text())
