"""A private X server with a window manager, for driving the real program from outside."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np

TOOLS = ("Xvfb", "openbox", "xdotool", "setxkbmap", "xkbcomp", "xprop")


def missing_tools():
    return [tool for tool in TOOLS if not shutil.which(tool)]


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.01)
    return result


class Screen(ExitStack):
    def __init__(self, width=1280, height=960):
        super().__init__()
        self.width, self.height = width, height

    def __enter__(self):
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.environment = dict(os.environ)
        options = [
            "-displayfd",
            "1",
            "-screen",
            "0",
            f"{self.width}x{self.height}x24",
            "-wr",
            "-noreset",
            "-fbdir",
            self._folder,
        ]
        server = self.enter_context(
            subprocess.Popen(["Xvfb", *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        )
        self.callback(server.terminate)
        self.display = f":{int(server.stdout.readline())}"
        self.environment |= {"DISPLAY": self.display, "QT_QPA_PLATFORM": "xcb", "LC_ALL": "C.UTF-8"}
        self.enter_context(self.running(["openbox"]))
        wait_for(lambda: "window id" in self.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"))
        return self

    def run(self, *command, text=None):
        done = subprocess.run(
            command, env=self.environment, input=text, capture_output=True, encoding="utf-8"
        )
        return done.stdout.strip()

    @contextmanager
    def running(self, command):
        """The process and its children are killed at the end."""
        process = subprocess.Popen(
            command, env=self.environment, start_new_session=True, stderr=subprocess.DEVNULL
        )
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def title(self):
        return self.run("xdotool", "getactivewindow", "getwindowname")

    def pixels(self):
        path = self._folder / "Xvfb_screen0"
        return np.memmap(
            path,
            "<u4",
            "r",
            offset=path.stat().st_size - self.width * self.height * 4,
            shape=(self.height, self.width),
        )
