"""Long work: the window lives, nothing typed is lost, and stopping changes nothing."""

import threading

import pytest
from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressBar, QPushButton

from editor.document import paste
from editor.document.styles import CharStyle
from editor.ui import waiting
from editor.ui.pages.pagination import Pages
from editor.ui.text.rich_text import RichText
from editor.ui.text.tables import new_table
from editor.ui.waiting import wait_for

Key, Modifier = Qt.Key, Qt.KeyboardModifier
LONG = [f"Абзац {number}. " + "Суд исследовал материалы дела. " * 20 for number in range(400)]


@pytest.fixture
def gate():
    yield (event := threading.Event())
    event.set()


@pytest.fixture
def when_shown(clerk, monkeypatch):
    """Runs an action once the strip of progress is there. Input goes to the native window, as the system's does."""
    monkeypatch.setattr(waiting, "_SHOW_AFTER_S", 0)
    poll = QTimer(clerk.window, interval=0)

    def arrange(action):
        def look():
            if bars := [bar for bar in clerk.window.findChildren(QProgressBar) if bar.isVisible()]:
                poll.stop()
                action(clerk.window.windowHandle(), bars[0].parentWidget())

        poll.timeout.connect(look)
        poll.start()

    return arrange


@pytest.fixture
def slow_paste(clerk, gate, monkeypatch):
    parse, data = paste.blocks_from_text, QMimeData()
    monkeypatch.setattr(paste, "blocks_from_text", lambda *given: gate.wait(10) and parse(*given))
    data.setText("вставка ")
    QApplication.clipboard().setMimeData(data)
    clerk.type("до ")


def centre_of(widget):
    return widget.mapTo(widget.window(), widget.rect().center())


def test_keys_and_shortcuts_wait_their_turn_and_the_mouse_and_closing_do_nothing(
    clerk, gate, slow_paste, when_shown
):
    seen = []

    def meddle(window, _):
        QTest.keyClick(window, "a")
        QTest.keyClick(window, Key.Key_B, Modifier.ControlModifier)
        QTest.mouseClick(
            window, Qt.MouseButton.LeftButton, pos=clerk.view.mapTo(clerk.window, clerk.point_of(0))
        )
        QTest.keyClick(window, "b")
        window.close()
        seen.append(clerk.text)
        gate.set()

    when_shown(meddle)
    clerk.command("paste")
    clerk.wait(lambda: clerk.text.endswith("b"))
    assert seen == ["до "] and clerk.window.isVisible()
    assert [(run.text, run.style.bold) for run in clerk.document.blocks[0].inlines] == [
        ("до вставка a", False),
        ("b", True),
    ]


@pytest.mark.parametrize("by_key", [True, False])
def test_a_stopped_paste_changes_nothing_and_keeps_the_keys(clerk, slow_paste, when_shown, by_key):
    def stop(window, strip):
        QTest.keyClick(window, "a")
        if by_key:
            QTest.keyClick(window, Key.Key_Escape)
        else:
            QTest.mouseClick(window, Qt.MouseButton.LeftButton, pos=centre_of(strip.findChild(QPushButton)))

    when_shown(stop)
    clerk.command("paste")
    clerk.wait(lambda: clerk.text == "до a")
    assert clerk.window.notices.texts() == []
    assert not any(bar.isVisible() for bar in clerk.window.findChildren(QProgressBar))


def test_work_that_may_not_be_stopped_goes_on(clerk, gate, when_shown):
    def try_to_stop(window, strip):
        assert not strip.findChild(QPushButton).isVisible()
        QTest.keyClick(window, Key.Key_Escape)
        QTimer.singleShot(50, gate.set)

    when_shown(try_to_stop)
    assert wait_for("Запись", lambda: gate.wait(10), can_stop=False)


def test_a_stopped_export_leaves_the_old_file(clerk, tmp_path, when_shown, monkeypatch):
    monkeypatch.setattr(waiting, "_TURN_S", 0)
    clerk.show(*LONG)
    (path := tmp_path / "act.pdf").write_bytes(b"old")
    when_shown(lambda window, _: QTest.keyClick(window, Key.Key_Escape))
    clerk.export_pdf(path)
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


def test_a_large_table_is_set_between_events_and_breaks_as_if_set_at_once(clerk):
    clerk.editor.insert_blocks([new_table(300, 5, 460, CharStyle())])
    assert clerk.view.is_behind and clerk.view.pages.typesetter.effort < 100_000
    clerk.wait(lambda: not clerk.view.is_behind)
    at_once = Pages(RichText(clerk.document))
    indices = range(at_once.finish())
    assert [clerk.view.pages.get(at).next_start for at in indices] == [
        at_once.get(at).next_start for at in indices
    ]
