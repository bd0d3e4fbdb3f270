"""A window to take pictures of, and the writing of them."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtTest import QTest

from editor.ui.application import open_window, prepare
from tests.editor.ui.clerk import Clerk

SCALE = 1.5
COUNTED_MS = 600  # the word count and the spelling come after a pause


class _Patience:
    """What a `Clerk` needs of pytest-qt."""

    def waitUntil(self, condition, timeout):
        deadline = time.monotonic() + timeout / 1000
        while not condition():
            assert time.monotonic() < deadline, "timed out"
            QTest.qWait(5)


@contextmanager
def first_launch(application):
    with tempfile.TemporaryDirectory() as home:
        os.environ["PISAR_HOME"] = home
        Path(home, "settings.json").write_text('{"theme": "light"}')
        prepare(application)
        application.setCursorFlashTime(0)
        clerk = Clerk(window := open_window([]), _Patience())
        window.activateWindow()
        clerk.wait(lambda: window.worker.status.state == "ready")
        clerk.finish()
        try:
            yield clerk
        finally:
            window.hide()
            window.shut_down()


def compress(frames, target, *options):
    """Writes pairs of a picture and its time in milliseconds as one file with a palette."""
    with tempfile.TemporaryDirectory() as folder:
        command = [shutil.which("magick") or "convert"]
        for number, (picture, milliseconds) in enumerate(frames):
            picture.save(path := f"{folder}/{number}.bmp")
            command += ["-delay", str(milliseconds // 10), path]
        target.parent.mkdir(exist_ok=True)
        subprocess.run([*command, "-strip", "+dither", *options, target], check=True)
    print(f"{target.name}: {target.stat().st_size // 1000} kB")
