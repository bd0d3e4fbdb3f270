"""Kills the real editor, and looks at what is left."""

import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from editor.document.formats import read_document, write_document
from editor.document.recovery import RecoveryStore
from tests.editor.ui.clerk import act

MOST_SECONDS_BEHIND = 5
BODY = ["Суд выслушал стороны и исследовал письменные материалы дела. " * 8] * 150

# The real window with the real completer. It types numbered words, and may press Ctrl+S after each.
TYPIST = """
import itertools, sys, time
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from editor.ui.application import open_window, prepare
from tests.editor.ui.clerk import type_into

prepare(application := QApplication([]))
window, numbers = open_window([Path(name) for name in sys.argv[2:]]), itertools.count()

def type_a_word():
    type_into(window.current_tab.view, f"w{next(numbers)}; ")
    print(time.time(), flush=True)
    if sys.argv[1] == "saving" and not window.current_tab.saver.is_saving:
        window.menus.commands.actions["save"].trigger()

timer = QTimer(interval=50, timeout=type_a_word)
timer.start()
application.exec()
"""


def typed_words(document):
    return [word for word in document.text().split() if word[0] == "w"]


def kill_and_measure(mode, seconds, path, home):
    """How many seconds of typing were lost."""
    write_document(act(*BODY), path)
    command = [sys.executable, "-c", TYPIST, mode, *[path] * (mode != "new")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[3]) as editor:
        first = editor.stdout.readline()
        time.sleep(seconds)  # the moment of the crash is what is being tested
        assert editor.poll() is None
        editor.kill()
        killed_at = time.time()
        typed_at = [float(line) for line in (first, *editor.stdout)]

    on_disk = read_document(path)
    assert on_disk.text().endswith("\n".join(BODY))
    store = RecoveryStore(home)
    survivors = [on_disk]
    for entry in store.abandoned():
        key, _, document = store.restore(entry)
        assert mode == "new" or document.text().endswith("\n".join(BODY))
        survivors.append(document)
        store.discard(key)
    store.close()
    words = max(map(typed_words, survivors), key=len)
    assert words == [f"w{number};" for number in range(len(words))]
    return killed_at - typed_at[len(words)] if len(words) < len(typed_at) else 0.0


@pytest.mark.parametrize(("mode", "seconds"), [("new", 5.5), ("saving", 0.5)])
def test_a_killed_editor_loses_five_seconds_at_most(mode, seconds, tmp_path, home):
    assert kill_and_measure(mode, seconds, tmp_path / "act.docx", home) <= MOST_SECONDS_BEHIND


@pytest.mark.slow
def test_a_hundred_kills_at_random_moments(tmp_path, home):
    chance = random.Random(0)
    plan = [("saving", chance.uniform(0, 2)) for _ in range(50)]
    plan += [(mode, chance.uniform(2, 7)) for mode in ("new", "opened") * 25]
    lost = [kill_and_measure(mode, seconds, tmp_path / "act.docx", home) for mode, seconds in plan]
    print(f"the most lost in {len(lost)} kills: {max(lost):.2f} s")
    assert max(lost) <= MOST_SECONDS_BEHIND
