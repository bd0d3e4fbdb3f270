"""Cuts the text into pages. Only the pages asked for are made, so an edit costs the same in any length."""

import sys
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from editor.document.model import Footnote
from editor.ui.pages.pieces import Line, Piece, gap_between
from editor.ui.pages.stories import Stories
from editor.ui.pages.typesetter import Typesetter, UnfinishedError
from editor.ui.text.formats import UNIT
from editor.ui.text.rich_text import RichText

NOTE_RULE_SPACE = 12 * UNIT
_PAGE_EFFORT = 500


class Start(NamedTuple):
    """A line of the body, where a page may begin."""

    block: int  # the first of its paragraph or table
    line: int


class NotePart(NamedTuple):
    """The lines of a footnote that are on one page."""

    number: int
    note: Footnote
    part: "Slice"


@dataclass(slots=True)
class Slice:
    """The lines `first` up to `end` of a piece, moved down by `shift` to their place on a page."""

    piece: Piece
    first: int
    end: int
    shift: float
    is_repeat: bool = False

    @property
    def lines(self) -> list[Line]:
        return self.piece.lines[self.first : self.end]

    @property
    def top(self) -> float:
        return self.piece.lines[self.first].cut if self.first else 0.0

    @property
    def bottom(self) -> float:
        return (
            self.piece.height if self.end == len(self.piece.lines) else max(line.reach for line in self.lines)
        )


@dataclass(slots=True)
class Page:
    """Its y is from the top of the sheet, and its x from the left margin."""

    slices: list[Slice] = field(default_factory=list)
    notes: list[NotePart] = field(default_factory=list)
    unfinished_notes: list[NotePart] = field(default_factory=list)
    next_start: Start | None = None

    def lines(self) -> Iterator[tuple[Line, float]]:
        """Each line that the caret can be on, with its top."""
        for part in self.slices:
            if not part.is_repeat:
                for line in part.lines:
                    yield line, line.top + part.shift


