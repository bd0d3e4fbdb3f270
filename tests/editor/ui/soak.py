"""A working day in the real window, at whatever speed the machine allows."""

import gc
import re
from itertools import count, cycle
from random import Random
from typing import NamedTuple

import psutil
from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication

from editor.document.formats import write_document
from editor.ui.background import Background
from editor.ui.drafting import Drafting
from tests.editor.ui.clerk import Clerk, act, press_on, type_into

KEYS_AN_HOUR = 200 * 60
# Keys come about this much faster than a clerk's, so the pauses before autosave and spell-check shrink alike.
_HASTE = 30
_WORD = re.compile(r"\s*\S+")


class Footprint(NamedTuple):
    megabytes: float
    python_objects: int
    qt_objects: int


class Typist(Clerk):
    """Types acts with the suggestions, with slips, undo, pasting, checks and saves. Each act has a tab of its
    own, which starts from the act before; a paragraph of each also goes into a tab that is never closed."""

    def __init__(self, window, folder):
        super().__init__(window, None)
        self.keys = self.accepted = self.acts = 0
        self._folder, self._random = folder, Random(0)
        self._notes = self.tab
        self._hasten(self.tab)
        QTimer(window, interval=200).start()  # wakes a wait whose condition came with no event
        window.tab_opened.connect(self._hasten)
        self.wait(lambda: window.worker.status.state == "ready" and window.findChild(Drafting))
        self.write("Заметки")

    def _hasten(self, tab):
        for timer in (*tab.keeper.findChildren(QTimer), *tab.proofreader.findChildren(QTimer)):
            timer.setInterval(timer.interval() // _HASTE)

    def wait(self, condition):
        QApplication.processEvents()
        while not condition():
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def pause(self, milliseconds):
        loop = QEventLoop()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()

    def rest(self):
        self.pause(20)
        self.wait(lambda: not any(each.is_busy for each in self.window.findChildren(Background)))
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def footprint(self):
        self.rest()
        gc.collect()
        megabytes = psutil.Process().memory_info().rss / 2**20
        qt_objects = len(self.window.findChildren(QObject)) + len(QApplication.allWidgets())
        return Footprint(megabytes, len(gc.get_objects()) + gc.get_freeze_count(), qt_objects)

    def key(self, name="", letter=""):
        press_on(self.view, name) if name else type_into(self.view, letter)
        self.keys += 1
        self.settle()

    def write(self, paragraph):
        at = 0
        while at < len(paragraph):
            ghost, word = self.ghost, _WORD.match(self.ghost)
            if word and paragraph.startswith(word[0], at):
                is_whole = paragraph.startswith(ghost, at)
                self.key("Tab" if is_whole else "Ctrl+Right")
                at, self.accepted = at + len(ghost if is_whole else word[0]), self.accepted + 1
            elif self._random.random() < 0.02:
                self.key(letter="ъ")
                self.key("Backspace")
            else:
                self.key(letter=paragraph[at])
                at += 1
            if self.keys % 25 == 0:
                self.pause(15)  # long enough for the spell-check
        self.key(letter="\n")

    def revise(self):
        for name in self._random.choice(
            [
                ("undo", "undo", "redo", "redo"),
                ("select_all", "bold", "undo"),
                ("select_all", "copy", "paste", "undo"),
                ("show_marks", "show_marks"),
                ("save",),
            ]
        ):
            self.command(name)
            self.pause(1)
        self.key("Ctrl+End")

    def draft(self, sample, text):
        write_document(act(*sample.split("\n")), path := self._folder / f"{self.acts}.docx")
        self.open(path)
        self.key("Ctrl+End")
        for paragraph in (paragraphs := text.split("\n")):
            self.write(paragraph)
            if self._random.random() < 0.2:
                self.revise()
        desk = self.window.findChild(Drafting).desk
        self.command("toggle_card")
        self.command("check")
        self.wait(lambda: desk.check_panel.is_current)
        for panel in (desk.check_panel, desk.card_panel):
            panel.parentWidget().hide()
        self.tab.find_bar.query.setText("суд")
        self.command("find_next")
        self.command("save")
        self.window.close_tab(self.tab)
        assert self.tab is self._notes
        self.write(paragraphs[-1][:200])
        self.acts += 1

    def hours(self, texts, keys_an_hour=KEYS_AN_HOUR):
        """The footprint after each hour, taken between two acts."""
        texts = cycle(texts)
        text = next(texts)
        for hour in count(1):
            while self.keys < hour * keys_an_hour:
                sample, text = text, next(texts)
                self.draft(sample, text)
            yield self.footprint()
