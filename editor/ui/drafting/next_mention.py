"""Watches the clerk change a fact, and offers the same change at each of its other mentions in turn."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from editor.case.act import Act
from editor.document.changes.change import Span
from editor.document.changes.history import Anchor
from editor.document.model import Document
from editor.drafting.rewriting.next_mention import may_be_a_correction, same_changes
from editor.ui.document_tab import DocumentTab

_PAUSE_MS = 600  # long enough to tell a finished name from a half-typed one
_SAME_FACT = 60  # the caret may move this many characters, as from a surname to its initials


def _offers(old: Document, new: Document) -> list[tuple[Span, str]]:
    act = Act(new)
    return [(act.span(start, end), text) for start, end, text in same_changes(Act(old), act)]


class NextMention(QObject):
    def __init__(self, tab: DocumentTab) -> None:
        super().__init__(tab)
        self._tab, self._editor = tab, tab.view.editor
        self._waiting: list[tuple[Anchor, str]] = []
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.look)
        self._start_anew()
        self._editor.moved.connect(self._after_moving)
        tab.ghost.replaced.connect(self._offer_next)
        tab.ghost.declined.connect(self._start_anew)

    def _start_anew(self) -> None:
        """Whatever the clerk changes from now on is compared with the text as it is."""
        block = self._editor.cursor.block()
        self._pause.stop()
        self._before, self._edits = self._tab.text.snapshot(), self._tab.text.edits
        self._line = (block.blockNumber(), block.text())
        self._edited_at: int | None = None

    def _after_moving(self) -> None:
        cursor = self._editor.cursor
        is_same_line = cursor.blockNumber() == self._line[0]
        if self._tab.text.edits != self._edits and is_same_line:
            self._edits, self._edited_at = self._tab.text.edits, cursor.position()
            self._pause.start()
        elif (
            self._edited_at is None
            or not is_same_line
            or abs(cursor.position() - self._edited_at) > _SAME_FACT
        ):
            self._start_anew()

    def look(self) -> None:
        self._pause.stop()
        if self._tab.ghost.enabled and may_be_a_correction(self._line[1], self._editor.cursor.block().text()):
            job = partial(_offers, self._before, self._tab.text.snapshot())
            self._tab.tasks.run(job, self._queue, latest="next mention", drop_if_edited=True)

    def _queue(self, offers: list[tuple[Span, str]]) -> None:
        own = [(span, text) for span, text in offers if span.story == self._editor.text.name]
        self._waiting = [(self._tab.text.draft.anchor(span), text) for span, text in own]
        if self._edited_at is not None:  # else the clerk has gone elsewhere meanwhile
            self._show_next()

    def _offer_next(self) -> None:
        self._start_anew()
        self._show_next()

    def _show_next(self) -> None:
        while self._waiting:
            anchor, text = self._waiting.pop(0)
            if anchor.is_intact:
                place = self._tab.text.cursor_for(anchor.span)
                return self._tab.ghost.offer(place.selectionStart(), place.selectionEnd(), text)