class Pages(QObject):
    """They keep their text alive until Qt deletes it, so it needs a parent or `shiboken6.delete`."""

    changed = Signal()

    def __init__(self, text: RichText) -> None:
        super().__init__(text)
        self.text = text
        self.typesetter = Typesetter(text)
        self.stories = Stories(self.typesetter.furniture)
        self._pages: list[Page] = []
        self._last_count = 1
        self.typesetter.outdated.connect(self._drop_from)
        text.destroyed.connect(partial(_release, self._pages, self.typesetter))

    @property
    def is_complete(self) -> bool:
        return (
            bool(self._pages) and self._pages[-1].next_start is None and not self._pages[-1].unfinished_notes
        )

    @property
    def count(self) -> int:
        """Exact once `is_complete`; until then, what it was before the last edit."""
        return len(self._pages) if self.is_complete else max(self._last_count, len(self._pages) + 1)

    def get(self, index: int) -> Page | None:
        while index >= len(self._pages) and not self.is_complete:
            self.add_page()
        return self._pages[index] if 0 <= index < len(self._pages) else None

    def finish(self) -> int:
        while not self.is_complete:
            self.add_page()
        return self.count

    def has_page(self, index: int) -> bool:
        """Whether `get` has nothing to make."""
        return index < len(self._pages) or self.is_complete

    def has_block(self, block: int) -> bool:
        """Whether the pages made so far hold all of the block, and of the table that it is in."""
        return self.is_complete or self._first_ending_after(Start(block, sys.maxsize)) < len(self._pages)

    def indices_from(self, block: int) -> Iterator[int]:
        """The pages from the first that can hold a line of the block."""
        table = self.text.outline.table_around(block)
        start = Start(table.first if table else block, 0)
        while not self.is_complete and self._first_ending_after(start) == len(self._pages):
            self.add_page()
        index = self._first_ending_after(start)
        while self.get(index) is not None:
            yield index
            index += 1

    def _first_ending_after(self, start: Start) -> int:
        return bisect_left(
            self._pages, True, key=lambda page: page.next_start is None or page.next_start > start
        )

    def _drop_from(self, block: int) -> None:
        self._last_count = self.count if self._pages else self._last_count
        if self.stories.furniture is not self.typesetter.furniture:
            self.stories = Stories(self.typesetter.furniture)
        # The page before goes too: a shorter paragraph may now fit on it.
        del self._pages[max(0, self._first_ending_after(Start(block, 0)) - 1) :]
        self.changed.emit()

    def work(self) -> int:
        """Makes the next page, or sets a part of a large table that it needs. Returns the effort, in letters."""
        before = self.typesetter.effort
        with suppress(UnfinishedError):
            self.add_page(gradually=True)
        return self.typesetter.effort - before + _PAGE_EFFORT

    def add_page(self, gradually: bool = False) -> None:
        index, setup = len(self._pages), self.stories.furniture.page
        header = self.stories.margin("header", min(index, 1), 1).piece.height
        footer = self.stories.margin("footer", min(index, 1), 1).piece.height
        top = max(setup.top * UNIT, setup.header_distance * UNIT + header if header else 0)
        bottom = setup.height * UNIT - max(
            setup.bottom * UNIT, setup.footer_distance * UNIT + footer if footer else 0
        )
        previous = self._pages[-1] if self._pages else Page(next_start=Start(0, 0))
        page = Page()
        notes = list(previous.unfinished_notes)
        if previous.next_start is not None:
            above_notes = bottom - _notes_height(notes, bottom - top)
            self._fill(page, previous.next_start, top, above_notes, bool(notes), gradually)
        notes += [note for line, _ in page.lines() for note in self._notes_of(line)]
        used = max((part.bottom + part.shift for part in page.slices), default=top)
        _place_notes(page, notes, used, bottom)
        self._pages.append(page)

    def _notes_of(self, line: Line) -> list[NotePart]:
        pieces = [(number, note, self.stories.note(number, note).piece) for number, note in line.notes]
        return [
            NotePart(number, note, Slice(piece, 0, len(piece.lines), 0.0)) for number, note, piece in pieces
        ]

    def _fill(
        self, page: Page, start: Start, top: float, bottom: float, has_notes: bool, gradually: bool
    ) -> None:
        y, previous, height = top, None, bottom - top
        last_break: tuple[int, Start] | None = None  # how many slices stay, and where the next page starts
        for part in self.text.outline.parts(start.block):
            block, piece = (
                part if isinstance(part, int) else part.first,
                self.typesetter.piece(part, gradually),
            )
            first = start.line if previous is None else 0
            if previous is not None and piece.starts_page and y > top:
                page.next_start = Start(block, 0)
                return
            if previous is not None:
                y += gap_between(previous, piece)
            elif first == 0 and (block == 0 or piece.starts_page):
                y += piece.space_before
            elif 0 < piece.header_lines <= first and piece.lines[piece.header_lines].cut < height / 2:
                page.slices.append(Slice(piece, 0, piece.header_lines, y, is_repeat=True))
                y += piece.lines[piece.header_lines].cut
            placed = Slice(piece, first, len(piece.lines), 0.0)
            placed.shift = y - placed.top
            page.slices.append(placed)
            for index in range(first, len(piece.lines)):
                line = piece.lines[index]
                if line.notes:
                    bottom -= _notes_height(self._notes_of(line), height) - NOTE_RULE_SPACE * has_notes
                    has_notes = True
                if previous is None and index == first:
                    continue  # a page takes at least one line, however tall
                if line.may_start_page and not (index == 0 and previous and previous.keep_with_next):
                    last_break = (len(page.slices), Start(block, index))
                if line.reach + placed.shift > bottom + 0.5 and piece.height:
                    _cut(page, *last_break or (len(page.slices), Start(block, index)))
                    return
            y, previous = placed.shift + piece.height, piece


def _release(pages: list[Page], typesetter: Typesetter, *_: object) -> None:
    """Left to the collector, the lines of a few closed documents would all be freed in one long pause."""
    pages.clear()
    typesetter.release()


def _cut(page: Page, slices: int, next_start: Start) -> None:
    del page.slices[slices:]
    page.slices[-1].end = next_start.line
    if next_start.line == 0:
        page.slices.pop()
    page.next_start = next_start


def _notes_height(notes: list[NotePart], page_height: float) -> float:
    """The room to keep. A note longer than half a page runs on to the next."""
    height = sum(note.part.bottom - note.part.top for note in notes)
    return NOTE_RULE_SPACE + min(height, page_height / 2) if notes else 0.0


def _place_notes(page: Page, notes: list[NotePart], text_bottom: float, bottom: float) -> None:
    y = max(text_bottom + NOTE_RULE_SPACE, bottom - sum(note.part.bottom - note.part.top for note in notes))
    for note in notes:
        piece, first = note.part.piece, note.part.first
        shift, end = y - note.part.top, first + (not page.notes)
        while (
            not page.unfinished_notes
            and end < len(piece.lines)
            and piece.lines[end].reach + shift <= bottom + 0.5
        ):
            end += 1
        if end > first:
            page.notes.append(note._replace(part=Slice(piece, first, end, shift)))
        if end < len(piece.lines):
            page.unfinished_notes.append(note._replace(part=Slice(piece, end, len(piece.lines), 0.0)))
        y = shift + piece.height
