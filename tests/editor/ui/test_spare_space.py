"""The space that ends a suggestion, and a replacement offered away from the caret."""

import pytest

from tests.editor.ui.clerk import ScriptedCompleter

ANSWERS = {"Суд выс": "лушал ", "в 2": "020 ", "ООО «Л": "уч ", "по с": "т. ", "Суд выслушал ": "истца"}


@pytest.fixture
def clerk(start_window):
    clerk = start_window(lambda settings: ScriptedCompleter(ANSWERS.get))
    clerk.wait(lambda: clerk.window.worker.status.state == "ready")
    return clerk


def accept_after(clerk, text):
    clerk.type(text)
    assert clerk.settle()
    clerk.press("Tab")


def test_the_space_gives_way_to_whatever_is_typed_next(clerk):
    for begun, typed, text in [
        ("Суд выс", "эксперта", "Суд выслушал эксперта"),
        ("Суд выс", " эксперта", "Суд выслушал эксперта"),
        ("Суд выс", ", но", "Суд выслушал, но"),
        ("Суд выс", ",но", "Суд выслушал, но"),
        ("Суд выс", "). Затем", "Суд выслушал). Затем"),
        ("Суд выс", ".\nЗатем", "Суд выслушал.\nЗатем"),
        ("Суд выс", " \nЗатем", "Суд выслушал\nЗатем"),
        ("Суд выс", " (кратко)", "Суд выслушал (кратко)"),
        ("Суд выс", '"Луч"', "Суд выслушал «Луч»"),
        ("ООО «Л", '", как', "ООО «Луч», как"),
        ("в 2", ",5 г", "в 2020,5 г"),
        ("по с", " 15", "по ст.\xa015"),
    ]:
        clerk.show("")
        accept_after(clerk, begun)
        clerk.type(typed)
        assert clerk.text == text


def test_a_space_typed_by_habit_leaves_the_next_suggestion_showing(clerk):
    accept_after(clerk, "Суд выс")
    shown = []
    assert clerk.settle() == "истца"
    clerk.tab.ghost.changed.connect(shown.append)
    clerk.type(" ")
    assert (clerk.ghost, shown) == ("истца", [])


def test_the_space_goes_when_the_caret_leaves_and_undo_takes_the_whole_accept(clerk):
    accept_after(clerk, "Суд выс")
    clerk.press("Home")
    assert clerk.text == "Суд выслушал"
    clerk.press("Ctrl+Z")
    assert clerk.text == "Суд выс"


def test_the_space_stays_between_words(clerk):
    clerk.show("истца")
    accept_after(clerk, "Суд выс")
    clerk.press("End")
    assert clerk.text == "Суд выслушал истца"


def test_the_space_is_taken_back_for_saving_and_returns_with_the_next_word(clerk):
    accept_after(clerk, "Суд выс")
    clerk.tab.ghost.space.take_back()
    assert clerk.text == "Суд выслушал"
    clerk.type("эксперта")
    assert clerk.text == "Суд выслушал эксперта"


@pytest.mark.parametrize(
    ("key", "text", "heard"),
    [
        ("Tab", "Иск Петровой к банку", ["replaced"]),
        ("Esc", "Иск Ивановой к банку", ["declined"]),
        ("End", "Иск Ивановой к банку", []),
    ],
)
def test_a_replacement_is_applied_by_tab_and_dropped_by_any_other_key(clerk, key, text, heard):
    clerk.show("Иск Ивановой к банку")
    ghost, signals = clerk.tab.ghost, []
    ghost.replaced.connect(lambda: signals.append("replaced"))
    ghost.declined.connect(lambda: signals.append("declined"))
    plain = clerk.view.viewport().grab().toImage()
    ghost.offer(4, 12, "Петровой")
    assert clerk.view.viewport().grab().toImage() != plain and clerk.editor.cursor.position() == 0
    clerk.press(key)
    assert (clerk.text, signals, ghost.replacement) == (text, heard, None)
    if key == "Tab":
        assert clerk.editor.cursor.position() == 12
        clerk.press("Ctrl+Z")
        assert clerk.text == "Иск Ивановой к банку"
