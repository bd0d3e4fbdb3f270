"""How fast the window is, beside LibreOffice.

    python -m tests.benchmarks.window ../shared [--runs 5] [--keys 900] [--only launch|typing]

It needs Xvfb, xdotool and openbox, and soffice for the comparison. Run it on a quiet machine.
"""

import argparse
import os
import re
import shutil
import statistics
import sys
import tempfile
import time
from multiprocessing import get_context
from pathlib import Path

from editor.document.formats import write_document
from ml.corpus import read_corpus
from tests.editor.ui.clerk import act, type_into
from tests.editor.ui.screen import Screen, wait_for

LAUNCH_FILES = ("mos_0036-2021.docx", "mos_0006-2022.doc")
PAGES, CHARACTERS_ON_A_PAGE = 200, 2750
KEY_INTERVAL_MS = 100  # 600 keys a minute
# The key «1» is made to type █, which is easy to find on the screen.
PRESS_BLOCK_KEY = ["xdotool", "key", "--repeat", "10000", "--repeat-delay", "20", "10"]
NO_TIP_OF_THE_DAY = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc">
<prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item></oor:items>"""


def long_act(shared):
    """Real acts one after another, and the text of one more to type into them."""
    texts = sorted((record.text for record in read_corpus(shared / "corpus" / "dev.jsonl.xz")), key=len)
    typed = texts.pop(len(texts) // 2)
    return act(*"\n".join(texts)[: PAGES * CHARACTERS_ON_A_PAGE].split("\n")), typed


def percentiles(seconds):
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    p50, p95, most = (each * 1000 for each in (cuts[49], cuts[94], max(seconds)))
    return f"p50 {p50:.1f} ms, p95 {p95:.1f} ms, max {most:.0f} ms (n={len(seconds)})"


def measure_typing(path, text):
    """Types into the real window at its start, middle and end."""
    from PySide6.QtCore import QEventLoop, Qt, QTimer
    from PySide6.QtWidgets import QApplication

    from editor.ui.application import open_window, prepare
    from editor.ui.view.page_view import PageView

    painted, paint = [], PageView.paintEvent

    def note_paint(view, event):
        paint(view, event)
        ghost = tab.ghost.text if tab else ""
        # A zero timer fires once the frame has been handed to the X server.
        QTimer.singleShot(0, lambda: painted.append((time.perf_counter(), ghost)))

    def idle(milliseconds):
        loop, timer = QEventLoop(), QTimer(timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(loop.quit)
        timer.start(milliseconds)
        loop.exec()

    PageView.paintEvent, tab = note_paint, None
    prepare(QApplication([]))
    window = open_window([path])
    tab, view = window.current_tab, window.current_tab.view
    while window.worker.status.state != "ready" or not view.pages.is_complete:
        assert window.worker.status.state != "failed", window.status.engine.text()
        idle(50)
    print(f"{view.pages.count} pages; suggestions on {window.worker.status.device}; spell-check on")
    to_paint, to_ghost, third = [], [], len(text) // 3
    for part, share in enumerate((0.01, 0.5, 1.0)):
        block = tab.text.findBlockByNumber(round((tab.text.blockCount() - 1) * share))
        view.editor.move_to(block.position() + block.length() - 1)
        view.editor.new_paragraph()
        while tab.ghost.is_waiting:
            idle(50)
        for letter in text[part * third : (part + 1) * third]:
            # Keys are due at fixed times, so time that one spends waiting for a busy window counts.
            due = time.perf_counter() + KEY_INTERVAL_MS / 1000
            idle(KEY_INTERVAL_MS)
            painted.clear()
            type_into(view, letter)
            is_new = not tab.ghost.text
            while not painted or tab.ghost.is_waiting or (tab.ghost.text and not painted[-1][1]):
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            to_paint.append(painted[0][0] - due)
            if is_new and tab.ghost.text:
                to_ghost.append(next(when for when, ghost in painted if ghost) - due)
    print("key press to paint:", percentiles(to_paint))
    print("key press to painted new ghost text:", percentiles(to_ghost))
    window.shut_down()


def shows_a_block(pixels):
    """Whether there is a solid black letter. A window that has not been painted yet is black all over."""
    black = (pixels[100:600:2, 200:1100:2] & 0xFFFFFF) == 0
    rows = black[:-4] & black[1:-3] & black[2:-2] & black[3:-1] & black[4:]
    return black.mean() < 0.05 and (rows[:, :-3] & rows[:, 1:-2] & rows[:, 2:-1] & rows[:, 3:]).any()


def launch_seconds(screen, command, path):
    """From the start of the process until a letter typed into its document is on the screen."""
    pixels = screen.pixels()
    wait_for(lambda: not screen.title() and not shows_a_block(pixels))
    with tempfile.TemporaryDirectory() as folder, screen.running(PRESS_BLOCK_KEY):
        copy = shutil.copyfile(path, Path(folder) / path.name)
        started = time.perf_counter()
        with screen.running([*command, copy]):
            wait_for(lambda: shows_a_block(pixels))
            return time.perf_counter() - started


def measure_launch(screen, paths, runs, folder):
    profile = f"-env:UserInstallation={(folder / 'libreoffice').as_uri()}"
    (folder / "libreoffice" / "user").mkdir(parents=True)
    (folder / "libreoffice" / "user" / "registrymodifications.xcu").write_text(NO_TIP_OF_THE_DAY)
    keymap = re.sub(
        r'(xkb_symbols.*")\s*}', r"\1 key <AE01> { [ U2588 ] }; }", screen.run("setxkbmap", "us", "-print")
    )
    screen.run("xkbcomp", "-", screen.display, text=keymap)
    commands = {"Pisar": [sys.executable, "-m", "editor"]}
    if shutil.which("soffice"):
        commands["LibreOffice"] = ["soffice", profile, "--norestore", "--nologo", "--nolockcheck"]
    for path in paths:
        # The programs take turns. The first round makes their profiles and warms the disk cache.
        rounds = [
            [launch_seconds(screen, command, path) for command in commands.values()] for _ in range(runs + 1)
        ]
        medians = dict(zip(commands, map(statistics.median, zip(*rounds[1:], strict=True)), strict=True))
        ratio = f"; {medians['LibreOffice'] / medians['Pisar']:.1f} times as fast" if len(medians) > 1 else ""
        print(f"launch, {path.name}:", ", ".join(f"{name} {s:.2f} s" for name, s in medians.items()) + ratio)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("shared", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--keys", type=int, default=900)
    parser.add_argument("--only", choices=("launch", "typing"))
    arguments = parser.parse_args()
    document, typed = long_act(arguments.shared)
    with tempfile.TemporaryDirectory() as name, Screen() as screen:
        # With compiled modules, as after `pip install`.
        screen.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        screen.environment |= {"PISAR_HOME": name, "PYTHONPYCACHEPREFIX": str(Path(name) / "compiled")}
        write_document(document, long_path := Path(name) / "200-pages.docx")
        if arguments.only != "typing":
            paths = [arguments.shared / "files" / "acts" / each for each in LAUNCH_FILES]
            measure_launch(screen, [*paths, long_path], arguments.runs, Path(name))
        if arguments.only != "launch":
            # In a process of its own, because Qt cannot outlive its X server.
            os.environ.update(
                DISPLAY=screen.display, QT_QPA_PLATFORM="xcb", PISAR_HOME=str(Path(name) / "typing")
            )
            typist = get_context("spawn").Process(
                target=measure_typing, args=(long_path, typed[: arguments.keys])
            )
            typist.start()
            typist.join()


if __name__ == "__main__":
    main()
