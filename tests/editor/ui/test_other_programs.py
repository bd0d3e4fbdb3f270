"""Word's and LibreOffice's locks, a second launch, and the end of the session."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QMessageBox

from editor.document.formats import read_document, write_document
from editor.ui import single_window
from editor.ui.session import SessionEnd
from editor.ui.single_window import SingleWindow
from tests.editor.ui.clerk import act

Answer = QMessageBox.StandardButton


@pytest.fixture
def path(tmp_path):
    write_document(act("Решение"), path := tmp_path / "акт.docx")
    return path


@pytest.fixture
def lock(path):
    (lock := path.with_name(f".~lock.{path.name}#")).write_text(
        "Орлова,orlova,pc7,01.02.2027 10:00,file:///;"
    )
    return lock


def test_our_lock_stands_while_the_file_is_open_and_follows_it(clerk, path):
    def locks():
        clerk.finish()
        return sorted(each.name for each in path.parent.iterdir() if "~" in each.name)

    clerk.open(path)
    assert locks() == [".~lock.акт.docx#", "~$акт.docx"]
    clerk.save(path.with_name("иск.docx"))
    assert locks() == [".~lock.иск.docx#", "~$иск.docx"]
    clerk.press("Ctrl+W")
    assert locks() == []


def test_a_held_file_is_read_only_until_it_is_free_and_then_is_read_anew(clerk, path, lock):
    clerk.open(path)
    assert (
        "Орлова (LibreOffice)" in clerk.tab.notices.texts()[0]
        and "только чтение" in clerk.window.windowTitle()
    )
    clerk.type("а\n\t")
    clerk.press("Del")
    assert clerk.text == "Решение"
    lock.unlink()
    write_document(act("Решение судьи"), path)
    clerk.press_button(clerk.tab.notices, "Открыть заново")
    clerk.finish()
    clerk.type("Моё ")
    clerk.save()
    assert read_document(path).text() == "Моё Решение судьи" and len(clerk.window.tabs) == 1


def test_a_copy_of_a_held_file_is_saved_beside_it(clerk, path, lock):
    clerk.open(path)
    clerk.press_button(clerk.tab.notices, "Править копию")
    clerk.type("Моё ")
    clerk.save()
    assert [read_document(each).text() for each in (path, clerk.tab.file.path)] == ["Решение", "Моё Решение"]
    clerk.press("Ctrl+W")
    assert "Орлова" in lock.read_text()


def test_a_stale_lock_is_taken_over_after_a_question(clerk, path, lock, questions):
    clerk.open(path)
    clerk.press_button(clerk.tab.notices, "Файл никто не правит…")
    clerk.finish()
    clerk.type("Моё ")
    clerk.save()
    assert "Орлова" in questions[0] and read_document(path).text() == "Моё Решение"


def test_a_second_launch_gives_its_files_to_the_running_window(clerk, home, path):
    first = SingleWindow(home)
    assert not first.hand_over([])
    first.files_received.connect(clerk.window.bring_forward)
    with subprocess.Popen([sys.executable, "-m", "editor", path.name], cwd=path.parent) as second:
        try:
            first.listen()
            clerk.wait(lambda: second.poll() is not None and clerk.text == "Решение")
        finally:
            second.kill()
            first.close()
    assert (second.returncode, clerk.tab.file.path) == (0, path)
    assert not list(home.glob("window-*"))


def test_a_window_that_does_not_answer_does_not_keep_another_from_opening(
    application, home, path, monkeypatch
):
    monkeypatch.setattr(single_window, "PATIENCE_S", 0.1)
    first, second = SingleWindow(home), SingleWindow(home)
    first.hand_over([])
    first.listen()
    assert not second.hand_over([path])
    second.listen()
    second.close()
    assert len(list(home.glob("window-*"))) == 2
    first.close()


@pytest.mark.parametrize(
    ("answer", "is_cancelled", "on_disk", "copies"),
    [
        (Answer.Save, False, "Моё Решение", 0),
        (Answer.Cancel, True, "Решение", 1),
        (None, False, "Решение", 1),
    ],
)
def test_shutting_down_asks_to_save_and_otherwise_leaves_a_recovery_copy(
    clerk, application, home, path, answer, is_cancelled, on_disk, copies
):
    cancelled, end = [], SessionEnd(application, clerk.window)
    manager = SimpleNamespace(
        allowsInteraction=lambda: answer is not None, release=bool, cancel=lambda: cancelled.append(True)
    )
    clerk.open(path)
    clerk.type("Моё ")
    if answer:
        clerk.with_dialog(lambda: end.commit_data(manager), lambda box: box.button(answer).click())
    else:
        end.commit_data(manager)
    end._end()
    assert (bool(cancelled), read_document(path).text()) == (is_cancelled, on_disk)
    assert len(list(home.glob("recovery/*/*.jsonl"))) == copies
