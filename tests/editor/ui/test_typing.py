"""Keys, the mouse and the clipboard."""

from random import Random

import pytest
from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.document.court import COURT_PARAGRAPH, COURT_TEXT
from editor.document.formats import read_document
from editor.document.model import Paragraph, Picture, Run
from editor.document.styles import CharStyle, ParagraphStyle
from editor.ui.view.ruler import Ruler
from tests.editor.ui import samples

LONG = "Суд выслушал стороны и исследовал письменные материалы дела. " * 4


def put_on_clipboard(text="", html=""):
    data = QMimeData()
    data.setText(text)
    if html:
        data.setHtml(html)
    QApplication.clipboard().setMimeData(data)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ('ООО "Луч" ("Свет")', "ООО «Луч» («Свет»)"),
        ('"Дом "Луч""', "«Дом «Луч»»"),
        ("далее - истец", "далее – истец"),
        ("далее -- истец", "далее — истец"),
        ("дело № 2-15 по ч. 1 ст. 12", "дело №\u00a02-15 по ч.\u00a01 ст.\u00a012"),
        ("ст.ст. 194", "ст.ст.\u00a0194"),
        ("пять мест. В т.ч. два и т. п. Всё", "пять мест. В т.ч. два и т. п. Всё"),
        ("- пункт", "- пункт"),
    ],
)
def test_typography_while_typing(clerk, typed, expected):
    clerk.type(typed)
    assert clerk.text == expected


@pytest.mark.parametrize("typed", ['ООО "', "далее - ", "№ ", "ст. "])
def test_one_undo_takes_an_auto_replacement_back_for_good(clerk, typed):
    clerk.type(typed)
    assert clerk.text != typed
    clerk.press("Ctrl+Z")
    assert clerk.text == typed
    clerk.type("5 ")
    assert clerk.text == typed + "5 "


def test_undo_takes_back_a_word_at_a_time(clerk):
    clerk.type("иск удовлетворить частично")
    clerk.press("Ctrl+Z")
    assert clerk.text == "иск удовлетворить"
    clerk.press("Ctrl+Y")
    assert clerk.text == "иск удовлетворить частично"


def test_backspace_and_delete_take_whole_characters_and_words(clerk):
    clerk.show("один два😀", "три четыре")
    clerk.press("End", "Backspace", "Ctrl+Backspace", "Del", "Ctrl+Del")
    assert clerk.text == "один четыре"


def test_formatting_keys_apply_to_the_selection_or_to_what_is_typed_next(clerk):
    clerk.type("ст ")
    clerk.press("Ctrl+B")
    clerk.type("6")
    clerk.press("Ctrl+B", "Ctrl+Shift+=")
    clerk.type("1")
    clerk.select("ст")
    clerk.press("Ctrl+I", "Ctrl+U", "Ctrl+Alt+H", "Ctrl+]", "Ctrl+E", "Ctrl+5")
    (paragraph,) = clerk.document.blocks
    assert paragraph.inlines == [
        Run("ст", CharStyle(size=15, italic=True, underline=True, highlight="#ffff00")),
        Run(" "),
        Run("6", CharStyle(bold=True)),
        Run("1", CharStyle(script="super")),
    ]
    assert (paragraph.style.alignment, paragraph.style.line_spacing) == ("center", 1.5)
    assert clerk.window.menus.commands.actions["italic"].isChecked()


def test_shift_f3_cycles_the_case(clerk):
    clerk.type("решил")
    seen = []
    for _ in range(3):
        clerk.press("Shift+F3")
        seen.append(clerk.text)
    assert seen == ["Решил", "РЕШИЛ", "решил"]


def test_shortcuts_work_when_the_only_layout_is_russian(clerk):
    clerk.type("суд")
    for letter in "ФИ":  # the keys of A and B
        event = QKeyEvent(
            QEvent.Type.KeyPress, ord(letter), Qt.KeyboardModifier.ControlModifier, letter.lower()
        )
        QApplication.sendEvent(clerk.window.windowHandle(), event)
    assert clerk.document.blocks[0].inlines == [Run("суд", CharStyle(bold=True))]


def test_a_list_counts_nests_and_ends_on_an_empty_item(clerk):
    clerk.command("numbers")
    clerk.type("один\n\tвложенный\n")
    clerk.press("Shift+Tab")
    clerk.type("два\n\nтекст")
    assert [line.text.paragraph.setting.label for line, _ in clerk.view.pages.get(0).lines()] == [
        "1.",
        "1.1.",
        "2.",
        "",
    ]


def test_up_and_down_keep_their_column_and_cross_pages(clerk):
    clerk.show(LONG, "мало", *[LONG] * 20)
    clerk.editor.move_to(30)
    x = clerk.view.caret_rect().x()
    clerk.press(*["Down"] * 50)
    assert clerk.view.caret_page() == 1
    assert clerk.view.viewport().rect().contains(clerk.view.caret_rect())
    clerk.press(*["Up"] * 50)
    assert (clerk.editor.cursor.position(), clerk.view.caret_rect().x()) == (30, x)


