"""The one routine that changes text: it reads blocks from left to right, and keeps, drops or adds."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from editor.document.changes.change import NOTHING, Place, Shift
from editor.document.changes.paragraphs import size, unrevised
from editor.document.changes.tracking import Tracker, restyled, tracked_block, tracked_end, tracked_inline
from editor.document.model import (
    Block,
    Inline,
    Mark,
    Paragraph,
    Run,
    Section,
    Table,
    Within,
    Wrapper,
    is_deleted,
    paragraphs_in,
)
from editor.document.stories import with_inlines
from editor.document.styles import CharStyle

Token = Inline | Paragraph | Table  # a paragraph stands for its own end, after its inlines
_CLOSING = ("end", "reference")
_RANGES = ("bookmark", "comment", "move")


def extent(token: Token) -> Place:
    if isinstance(token, Paragraph):
        return Place(1, 0)
    if isinstance(token, Table):
        return Place(sum(1 for _ in paragraphs_in([token])), 0)
    return Place(0, size(token))


def tokens_of(blocks: Sequence[Block]) -> list[Token]:
    tokens: list[Token] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            tokens += block.inlines
        tokens.append(block)
    return tokens


class Rewrite:
    """Works on blocks that stand side by side, the first of which starts with paragraph number `first`."""

    def __init__(
        self,
        story: str,
        blocks: Sequence[Block],
        first: int,
        shifts: list[Shift],
        tracker: Tracker | None = None,
    ) -> None:
        self.ahead = deque(tokens_of(blocks))
        self.read = self.written = Place(first, 0)  # in the old text and in the new
        self.dropped_sections: list[Section] = []
        self._story, self._shifts, self._tracker = story, shifts, tracker
        self._blocks: list[Block] = []
        self._inlines: list[Inline] = []
        self._head: Paragraph | None = None  # lost its end, and gives its look to the joined paragraph
        self._junction = 0
        self._closed_shifts = len(shifts)  # neighbouring replacements stay apart, as their anchors must

    def take(self, place: Place) -> list[Token]:
        """What lies before a place. Marks that stand exactly there are left ahead."""
        taken = []
        while self.read < place:
            taken.append(self.next_token((place,))[1])
        return taken

    def next_token(self, cuts: Sequence[Place]) -> tuple[Place, Token]:
        """The next token and its place. A run is cut at the first of the places that lies inside it."""
        start, token = self.read, self.ahead.popleft()
        if isinstance(token, Run):
            for paragraph, offset in cuts:
                if paragraph == start.paragraph and 0 < (room := offset - start.offset) < len(token.text):
                    self.ahead.appendleft(Run(token.text[room:], token.style, token.within))
                    token = Run(token.text[:room], token.style, token.within)
                    break
        self.read = start.after(extent(token))
        return start, token

    def keep_to(self, place: Place) -> None:
        for token in self.take(place):
            self.keep(token)

    def keep_marks(self, only_closing: bool = False) -> None:
        while isinstance(mark := self.ahead[0], Mark) and (mark.edge in _CLOSING or not only_closing):
            self.keep(self.ahead.popleft())

    def keep_through_last(self, kind: str) -> None:
        """Of the marks that stand here, keeps all up to the last of this kind."""
        marks = takewhile(lambda token: isinstance(token, Mark), self.ahead)
        for _ in range(max((at for at, each in enumerate(marks, 1) if each.kind == kind), default=0)):  # type: ignore[union-attr]
            self.keep(self.ahead.popleft())

    def wrappers(self, continues: bool = False) -> Within:
        """What is put here stands inside a link or a control when both sides do, so as not to cut it in two."""
        before, after = self._inlines[-1] if self._inlines else None, self.ahead[0]
        beyond = () if isinstance(after, (Paragraph, Table)) else after.within
        return tuple(
            each for each in _wrappers(before.within if before else ()) if continues or each in beyond
        )

    def put_marks(self, marks: Sequence[Mark]) -> None:
        within = self.wrappers()
        for mark in marks:
            self.keep(replace(mark, within=within))

    def keep(self, token: Token) -> None:
        self.written = self.written.after(extent(token))
        if isinstance(token, Paragraph):
            self._end_paragraph(token)
        elif isinstance(token, Table):
            self._blocks.append(token)
        elif isinstance(token, Run) and self._inlines and continues_run(last := self._inlines[-1], token):
            self._inlines[-1] = Run(last.text + token.text, token.style, token.within)  # type: ignore[union-attr]
        else:
            self._inlines.append(token)

    def drop(self, token: Token) -> None:
        self._shift(extent(token), NOTHING)
        if isinstance(token, Paragraph):
            if token.section:
                self.dropped_sections.append(token.section)
            if self._head is None and self.has_content:
                self._head = token
            else:
                self._inlines[self._junction : self._junction] = _brought_inside(token.before)
            self._inlines += _brought_inside(token.after)
            self._junction = len(self._inlines)

    def add(self, token: Token) -> None:
        self._shift(NOTHING, extent(token))
        self.keep(token)

    @property
    def has_content(self) -> bool:
        """Whether the paragraph being written has any."""
        return self.written.offset > 0

    def finish(self) -> list[Block]:
        while self.ahead:
            self.keep(self.ahead.popleft())
        if self._inlines:  # marks alone, which were left when a last paragraph went
            for index in reversed(range(len(self._blocks))):
                if isinstance(last := self._blocks[index], Paragraph):
                    self._blocks[index] = replace(last, inlines=last.inlines + self._inlines)
                    break
        return self._blocks

    def replace(
        self,
        start: Place,
        end: Place,
        content: str | Sequence[Block],
        style: CharStyle | None = None,
        *,
        only_text: bool = False,
        continues: bool = False,
        bookmark: str = "",
    ) -> None:
        """New text takes the place and the formatting of the first letter that it replaces.

        `only_text` spares the objects, bookmarks and tracked deletions in the range. `continues` puts the
        text straight after the letter before, inside whatever ends there.
        """
        self.keep_to(start)
        self._closed_shifts = len(self._shifts)
        if end <= start:
            if not continues:
                self.keep_marks(only_closing=True)
            self._insert(content, *self._surroundings(style, continues), bookmark)
            return
        self.keep_marks(only_closing=not content)
        taken = self.take(end)
        while not content and isinstance(mark := self.ahead[0], Mark) and mark.edge in _CLOSING:
            taken.append(self.ahead.popleft())
        letters = [each for each in taken if isinstance(each, Run) and not is_deleted(each.within)]
        if not letters:
            style, within = self._surroundings(style, continues)
        elif self._tracker:
            style, within = unrevised(style or letters[0].style), _wrappers(letters[-1].within)
        else:
            style, within = style or letters[0].style, letters[0].within
        if self._tracker:  # Word shows the old text first
            self._delete(taken, only_text)
            self._insert(content, style, within, bookmark)
        else:
            self._insert(content, style, within, bookmark)
            self._delete(taken, only_text)

    def _surroundings(self, style: CharStyle | None, continues: bool) -> tuple[CharStyle, Within]:
        if style is None:
            near = (each for each in (*reversed(self._inlines), *self._line_ahead()) if isinstance(each, Run))
            style = next((each.style for each in near), self._current().mark)
        return unrevised(style), self.wrappers(continues)

    def _line_ahead(self) -> list[Token]:
        return list(takewhile(lambda token: not isinstance(token, Paragraph), self.ahead))

    def _current(self) -> Paragraph:
        return next(token for token in self.ahead if isinstance(token, Paragraph))

    def _delete(self, taken: list[Token], only_text: bool) -> None:
        tracker, doomed = self._tracker, _doomed_marks(taken, only_text)
        for token in taken:
            if isinstance(token, Mark):
                is_spared = id(token) not in doomed
            else:
                is_spared = only_text and (not isinstance(token, Run) or is_deleted(token.within))
            if is_spared:
                self.keep(token)
            elif tracker is None or _is_own(token, tracker):
                self.drop(token)
            elif isinstance(token, Paragraph):
                self.keep(tracked_end(token, tracker.deletion))
            elif isinstance(token, Table):
                self.keep(tracked_block(token, tracker.deletion))
            else:
                self.keep(tracked_inline(token, tracker.deletion))

    def _insert(
        self, content: str | Sequence[Block], style: CharStyle, within: Within, bookmark: str
    ) -> None:
        if bookmark:
            self.keep(Mark("bookmark", "start", bookmark, within=_wrappers(within)))
        if not isinstance(content, str):
            self._insert_blocks(content, within)
        elif content:
            self.add(Run(content, style, (*within, self._tracker.insertion) if self._tracker else within))
        if bookmark:
            self.keep(Mark("bookmark", "end", bookmark, within=_wrappers(within)))

    def _insert_blocks(self, blocks: Sequence[Block], within: Within) -> None:
        """The last paragraph brings no end of its own: it runs on into the text after the caret."""
        if not blocks:
            return
        insertion = self._tracker.insertion if self._tracker else None
        for number, block in enumerate(blocks, 1):
            if isinstance(block, Table):
                if self.has_content:
                    self._split(self._current())
                table = replace(block, within=self._current().within)
                self.add(tracked_block(table, insertion) if insertion else table)
                continue
            had_content = self.has_content
            for item in block.inlines:
                item = item if item.within or not within else replace(item, within=within)
                self.add(tracked_inline(item, insertion) if insertion else item)
            within = ()
            if number < len(blocks):
                self._split(self._current() if had_content else block, block.section)
        if len(blocks) > 1 and isinstance(last := blocks[-1], Paragraph):
            self._restyle_rest(last)

    def _split(self, look: Paragraph, section: Section | None = None) -> None:
        """The first half gets a new end, and what stood before the paragraph in the file."""
        current = self._current()
        revisions = (self._tracker.insertion,) if self._tracker else ()
        style = look.style if look is current else unrevised(look.style)
        first = Paragraph(
            [], style, look.mark, revisions, section, current.within, current.before, (), current.source
        )
        self._set_current(replace(current, before=(), source=None))
        self.add(first)

    def _restyle_rest(self, last: Paragraph) -> None:
        """Text that follows the caret keeps its look, but the page break stays with the first half."""
        current = self._current()
        if any(extent(token).offset for token in self._line_ahead()):
            style, mark = replace(current.style, page_break_before=last.style.page_break_before), current.mark
        else:
            style, mark = last.style, last.mark
        style = restyled(current.style, style, self._tracker, current.revisions)
        mark = restyled(current.mark, mark, self._tracker, current.revisions)
        self._set_current(replace(current, style=style, mark=mark))

    def _set_current(self, paragraph: Paragraph) -> None:
        self.ahead[len(self._line_ahead())] = paragraph

    def _end_paragraph(self, end: Paragraph) -> None:
        inlines, head = self._inlines, self._head
        if head:
            inlines[self._junction : self._junction] = _brought_inside(end.before)
            end = replace(
                end,
                style=head.style,
                within=head.within,
                before=head.before,
                source=head.source,
            )
        self._blocks.append(with_inlines(end, inlines))
        self._inlines, self._head, self._junction = [], None, 0

    def _shift(self, removed: Place, added: Place) -> None:
        if removed == added == NOTHING:
            return
        start = self.written
        if (
            len(self._shifts) > self._closed_shifts
            and (last := self._shifts[-1]).start.after(last.added) == start
        ):
            start, removed, added = last.start, last.removed.after(removed), last.added.after(added)
            self._shifts.pop()
        self._shifts.append(Shift(self._story, start, removed, added))


def continues_run(last: Inline, run: Run) -> bool:
    return (
        isinstance(last, Run)
        and (last.style is run.style or last.style == run.style)
        and last.within == run.within
        and not (last.source or run.source)
    )


def _wrappers(within: Within) -> Within:
    return tuple(each for each in within if isinstance(each, Wrapper))


def _brought_inside(marks: tuple[Mark, ...]) -> list[Inline]:
    """The ends of ranges that stood between two paragraphs, for when the two become one."""
    return [replace(mark, within=()) for mark in marks if mark.kind in _RANGES]


def _is_own(token: Token, tracker: Tracker) -> bool:
    if isinstance(token, Table):
        return all(tracker.inserted_it(row.revisions) for row in token.rows)
    return tracker.inserted_it(token.revisions if isinstance(token, Paragraph) else token.within)


def _doomed_marks(taken: list[Token], only_text: bool) -> set[int]:
    """A range goes only when it is deleted whole, and a point only from between deleted characters."""
    marks = [(at, each) for at, each in enumerate(taken) if isinstance(each, Mark)]
    if not marks:
        return set()
    edges = {(each.kind, each.name, each.edge) for _, each in marks}
    solid = [at for at, each in enumerate(taken) if not isinstance(each, Mark)]

    def is_doomed(at: int, mark: Mark) -> bool:
        if mark.kind == "label" or (only_text and mark.kind != "field"):
            return False
        if mark.edge == "point":
            return bool(solid) and solid[0] < at < solid[-1]
        return all((mark.kind, mark.name, edge) in edges for edge in ("start", "end"))

    return {id(mark) for at, mark in marks if is_doomed(at, mark)}
