"""Grey text at the caret: when to ask for it, and what keys do to it."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from editor.ui.suggestions.spare_space import SpareSpace
from editor.ui.suggestions.worker import CompletionWorker, Request
from editor.ui.text.offsets import qt_length
from editor.ui.view.keyboard import typed_text
from editor.ui.view.page_view import PageView

Key, Modifier = Qt.Key, Qt.KeyboardModifier
_WORD = re.compile(r"\s*\S+|\s+")
_MODIFIER_KEYS = {
    Key.Key_Shift,
    Key.Key_Control,
    Key.Key_Alt,
    Key.Key_AltGr,
    Key.Key_Meta,
    Key.Key_CapsLock,
    Key.Key_Mode_switch,
    Key.Key_unknown,
    0,
}
_PREFETCH_AFTER_MS = 120


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


class GhostText(QObject):
    """Only typing asks for a suggestion. Any other change of the text or the caret hides it."""

    changed = Signal(str)
    accepted = Signal(str)  # what one key has inserted
    replaced = Signal()  # Tab has applied what `offer` showed
    declined = Signal()  # Esc has dropped it

    def __init__(
        self, view: PageView, worker: CompletionWorker, facts: Callable[[], tuple[str, ...]] = tuple
    ) -> None:
        super().__init__(view)
        self.text = ""
        self.enabled = True
        self.papers: Callable[[], tuple[str, ...]] = tuple  # the texts of the case's papers
        self.replacement: Replacement | None = None
        self.space = SpareSpace(view.editor)
        self._view, self._editor, self._worker, self._facts = view, view.editor, worker, facts
        self._request: Request | None = None  # the only one whose answer is wanted
        self._choices: list[str] = []
        self._consumed = ""  # the ghost text that the key being handled may continue
        # A zero timer lets the typed letter be painted before the completer competes for the interpreter.
        self._ask_soon = QTimer(self, singleShot=True, interval=0)
        self._ask_soon.timeout.connect(lambda: self._ask("suggest"))
        self._prefetch_soon = QTimer(self, singleShot=True, interval=_PREFETCH_AFTER_MS)
        self._prefetch_soon.timeout.connect(self._prefetch)
        view.key_filters.append(self._take_key)
        view.interrupted.connect(self.dismiss)
        view.text.blocks_changed.connect(self.dismiss)
        self._editor.moved.connect(self._after_moving)
        self._editor.typed.connect(self._after_typing)
        worker.answered.connect(self._receive)

    @property
    def is_waiting(self) -> bool:
        return self._request is not None or self._ask_soon.isActive()

    def dismiss(self) -> None:
        self._ask_soon.stop()
        self._prefetch_soon.stop()
        if self._request is not None:
            self._request = None
            self._worker.ask(None)
        self._choices = []
        self._show("")
        if self.replacement:
            self.replacement = None
            self._view.show_replacement(0, 0, "")

    def offer(self, start: int, end: int, text: str) -> None:
        """Strikes a span through and shows `text` after it in grey, in place of any suggestion. Tab applies it."""
        self.dismiss()
        self.replacement = Replacement(start, end, text)
        self._view.show_replacement(start, end, text, reveal=True)

    def accept(self, word_only: bool = False) -> None:
        if match := _WORD.match(self.text):
            taken = match[0] if word_only else self.text
            rest = self.text[len(taken) :]
            self.dismiss()
            self.space.before_accepting(taken)
            if words := taken.removesuffix(" "):
                self._editor.insert_text(words)
            if words != taken:
                self.space.insert(join=bool(words))
            self.accepted.emit(taken)
            self._continue_with(rest)

    def show_next(self, step: int = 1) -> None:
        """Cycles through the other continuations. With none showing, asks for them."""
        if self.text in self._choices:
            self._show(self._choices[(self._choices.index(self.text) + step) % len(self._choices)])
        else:
            self._ask("alternatives")

    def _take_key(self, event: QKeyEvent) -> bool:
        key, held = event.key(), event.modifiers() & ~(Modifier.KeypadModifier | Modifier.GroupSwitchModifier)
        if key in _MODIFIER_KEYS and not typed_text(event):
            return False
        ghost, replacement, letters = self.text, self.replacement, typed_text(event)
        is_tab = (key, held) == (Key.Key_Tab, Modifier.NoModifier)
        if replacement and is_tab:
            self._apply(replacement)
        elif ghost and (is_tab or (key, held) == (Key.Key_Right, Modifier.ControlModifier)):
            self.accept(word_only=not is_tab)
        elif not self.space.absorbs(letters):
            self.dismiss()
            self._consumed = ghost if letters and not self.space.before_typing(letters) else ""
            if replacement and key == Key.Key_Escape:
                self.declined.emit()
            return bool(ghost or replacement) and key == Key.Key_Escape
        return True

    def _apply(self, replacement: Replacement) -> None:
        self.dismiss()
        span = self._editor.text.between(replacement.start, replacement.end)
        with self._editor.editing():
            self._editor.text.replace(span, replacement.text)
        self._editor.move_to(replacement.start + qt_length(replacement.text))
        self.accepted.emit(replacement.text)
        self.replaced.emit()

    def _after_moving(self) -> None:
        self.dismiss()
        self.space.after_moving()

    def _after_typing(self, letters: str) -> None:
        ghost, self._consumed = self._consumed, ""
        # The key itself, or what auto-replacement has made of it.
        shown = self._editor.text.characterAt(self._editor.cursor.position() - 1)
        matches = bool(letters) and ghost.startswith((letters, shown))
        self.space.after_typing()
        self._continue_with(ghost[len(letters) :] if matches else "")

    def _continue_with(self, rest: str) -> None:
        if rest.strip():
            self._show(rest)
        else:
            self._ask_soon.start()

    def _ask(self, kind: Literal["suggest", "alternatives"]) -> None:
        is_busy = self.replacement or self._view.composition or self._editor.cursor.hasSelection()
        if self.enabled and not is_busy:
            before, after = self._editor.text.around(self._editor.cursor.position())
            self._prefetch_soon.stop()
            self._request = Request(kind, before, after, self._facts(), self.papers())
            self._worker.ask(self._request)

    def _prefetch(self) -> None:
        before, after = self._editor.text.around(self._editor.cursor.position())
        self._worker.ask(Request("prefetch", before + self.text, after, self._facts(), self.papers()))

    def _receive(self, request: Request, texts: list[str]) -> None:
        if request is not self._request:
            return
        self._request = None
        if not self._view.catch_up():  # Tab must not take words that have not been shown
            return
        if request.kind == "alternatives":
            self._choices = list(dict.fromkeys(filter(None, [self.text, *texts])))
            texts = [text for text in self._choices if text != self.text]
        if texts:
            self._show(texts[0])

    def _show(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self._view.show_overlay(text, is_ghost=True)
            self.changed.emit(text)
        if text:
            self._prefetch_soon.start()
