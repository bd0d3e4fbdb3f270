"""AutoCorrect, the wrong layout, the format brush, named styles, and what a screen reader gets."""

from dataclasses import replace

import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QLineEdit

from editor.document.model import Paragraph, Run
from editor.document.styles import CharStyle, ParagraphStyle
from editor.ui.habits import feature
from editor.ui.habits.corrections import corrections
from editor.ui.habits.layouts import in_other_layout, mistyped_start
from editor.ui.menus.styles import StyleBox


@pytest.fixture
def clerk(clerk):
    feature.install(clerk.window)
    return clerk


def corrected(keys, above=None):
    """As if typed letter by letter. A no-break space is written «_»."""
    text = []
    for letter in keys:
        text.append(letter)
        for offset, other in corrections("".join(text), above):
            text[offset] = other
    return "".join(text).replace("\u00a0", "_")


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("Иск подан. суд решил ", "Иск подан. Суд решил "),
        ("Кто подал? истец, ", "Кто подал? Истец, "),
        ("Сказано (л.д. 5). далее ", "Сказано (л.д. 5). Далее "),
        ("Нарушен закон о ЗПП. в силу ", "Нарушен закон о ЗПП. В силу "),
        ("ИСтец и СУд, ", "Истец и Суд, "),
        ("иСТЕЦ ", "Истец "),
        ("Истец Иванова А.П. просит ", "Истец Иванова_А.П. просит "),
        ("с Ершовым К. А. и ", "с Ершовым_К._А. и "),
        ("судья Н.П. Орлова, ", "судья Н.П._Орлова, "),
        ("к Сомову О.И. Суд счёл ", "к Сомову_О.И. Суд счёл "),
    ],
)
def test_autocorrect_fixes(keys, expected):
    assert corrected(keys) == expected


@pytest.mark.parametrize(
    "keys",
    [
        "по ст. указанной 500 руб. в месяц, 20 коп. и т.д. по г. Твери в 2026 г. истец ",
        "ООО, КоАП, СПб и ИПшник ",
        "п. 2. настоящего договора... и далее ",
        "см. выше, т.е. ранее, на сайте sud.ru или суд.рф и 5 тыс. руб. за кв. метр ",
        "«Стой!» крикнул он ",
    ],
)
def test_autocorrect_leaves_alone(keys):
    assert corrected(keys) == keys


@pytest.mark.parametrize(
    ("above", "expected"),
    [
        ("", "При "),
        ("Взыскано 500 руб.", "При "),
        ("судьи Орловой Н.П.", "при "),
        ("установил:", "при "),
        (None, "при "),
    ],
)
def test_a_paragraph_gets_a_capital_only_after_a_sentence(above, expected):
    assert corrected("при ", above) == expected


@pytest.mark.parametrize("keys", ["Иск подан. суд ", "ИСтец ", "1. ", "Иванов И.И.", "по ст. ", "дело № "])
def test_one_undo_brings_back_what_was_typed_and_typing_goes_on(clerk, keys):
    clerk.show("Заголовок:", "")
    clerk.press("Ctrl+End")
    clerk.type(keys)
    assert clerk.text != f"Заголовок:\n{keys}"
    clerk.press("Ctrl+Z")
    clerk.type("7")
    assert (clerk.text, clerk.editor.paragraph_style.numbering) == (f"Заголовок:\n{keys}7", None)


def test_a_list_begins_from_its_first_number(clerk):
    clerk.type("1) паспорт\nдоговор\n\nДалее")
    assert [line.text.paragraph.setting.label for line, _ in clerk.view.pages.get(0).lines()] == [
        "1)",
        "2)",
        "",
    ]
    assert clerk.text == "паспорт\nдоговор\nДалее"