@pytest.mark.parametrize("zoom", [60, 130])
def test_a_click_lands_where_the_caret_is_drawn(clerk, zoom):
    clerk.show(LONG, "\tконец\tстроки")
    clerk.view.set_zoom(zoom)
    for position in (0, 17, 120, len(LONG), len(LONG) + 9):
        clerk.click(position)
        assert clerk.editor.cursor.position() == position


def test_a_click_at_the_edge_of_the_window_does_not_scroll(clerk):
    clerk.show(*[LONG] * 20)
    point = QPoint(400, clerk.view.viewport().height() - 25)
    QTest.mouseClick(clerk.view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert clerk.view.verticalScrollBar().value() == 0 < clerk.editor.cursor.position()


def test_the_mouse_selects_and_moves_text(clerk):
    clerk.show("первое второе третье")
    viewport = clerk.view.viewport()
    QTest.mouseDClick(viewport, Qt.MouseButton.LeftButton, pos=clerk.point_of(16))
    assert clerk.selection == "третье"
    clerk.drag(viewport, clerk.point_of(0), clerk.point_of(7))
    assert clerk.selection == "первое "
    clerk.editor.move_to(0)
    clerk.select("первое ")
    clerk.drag(viewport, clerk.point_of(3), clerk.point_of(14))
    assert clerk.text == "второе первое третье"
    clerk.press("Ctrl+Z")
    assert clerk.text == "первое второе третье"


def test_the_ruler_sets_indents_and_tab_stops(clerk):
    ruler = clerk.tab.findChild(Ruler)

    def at(points, y):
        return QPoint(round(ruler.x_of(points)), y)

    clerk.drag(ruler, at(35.45, 4), at(85, 4))
    QTest.mouseClick(ruler, Qt.MouseButton.LeftButton, pos=at(283.5, 15))
    style = clerk.document.blocks[0].style
    assert (style.first_line, [stop.position for stop in style.tabs]) == (85.04, [283.46])
    clerk.drag(ruler, at(283.5, 15), at(283.5, 90))
    assert clerk.document.blocks[0].style.tabs == ()


@pytest.mark.parametrize("seed", range(6))
def test_a_copy_between_documents_loses_nothing(clerk, seed):
    blocks = [Paragraph([Run("начало")]), *samples.blocks(Random(seed), 8), Paragraph([Run("конец")])]
    clerk.show(*blocks)
    clerk.press("Ctrl+A", "Ctrl+C", "Ctrl+N", "Ctrl+V")
    assert clerk.document.blocks == blocks


def test_pasted_paragraphs_leave_the_surrounding_ones_their_look(clerk):
    centred = ParagraphStyle("center")
    clerk.show(*(Paragraph([Run(word)], centred) for word in ("раз", "два", "три")))
    clerk.press("Ctrl+A", "Ctrl+C")
    clerk.show("[]")
    clerk.press("Right", "Ctrl+V")
    assert [(p.text(), p.style) for p in clerk.document.blocks] == [
        ("[раз", COURT_PARAGRAPH),
        ("два", centred),
        ("три]", COURT_PARAGRAPH),
    ]


def test_a_paste_from_a_legal_database_takes_the_acts_formatting_and_drops_links(clerk):
    link = '<a href="consultantplus://offline/ref=1" style="color:blue">статье 309</a>'
    put_on_clipboard("x", f'<p style="font:9pt Arial;margin-left:90px">Согласно {link}</p><p>Далее</p>')
    clerk.press("Ctrl+V")
    assert [(p.inlines, p.style) for p in clerk.document.blocks] == [
        ([Run("Согласно статье 309", COURT_TEXT)], COURT_PARAGRAPH),
        ([Run("Далее", COURT_TEXT)], COURT_PARAGRAPH),
    ]
    clerk.press("Ctrl+Z")
    assert clerk.text == ""


def test_a_pasted_nul_does_not_corrupt_the_file(clerk, tmp_path):
    put_on_clipboard("до\x00\x08\ufdd0после")
    clerk.press("Ctrl+V")
    clerk.save(tmp_path / "act.docx")
    assert read_document(tmp_path / "act.docx").text() == clerk.text == "допосле"


def test_a_pasted_picture_fits_the_page(clerk):
    image = QImage(3000, 300, QImage.Format.Format_RGB32)
    image.fill("teal")
    QApplication.clipboard().setImage(image)
    clerk.press("Ctrl+V")
    (picture,) = clerk.document.blocks[0].inlines
    assert isinstance(picture, Picture)
    assert 400 < picture.width <= clerk.view.setup.text_width
    assert picture.height == pytest.approx(picture.width / 10, abs=0.1)


def test_other_programs_get_formatted_and_escaped_text(clerk):
    clerk.show(Paragraph([Run("<script> & суд", CharStyle(bold=True))]))
    clerk.press("Ctrl+A", "Ctrl+X")
    assert "<b>&lt;script&gt; &amp; суд</b>" in QApplication.clipboard().mimeData().html()
    assert clerk.text == ""


def test_counting_words_rereads_only_the_edited_paragraph(clerk):
    text = clerk.show(*[LONG] * 50).text
    before = list(text.contents.all())
    clerk.type("ещё ")
    clerk.wait(lambda: clerk.window.status.words.text().replace("\u00a0", "") == "Слов: 1601")
    assert sum(old is not new for old, new in zip(before, text.contents.all(), strict=True)) == 1
