"""Ghost text in a real window, with the real starter model."""

import subprocess
import sys

import pytest
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from editor.document.formats import read_document
from editor.ui.suggestions.worker import open_completer
from editor.ui.view.page_view import GHOST_COLOUR

OPENING = "РЕШЕНИЕ\nИменем Российской Фед"
HEARING = "Суд в составе председательствующего судьи, рассмотрев в открытом су"
_opened = []


def starter(settings):
    """Opened once: it takes longer than the tests do."""
    _opened[:] = _opened or [open_completer(settings)]
    return _opened[0]


@pytest.fixture
def clerk(start_window):
    clerk = start_window(starter)
    clerk.wait(lambda: clerk.window.worker.status.state in ("ready", "failed"))
    assert clerk.window.worker.status.state == "ready", clerk.window.status.engine.text()
    return clerk


def ghost_after(clerk, text):
    clerk.type(text)
    assert clerk.settle(), f"no suggestion after {text!r}"
    return clerk.ghost


def grey_pixels(clerk):
    clerk.view.set_zoom(200)
    image, row = clerk.view.viewport().grab().toImage(), clerk.view.caret_rect().center().y()
    return sum(image.pixel(x, row) == GHOST_COLOUR.rgb() for x in range(image.width()))


def test_tab_takes_the_whole_suggestion_and_does_not_indent(clerk):
    ghost = ghost_after(clerk, OPENING)
    assert ghost.startswith("ерации")
    assert clerk.text == OPENING
    clerk.press("Tab")
    assert clerk.text == OPENING + ghost


def test_it_is_drawn_in_grey_until_escape_and_then_tab_is_a_tab(clerk):
    ghost_after(clerk, OPENING)
    assert grey_pixels(clerk) > 0
    clerk.press("Esc")
    assert (clerk.settle(), grey_pixels(clerk)) == ("", 0)
    clerk.press("Tab")
    assert clerk.text == OPENING + "\t"


def test_an_accept_is_one_undo_step_apart_from_the_typing_around_it(clerk):
    ghost = ghost_after(clerk, OPENING)
    clerk.press("Tab")
    clerk.type("ъ")
    clerk.press("Ctrl+Z")
    assert clerk.text == OPENING + ghost
    clerk.press("Ctrl+Z")
    assert (clerk.text, clerk.settle()) == (OPENING, "")


def test_a_partial_accept_neither_repeats_letters_nor_swallows_a_word(clerk):
    ghost = ghost_after(clerk, HEARING)
    assert ghost.startswith("дебном заседании")
    clerk.type("де")
    assert clerk.ghost == ghost[2:]
    clerk.press("Ctrl+Right")
    assert (clerk.text, clerk.ghost) == (HEARING + "дебном", ghost.removeprefix("дебном"))
    clerk.press("Ctrl+Right")
    assert clerk.text.rstrip(",") == HEARING + "дебном заседании"


def test_another_letter_hides_it_at_once(clerk):
    ghost_after(clerk, OPENING)
    clerk.type("о")
    assert clerk.ghost == ""


def test_moving_the_caret_shows_nothing_so_ctrl_right_only_moves(clerk):
    clerk.show("Именем Российской Фед", "конец")
    clerk.press("End")
    assert clerk.settle() == ""
    clerk.press("Ctrl+Right")
    assert (clerk.text, clerk.editor.cursor.blockNumber()) == ("Именем Российской Фед\nконец", 1)


def test_a_click_hides_it_and_lands_on_the_letter_that_was_clicked(clerk):
    clerk.show(" и далее слова")
    ghost_after(clerk, HEARING)
    clerk.click(target := len(HEARING) + 9)
    assert (clerk.settle(), clerk.editor.cursor.position()) == ("", target)


def test_nothing_is_suggested_while_an_input_method_composes(clerk):
    ghost_after(clerk, OPENING)
    QApplication.sendEvent(clerk.view, QInputMethodEvent("ер", []))
    assert (clerk.settle(), clerk.text, clerk.view.composition) == ("", OPENING, "ер")
    commit = QInputMethodEvent()
    commit.setCommitString("ер")
    QApplication.sendEvent(clerk.view, commit)
    assert clerk.text == OPENING + "ер"
    assert clerk.settle().startswith("ации")


def test_emoji_do_not_shift_the_text(clerk):
    clerk.show("😀😀 ")
    clerk.press("End")
    ghost = ghost_after(clerk, HEARING)
    clerk.press("Tab")
    assert ghost.startswith("дебном")
    assert clerk.text == "😀😀 " + HEARING + ghost


def test_it_does_not_repeat_the_words_after_the_caret(clerk):
    clerk.show(" заседании гражданское дело")
    ghost_after(clerk, HEARING)
    clerk.press("Tab")
    assert clerk.text == HEARING + "дебном заседании гражданское дело"


def test_mending_a_word_shows_nothing(clerk):
    clerk.show("заседние")
    clerk.editor.move_to(5)
    clerk.type("а")
    assert (clerk.text, clerk.settle()) == ("заседание", "")


def test_it_is_never_saved_printed_counted_or_copied(clerk, tmp_path):
    ghost_after(clerk, OPENING)
    clerk.save(tmp_path / "act.docx")
    clerk.export_pdf(tmp_path / "act.pdf")
    assert clerk.ghost
    assert read_document(tmp_path / "act.docx").text() == OPENING
    assert read_document(tmp_path / "act.pdf").text().split() == OPENING.split()
    assert clerk.tab.text.word_count() == 4
    assert not clerk.tab.text.isModified()
    clerk.press("Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text() == OPENING
    assert "ерации" not in QApplication.clipboard().mimeData().html()


def test_alt_bracket_offers_another_continuation(clerk):
    clerk.type("Изучив материалы дела, суд пр")
    first = clerk.settle()
    clerk.press("Alt+]")
    other = clerk.settle()
    clerk.press("Tab")
    assert other not in ("", first)
    assert clerk.text.endswith("суд пр" + other)


def test_the_status_bar_names_the_device(clerk):
    expected = "видеокарта" if clerk.window.worker.status.device == "cuda" else "процессор"
    assert expected in clerk.window.status.engine.text()


def test_the_window_opens_without_importing_the_engine():
    script = """
import sys
from PySide6.QtWidgets import QApplication
from editor.ui.application import open_window
application = QApplication([])
window = open_window([])
print(*{"torch", "transformers", "onnxruntime", "numpy", "pymorphy3"} & set(sys.modules))
window.shut_down()
"""
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
        == "\n"
    )