def test_autocorrect_can_be_switched_off(clerk):
    clerk.window.preferences.change(autoreplace=False)
    clerk.type("ИСтец. суд ")
    assert clerk.text == "ИСтец. суд "


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("cel", "суд"),
        ("Далее cel htibk? xnj ", "Далее суд решил, что "),
        ("марки BMW ,sk ghjlfy/", "марки BMW был продан."),
        ("от 12.03.2027 ujlf", "от 12.03.2027 года"),
        ("судt,ysq", "судебный"),
        ("«nj", "Это"),
        ("автомобиль Ещнщеф", "автомобиль Toyota"),
        ("", ""),
    ],
)
def test_the_wrong_layout_is_found_and_turned(typed, meant):
    start = mistyped_start(typed)
    assert typed[:start] + in_other_layout(typed[start:]) == meant


def test_one_key_fixes_the_layout_and_typing_goes_on(clerk):
    clerk.type("Решил cel")
    clerk.press("F11")
    clerk.type("ья")
    assert clerk.text == "Решил судья"
    clerk.select("Решил")
    clerk.press("Pause")
    assert clerk.text == "Htibk судья"


def test_the_brush_keys_give_the_look_and_leave_the_text_and_the_clipboard(clerk):
    heading = Paragraph([Run("РЕШИЛ", CharStyle(bold=True, size=16))], ParagraphStyle("center"))
    clerk.show(heading, "взыскать долг")
    clerk.select("РЕШ")
    clerk.press("Ctrl+C", "Ctrl+Shift+C")
    clerk.select("долг")
    clerk.press("Ctrl+Shift+V")
    target = clerk.document.blocks[1]
    assert [(run.text, run.style.bold) for run in target.inlines] == [("взыскать ", False), ("долг", True)]
    assert target.style.alignment == "justify"
    clerk.press("Ctrl+V")
    assert clerk.text == "РЕШИЛ\nвзыскать РЕШ"


def test_the_brush_button_paints_what_the_mouse_selects_once(clerk):
    clerk.show(Paragraph([Run("образец", CharStyle(italic=True))]), "один два три")
    clerk.command("brush")
    for start, end in ((8, 12), (17, 20)):
        clerk.drag(clerk.view.viewport(), clerk.point_of(start), clerk.point_of(end))
    assert [(run.text, run.style.italic) for run in clerk.document.blocks[1].inlines] == [
        ("один", True),
        (" два три", False),
    ]


def test_a_style_is_made_applied_and_changed(clerk):
    clerk.show(
        Paragraph([Run("УСТАНОВИЛ:", CharStyle(bold=True))], ParagraphStyle("center")), "текст", "РЕШИЛ:"
    )
    clerk.command("create_style", lambda form: form.findChild(QLineEdit).setText("Часть акта"))
    clerk.select("РЕШИЛ")
    box = clerk.window.menus.toolbar.findChild(StyleBox)
    assert box.currentText() == "Обычный"
    box.showPopup()
    box.hidePopup()
    box.activated.emit(box.findText("Часть акта"))
    assert box.currentText() == "Часть акта"
    clerk.command("edit_style", size=16, space_before=12)
    looks = [
        (each.style.alignment, each.style.space_before, each.inlines[0].style)
        for each in clerk.document.blocks
    ]
    assert looks[0] == looks[2] == ("center", 12, replace(CharStyle(), bold=True, size=16))
    assert looks[1] == ("justify", 0, CharStyle())


def test_a_screen_reader_gets_the_text_and_the_caret_and_can_move_it(clerk):
    clerk.show("Первый абзац.", "Второй")
    page = QAccessible.queryAccessibleInterface(clerk.view)
    text = page.textInterface()
    assert (page.valueInterface(), page.actionInterface()) == (None, None)  # a reader asks for each kind
    assert (page.role(), page.text(QAccessible.Text.Name)) == (
        QAccessible.Role.EditableText,
        "Текст документа",
    )
    clerk.press("Ctrl+End")
    clerk.type(" абзац\nТретий")
    clerk.press("Shift+Left")
    assert text.text(0, text.characterCount()) == clerk.text == "Первый абзац.\nВторой абзац\nТретий"
    assert (text.cursorPosition(), text.selectionCount()) == (len(clerk.text) - 1, 1)
    text.setSelection(0, 7, 12)
    assert clerk.selection == "абзац"
    clerk.command("footer")
    clerk.type("Копия")
    assert (page.text(QAccessible.Text.Name), text.text(0, 5)) == ("Нижний колонтитул", "Копия")
