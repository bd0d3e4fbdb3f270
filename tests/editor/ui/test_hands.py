"""Random keys, clicks and commands on real files. Nothing may raise, and Undo brings the file back."""

from pathlib import Path
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.document.formats import read_document
from editor.ui.dialogs.form import Form
from editor.ui.habits import feature as habits
from editor.ui.review import feature as review

CASES = Path(__file__).parents[2] / "cases" / "files"
KEYS = """Up Down Left Right Home End PgUp PgDown Shift+Down Shift+Right Ctrl+Left Ctrl+Home Ctrl+End Ctrl+A
    Esc Esc Return Backspace Del Tab Ctrl+Return Ctrl+X Ctrl+V Ctrl+Z Ctrl+Y Ctrl+B F11 Ctrl+Shift+C Ctrl+Shift+V
    Ctrl+Alt+1 Ctrl+Alt+F Ctrl+Alt+D Ctrl+Shift+E Ctrl+Shift+E Ctrl+Alt+M Alt+Down Alt+Up Alt+Return Alt+Del
    Alt+PgDown"""
COMMANDS = """header footer text_box section:page section:continuous page pages brush show_marks numbers row_below
    review_view:markup review_view:final review_view:original reply_comment resolve_comment delete_comment reject_all"""


def fidget(clerk, path, seed, steps):
    random, window = Random(f"{path.name}{seed}"), clerk.window
    tab = window.open_document(read_document(path))
    original, viewport = clerk.document, tab.view.viewport()
    tab.view.set_zoom(50)

    def point():
        return QPoint(
            random.randrange(viewport.width() // 4, viewport.width() * 3 // 4),
            random.randrange(viewport.height()),
        )

    def near_caret():
        return tab.view.caret_rect().center() + QPoint(random.randint(-60, 60), random.randint(-20, 20))

    def click():
        mouse = random.choice([QTest.mouseClick, QTest.mouseDClick])
        mouse(viewport, Qt.MouseButton.LeftButton, pos=random.choice([point, near_caret])())

    def find():
        tab.find_bar.query.setText("о")
        tab.find_bar.go(random.choice([1, -1]))

    moves = [
        *[lambda: clerk.press(random.choice(KEYS.split()))] * 5,
        *[lambda: clerk.command(random.choice(COMMANDS.split()))] * 2,
        lambda: clerk.type(random.choice(["о. сУД ИСк 😀 ", "1. ", "cel"])),
        lambda: clerk.drag(viewport, near_caret(), point()),
        lambda: (
            tab.view.show_overlay(" серый текст" * 9, is_ghost=True)
            or (tab.view.grab() and tab.view.show_overlay("", True))
        ),
        click,
        find,
    ]
    for _ in range(steps):
        if QApplication.focusWidget() is None:
            tab.view.setFocus()
        random.choice(moves)()
        QApplication.processEvents()
    assert not [text for text in tab.notices.texts() + window.notices.texts() if "Внутренняя" in text]
    tab.view.setFocus()
    while tab.text.isUndoAvailable():
        tab.view.editor.undo()
    assert tab.text.snapshot() == original
    tab.view.grab()


@pytest.fixture
def clerk(clerk, monkeypatch):
    monkeypatch.setattr(Form, "exec", lambda form: 0)  # a double click on a picture opens one
    habits.install(clerk.window)
    review.install(clerk.window)
    clerk.window.preferences.change(check_spelling=False)
    return clerk


@pytest.mark.parametrize("name", ["judge-review", "textbox-template", "section-first-header", "dep-table"])
def test_a_restless_clerk(clerk, name):
    fidget(clerk, next(CASES.parent.rglob(f"{name}.docx")), 0, 80)


@pytest.mark.slow
@pytest.mark.parametrize("part", range(30))
def test_a_restless_clerk_in_every_file(clerk, shared, part):
    for path in sorted([*shared.glob("word/*.docx"), *CASES.glob("*.docx")])[part::30]:
        fidget(clerk, path, 1, 60)
