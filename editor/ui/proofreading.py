"""Red underlines. Words are looked up on a thread of their own, once typing pauses."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import shiboken6
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QColor, QTextCursor

from editor.spelling.user_words import UserWords
from editor.spelling.words import checked_words
from editor.ui.background import Background
from editor.ui.pages.paragraph import SetParagraph
from editor.ui.text.offsets import qt_span
from editor.ui.view.decorations import Marker
from editor.ui.view.page_view import PageView

if TYPE_CHECKING:
    from editor.spelling.names import Names
    from editor.spelling.speller import Speller

T = TypeVar("T")
_PAUSE_MS = 350
_COLOUR = QColor("#e5343a")


class SpellingService(QObject):
    """One speller for all documents, opened on first use."""

    dictionary_changed = Signal()
    failed = Signal(object)  # Refusal

    def __init__(self, home: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.user_words = UserWords(home)
        self.background = Background(self)
        self._home = home
        self._speller: Speller | None = None

    def run(self, job: Callable[[Speller], T], done: Callable[[T], object]) -> None:
        self.background.run(lambda: job(self._open()), done, self.failed.emit)

    def _open(self) -> Speller:
        from editor.spelling.speller import Speller

        self._speller = self._speller or Speller(self._home)
        return self._speller

    def change_words(self, add: frozenset[str] = frozenset(), remove: frozenset[str] = frozenset()) -> None:
        def change(speller: Speller) -> None:
            self.user_words.change(add, remove)
            speller.reload_user_words()

        self.run(change, lambda _: self.dictionary_changed.emit())


class Proofreader(QObject):
    """Checks what one view shows."""

    def __init__(
        self, view: PageView, service: SpellingService, facts: Callable[[], tuple[str, ...]] = tuple
    ) -> None:
        super().__init__(view)
        self.wrong: set[str] = set()
        self._view, self._service, self._facts = view, service, facts
        self._ignored: set[str] = set()
        self._typing_at = -1
        self._enabled = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._check_visible)
        for signal in (
            view.text.blocks_changed,
            view.scrolled,
            view.zoom_changed,
            service.dictionary_changed,
        ):
            signal.connect(self._check_soon)
        view.editor.typed.connect(self._note_typing)

    @cached_property
    def _names(self) -> Names:
        from editor.spelling.names import Names  # on the speller's thread: its patterns are slow to compile

        return Names()

    def set_enabled(self, enabled: bool) -> None:
        if enabled != self._enabled:
            self._enabled = enabled
            self._view.markers.pop("spelling", None)
            if enabled:
                self._view.markers["spelling"] = Marker(self._spans, _COLOUR, wavy=True)
            self._check_soon()
            self._view.viewport().update()

    def ignore(self, word: str) -> None:
        self._ignored.add(word)
        self.wrong.discard(word)
        self._view.viewport().update()

    def wrong_word_at(self, position: int) -> QTextCursor | None:
        block = self._view.text.findBlock(position)
        for start, end in self._wrong_spans(block.text()):
            if start <= position - block.position() <= end:
                return self._view.text.between(block.position() + start, block.position() + end)
        return None

    def find_next(self, found: Callable[[QTextCursor | None], object]) -> None:
        """Checks the whole text, and reports the first wrong word after the caret, going round at the end."""

        def first_after_caret(wrong_paragraphs: set[str]) -> object:
            text, caret = self._view.text, self._view.editor.cursor.selectionEnd()
            here, count = text.findBlock(caret).blockNumber(), text.blockCount()
            # The caret's own paragraph comes twice: what follows the caret, and last of all what precedes it.
            for step in range(count + 1):
                number = (here + step) % count
                if text.contents[number].text in wrong_paragraphs:
                    block = text.findBlockByNumber(number)
                    for start, end in self._wrong_spans(block.text()):
                        if step or block.position() + start >= caret:
                            return found(text.between(block.position() + start, block.position() + end))
            return found(None)

        self._check([content.text for content in self._view.text.contents.all()], first_after_caret)

    def _note_typing(self) -> None:
        self._typing_at = self._view.editor.cursor.position()

    def _check_soon(self) -> None:
        if self._enabled:
            self._pause.start()

    def _check_visible(self) -> None:
        view = self._view
        if not view.catch_up():
            return self._check_soon()
        pages = filter(None, map(view.pages.get, view.visible_pages()))
        self._check(list({line.text.paragraph.content.text for page in pages for line, _ in page.lines()}))

    def _check(self, paragraphs: list[str], then: Callable[[set[str]], object] | None = None) -> None:
        whole, facts = [content.text for content in self._view.text.contents.all()], self._facts()

        def job(speller: Speller) -> tuple[set[str], set[str], set[str]]:
            words = {each: {word for _, word in checked_words(each)} for each in paragraphs}
            seen = set[str]().union(*words.values())
            found = speller.misspelled(paragraphs, self._names.stems(whole, facts))
            return seen, found, {each for each in words if not found.isdisjoint(words[each])}

        def done(result: tuple[set[str], set[str], set[str]]) -> None:
            seen, found, wrong_paragraphs = result
            if not shiboken6.isValid(self):  # the document was closed meanwhile
                return
            if (wrong := (self.wrong - seen) | (found - self._ignored)) != self.wrong:
                self.wrong = wrong
                self._view.viewport().update()
            if then:
                then(wrong_paragraphs)

        self._service.run(job, done)

    def _wrong_spans(self, text: str) -> list[tuple[int, int]]:
        if not self.wrong:
            return []
        return [qt_span(text, at, at + len(word)) for at, word in checked_words(text) if word in self.wrong]

    def _spans(self, paragraph: SetParagraph) -> list[tuple[int, int]]:
        """The word being typed is not wrong yet."""
        caret = self._view.editor.cursor.position()
        unfinished = caret - paragraph.block.position() if caret == self._typing_at else -1
        return [span for span in self._wrong_spans(paragraph.block.text()) if span[1] != unfinished]
