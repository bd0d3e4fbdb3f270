"""The font dialog."""

from dataclasses import replace

from editor.document.styles import CharStyle
from editor.ui.dialogs.font_box import FontBox
from editor.ui.dialogs.form import Form
from editor.ui.translation import tr
from editor.ui.view.page_view import PageView


def add_font_fields(form: Form, style: CharStyle) -> None:
    family = FontBox()
    family.setEditText(style.font)
    form.field("font", tr("Шрифт"), family, lambda: family.currentText().strip() or style.font)
    form.points("size", tr("Размер"), style.size, least=1)
    form.points("letter_spacing", tr("Разрядка"), style.letter_spacing, least=-5, most=50)
    scripts = {"normal": tr("В строке"), "super": tr("Верхний индекс"), "sub": tr("Нижний индекс")}
    form.choice("script", tr("Положение"), scripts, style.script)
    for name, title in (
        ("bold", tr("Полужирный")),
        ("italic", tr("Курсив")),
        ("underline", tr("Подчёркнутый")),
        ("strike", tr("Зачёркнутый")),
        ("caps", tr("Все прописные")),
        ("small_caps", tr("Малые прописные")),
    ):
        form.switch(name, title, getattr(style, name))


def edit_font(view: PageView) -> None:
    add_font_fields(form := Form(view, tr("Шрифт")), view.editor.char_style)
    if form.ask() and (changes := form.changes()):
        view.editor.change_characters(lambda each: replace(each, **changes))
