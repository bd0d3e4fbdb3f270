"""Drives a window as a clerk does: with keys, the mouse and the menus."""

import threading
from types import SimpleNamespace

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QDialog, QDockWidget, QPushButton, QWidget

from editor.document.court import COURT_PARAGRAPH, new_document
from editor.document.file import DocumentFile
from editor.document.model import Paragraph, Run
from editor.ui.documents import OPENING
from editor.ui.tasks import running_tasks

PATIENCE_MS = 60_000
_KEYS = {"\n": Qt.Key.Key_Return, "\t": Qt.Key.Key_Tab}


def act(*blocks):
    """A document in the court's formatting; a string stands for a paragraph."""
    document = new_document()
    document.blocks = [
        Paragraph([Run(b)] if b else [], COURT_PARAGRAPH) if isinstance(b, str) else b for b in blocks
    ]
    return document


def type_into(widget, text):
    for letter in text:
        key = _KEYS.get(letter, ord(letter.upper()[0]))
        QApplication.sendEvent(
            widget, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, letter)
        )


def press_on(widget, combination):
    keys = QKeySequence(combination)[0]
    QTest.keyClick(widget, keys.key(), keys.keyboardModifiers())


class ScriptedCompleter:
    """For faults that need a slow or failing engine. It answers only while `gate` is open."""

    device, notice = "cpu", None

    def __init__(self, answer=lambda before: None):
        self.answer, self.settings, self.asked, self.prefetched = answer, None, [], []
        self.gate = threading.Event()
        self.gate.set()

    def suggest(self, before, after="", facts=(), papers=()):
        self.asked.append(
            SimpleNamespace(
                before=before, after=after, facts=facts, papers=papers, thread=threading.get_ident()
            )
        )
        assert self.gate.wait(60)
        text = self.answer(before)
        return SimpleNamespace(text=text) if text else None

    def alternatives(self, before, after="", facts=(), papers=()):
        return [SimpleNamespace(text=text) for text in (self.answer(before), " второе", " третье")]

    def prefetch(self, before, after="", facts=(), papers=()):
        self.prefetched.append(before)


class Clerk:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot

    tab = property(lambda self: self.window.current_tab)
    view = property(lambda self: self.tab.view)
    editor = property(lambda self: self.view.editor)
    document = property(lambda self: self.tab.text.snapshot())
    text = property(lambda self: self.document.text())
    ghost = property(lambda self: self.tab.ghost.text)
    selection = property(lambda self: self.editor.cursor.selectedText())

    def show(self, *blocks):
        return self.window.add_tab(act(*blocks), DocumentFile())

    def open(self, path):
        self.window.documents.open(path)
        self.window.tasks.finish(OPENING)

    def export_pdf(self, path):
        self.tab.tasks.start(self.window.documents.export_pdf(self.tab, path)).finish()

    def finish(self):
        """Waits for all the background work."""
        while tasks := [task for task in running_tasks() if task.is_awaiting]:
            tasks[0].finish()
            if tasks[0].is_running:  # it waits for the task whose dialog is open
                return

    def _finish_commands(self):
        for task in running_tasks():
            if task.title or task.queue.startswith("closing"):
                task.finish()

    def type(self, text):
        type_into(QApplication.focusWidget(), text)

    def press(self, *combinations, finish=True):
        """With `finish`, waits after each for any work that would show its progress."""
        for each in combinations:
            press_on(QApplication.focusWidget(), each)
            if finish:
                self._finish_commands()

    def select(self, words):
        start = self.tab.text.toRawText().index(words)
        self.editor.set_cursor(self.tab.text.between(start, start + len(words)))

    def point_of(self, position):
        return self.view.caret_rect(position).center()

    def click(self, position):
        QTest.mouseClick(self.view.viewport(), Qt.MouseButton.LeftButton, pos=self.point_of(position))

    def drag(self, widget, start, end):
        QTest.mousePress(widget, Qt.MouseButton.LeftButton, pos=start)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=end)

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def settle(self):
        """Waits for the answer to the last request, and returns the ghost text."""
        self.wait(lambda: not self.tab.ghost.is_waiting)
        return self.ghost

    def save(self, path=None):
        self.tab.saver.save(path) if path else self.press("Ctrl+S")
        self.wait(lambda: not self.tab.saver.is_saving)

    def panel_content(self, kind):
        """By the name of its class: importing that here would spare the window the work."""
        found = (dock.widget() for dock in self.window.findChildren(QDockWidget))
        return next((each for each in found if type(each).__name__ == kind), None)

    def settings_page(self, title):
        self.window.open_settings(title)
        self.finish()
        return self.window.findChild(QDialog, "settings").page

    def drop(self, widget, *paths):
        data, point = QMimeData(), QPointF(widget.rect().center())
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        for event in (QDragEnterEvent(point, *rest), QDropEvent(point, *rest)):
            QApplication.sendEvent(widget, event)

    def press_button(self, widget, title):
        def found():
            buttons = widget.findChildren(QPushButton)
            return [
                each for each in buttons if title in (each.text(), each.accessibleName()) and each.isVisible()
            ]

        self.wait(found)
        found()[0].click()

    def command(self, name, in_dialog=None, **fields):
        """Runs a menu's command. If it opens a dialog, fills the fields in, or hands it to `in_dialog`."""

        def fill(dialog):
            for field, value in fields.items():
                widget = dialog.findChild(QWidget, field)
                if isinstance(widget, QComboBox):
                    widget.setCurrentIndex(widget.findData(value))
                else:
                    widget.setChecked(value) if isinstance(widget, QCheckBox) else widget.setValue(value)
            if in_dialog:
                in_dialog(dialog)
            if dialog.isVisible():
                dialog.accept()

        action = self.window.menus.commands.actions[name]
        self.with_dialog(action.trigger, fill) if fields or in_dialog else action.trigger()
        self._finish_commands()

    def with_dialog(self, opens, handle):
        visited, handled = [], []

        def visit():
            dialog = QApplication.activeModalWidget()
            if dialog is None and running_tasks():  # the command is still at work
                return QTimer.singleShot(1, visit)
            visited.append(True)
            try:
                handle(dialog)
                handled.append(True)
            finally:
                if dialog is not None and dialog.isVisible():
                    dialog.reject()

        QTimer.singleShot(0, visit)
        opens()
        self.wait(lambda: visited)
        self._finish_commands()
        assert handled, "no dialog was opened"
        if self.window.isVisible():
            self.window.activateWindow()
            self.wait(self.window.isActiveWindow)
