"""Long work on the page: the window lives, nothing typed is lost, and stopping changes nothing."""

import threading

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from editor.document import paste
from editor.document.styles import CharStyle
from editor.ui import tasks
from editor.ui.pages.pagination import Pages
from editor.ui.text.rich_text import RichText
from editor.ui.text.tables import new_table

LONG = [f"Абзац {number}. " + "Суд исследовал материалы дела. " * 20 for number in range(400)]
PASTED = "вставка " * 3000


@pytest.fixture
def slow_paste(clerk, monkeypatch):
    """Ends when the event that it gives is set."""
    parse, data, gate = paste.blocks_from_text, QMimeData(), threading.Event()
    monkeypatch.setattr(paste, "blocks_from_text", lambda *given: gate.wait(30) and parse(*given))
    data.setText(PASTED)
    QApplication.clipboard().setMimeData(data)
    clerk.type("до ")
    clerk.press("Ctrl+V", finish=False)
    yield gate
    gate.set()


def test_a_long_paste_lands_before_what_is_typed_meanwhile(clerk, slow_paste):
    clerk.type("по")
    assert clerk.text == "до по"
    slow_paste.set()
    clerk.finish()
    clerk.type("сле")
    assert clerk.text == f"до {PASTED}после"


def test_a_stopped_paste_changes_nothing_and_keeps_the_keys(clerk, slow_paste):
    clerk.type("а")
    for task in clerk.tab.tasks.running():
        task.stop()
    slow_paste.set()
    clerk.finish()
    assert (clerk.text, clerk.tab.notices.texts()) == ("до а", [])


def test_a_stopped_export_leaves_the_old_file(clerk, tmp_path, monkeypatch):
    monkeypatch.setattr(tasks, "_TURN_S", 0)
    clerk.show(*LONG[:40])
    (path := tmp_path / "act.pdf").write_bytes(b"old")
    task = clerk.tab.tasks.start(clerk.window.documents.export_pdf(clerk.tab, path))
    while not task.share:
        QApplication.processEvents()
    task.stop()
    task.finish()
    assert (path.read_bytes(), list(tmp_path.iterdir()), clerk.tab.notices.texts()) == (b"old", [path], [])


@pytest.mark.parametrize("command", ["", "show_marks", "court"])
def test_far_pages_are_made_between_events_and_the_caret_is_then_shown(clerk, monkeypatch, command):
    clerk.show(*LONG)
    made, add_page = [], Pages.add_page
    monkeypatch.setattr(Pages, "add_page", lambda *given, **named: made.append(add_page(*given, **named)))
    clerk.press("Ctrl+End")
    if command:
        clerk.wait(lambda: not clerk.view.is_behind)
        made.clear()
        clerk.command(command)
    clerk.type("\nКонец")
    assert len(made) < 40 and clerk.text.endswith("\nКонец")
    clerk.wait(lambda: not clerk.view.is_behind)
    assert clerk.view.caret_page() == clerk.view.pages.finish() - 1 > 60
    assert clerk.view.viewport().rect().contains(clerk.view.caret_rect())


def test_a_large_table_is_set_only_as_far_as_it_is_seen_and_breaks_as_if_set_at_once(clerk):
    clerk.show(new_table(400, 5, 460, CharStyle()))
    clerk.type("начало")
    clerk.view.grab()
    assert clerk.view.pages.typesetter.effort < 2000 * 300 / 3
    at_once = Pages(text := RichText(clerk.document))
    indices = range(at_once.finish())
    assert [clerk.view.pages.get(at).next_start for at in indices] == [
        at_once.get(at).next_start for at in indices
    ]
    assert at_once.get(indices[-1]).last_block == text.blockCount() - 1


def test_replacing_in_a_long_text_takes_in_what_is_typed_meanwhile_and_is_one_step(clerk):
    bar = clerk.show(*LONG[:60]).find_bar
    bar.query.setText("суд")
    bar.replacement.setText("судья")
    bar.replace_all()
    clerk.type("Суд: ")
    clerk.finish()
    assert clerk.text.startswith("Судья: Абзац 0. Судья исследовал")
    assert (bar.result.text(), clerk.editor.cursor.position()) == ("Заменено: 1201", len("Судья: "))
    clerk.press("Ctrl+Z")
    assert clerk.text == "Суд: " + "\n".join(LONG[:60])
