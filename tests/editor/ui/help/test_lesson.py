"""A first launch, and the sample act with the real engine."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton, QToolButton

from editor.ui.help.lesson import sample_act
from editor.ui.suggestions.worker import open_completer
from ml.refusal import Refusal
from tests.editor.ui.clerk import ScriptedCompleter


def click(clerk, notices, kind):
    QApplication.processEvents()
    [button] = [each for each in notices.findChildren(kind) if each.isVisible()]
    clerk.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


def instruction(clerk):
    [text] = clerk.tab.notices.texts()
    return text


def test_the_lesson_shows_both_keys_half_a_word_and_a_space_and_closes_without_a_question(start_window):
    clerk = start_window(open_completer)
    clerk.type("Мой черновик")
    clerk.command("lesson")
    first, act = clerk.settle(), sample_act().text()
    assert len(first.split()) > 1 and "Tab" in instruction(clerk)
    clerk.press("Tab")
    assert clerk.text == act + first
    assert f": {len(first)}." in instruction(clerk)
    clerk.press_button(clerk.tab.notices, "Дальше")
    assert "Ctrl+→" in instruction(clerk)
    word, *rest = clerk.settle().split()
    clerk.press("Ctrl+Right")
    assert clerk.text.rstrip().endswith(word) and clerk.ghost.split() == rest != []
    clerk.press_button(clerk.tab.notices, "Дальше")
    assert clerk.settle() in ("етел", "етельск") and "окончании" in instruction(clerk)
    clerk.press("Tab")
    clerk.press_button(clerk.tab.notices, "Дальше")
    assert clerk.settle().endswith(" ") and "Пробел" in instruction(clerk)
    clerk.press("Tab")
    assert "Вот и всё" in instruction(clerk)
    clerk.window.close_tab(clerk.tab)
    assert clerk.text == "Мой черновик"


def test_after_a_click_in_the_sample_tab_brings_the_suggestion_back(start_window):
    clerk = start_window(lambda settings: ScriptedCompleter(lambda before: " дело"))
    clerk.command("lesson")
    clerk.settle()
    clerk.click(3)
    assert clerk.ghost == ""
    clerk.press("Tab")
    assert clerk.settle() == " дело"
    clerk.press("Tab")
    assert clerk.text == sample_act().text() + " дело"


def test_the_clerks_own_words_in_the_sample_count_as_unsaved(start_window):
    clerk = start_window(lambda settings: ScriptedCompleter(lambda before: " дело"))
    clerk.command("lesson")
    clerk.type(" моё")
    clerk.settle()
    clerk.press("Tab")
    assert clerk.text.endswith(" моё дело") and clerk.tab.text.isModified()


def test_a_closed_strip_stays_closed(start_window):
    clerk = start_window(lambda settings: ScriptedCompleter(lambda before: " дело"))
    clerk.command("lesson")
    clerk.settle()
    click(clerk, clerk.tab.notices, QToolButton)
    clerk.press("Tab")
    assert clerk.text.endswith(" дело") and clerk.tab.notices.texts() == []


def test_the_lesson_offers_to_turn_suggestions_on(start_window):
    clerk = start_window(lambda settings: ScriptedCompleter(lambda before: " дело"))
    clerk.command("suggestions")
    clerk.wait(lambda: clerk.window.worker.status.state == "off")
    clerk.command("lesson")
    assert instruction(clerk) == "Подсказки выключены"
    click(clerk, clerk.tab.notices, QPushButton)
    assert clerk.settle() == " дело" and "Tab" in instruction(clerk)


def test_the_lesson_says_why_there_is_no_suggestion(start_window):
    def refuse(settings):
        raise Refusal("Модель повреждена.")

    clerk = start_window(refuse)
    clerk.command("lesson")
    clerk.wait(lambda: instruction(clerk) == "Подсказки не работают. Модель повреждена.")
