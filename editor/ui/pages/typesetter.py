"""Keeps the lines of every paragraph and row of a story, and sets again only what has changed."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from operator import is_, is_not

from PySide6.QtCore import QObject, QPointF, QRectF, QSizeF, Signal

from editor.document.changes.change import common_ends
from editor.document.changes.story import Story
from editor.document.lists import format_number
from editor.document.model import (
    BODY,
    Footnote,
    InlineObject,
    Mark,
    PageField,
    Row,
    Run,
    Table,
    TextBox,
    object_story,
)
from editor.document.styles import Borders, ParagraphStyle
from editor.ui.pages.floats import Area, Obstacle, clear_top, float_rect, obstacle_of
from editor.ui.pages.numbering import Numbers
from editor.ui.pages.page import NOTE_RULE_SPACE, Start
from editor.ui.pages.paragraph import SetParagraph, Setting
from editor.ui.pages.parts import Floating, Part, parts_of
from editor.ui.pages.pieces import Float, Frame, Note, Piece, gap_between, paragraph_piece
from editor.ui.pages.shown import Overlay, is_drawn
from editor.ui.pages.table import column_edges, set_rows
from editor.ui.pages.views import View, hides
from editor.ui.text.block_cache import BlockCache, BlockChange
from editor.ui.text.formats import UNIT
from editor.ui.text.rich_text import BlockContent, RichText

NOTE_RULE_WIDTH = 144 * UNIT
UNCHANGED = 2**30  # in place of a block's number, when only something around the story has changed
_PARAGRAPH_EFFORT = 300  # a paragraph costs as much as this many of its letters
_EFFORT_AT_ONCE = 30_000
_SETTINGS_KEPT = 6  # a header's page number on the pages in view; a paragraph with and without a picture
_TALLEST_FLOAT = 0.8  # of the page's text; a taller frame or table runs with the text, over several pages


class UnfinishedError(Exception):
    """Some of what a page needs has been set. Asking again sets more."""


@dataclass(slots=True)
class _Kept:
    """What has been made of one block."""

    content: BlockContent | None = None
    objects: list[InlineObject] = field(default_factory=list)
    pieces: dict[Setting, Piece] = field(default_factory=dict)
    rows: tuple[list[Row], object, Piece] | None = None  # those that begin here, and what else they depend on


@dataclass
class _Shared:
    """By the typesetters of one document."""

    view: View = "markup"
    show_marks: bool = False
    effort: int = 0  # all the work so far, in letters
    effort_limit: float = float("inf")
    generation: int = 0  # grows when rows must be put together again though their own text is the same
    page_label: str = "1"
    page_count: int = 1
    notes_before_pages: list[int] = field(default_factory=list)
    depends_on_page: bool = False  # what has just been set
    overlays: dict[str, tuple[RichText, int, Overlay]] = field(default_factory=dict)


class Typesetter(QObject):
    """The body's typesetter makes and speaks for those of the other stories."""

    outdated = Signal(object, int)  # lines of this story from this block on may have moved

    def __init__(self, text: RichText, body: Typesetter | None = None) -> None:
        super().__init__(body or text)
        self.text = text
        self._body = body or self
        self._shared: _Shared = body._shared if body else _Shared()
        self._others: dict[str, Typesetter] = {}
        self._story: Story = text.draft.story(text.name)
        self._setup = text.draft.document.page
        self.sections = [] if body else text.sections
        self._note_label = ""
        self._counts_pages_at: int | None = None  # the first block that shows the number of pages
        self._has_recounted = False
        self._start_anew()
        text.blocks_changed.connect(self._follow)

    @property
    def effort(self) -> int:
        return self._shared.effort

    @property
    def view(self) -> View:
        return self._shared.view

    def of(self, name: str) -> Typesetter:
        body = self._body
        if name == body.text.name:
            return body
        if name not in body._others:
            body._others[name] = Typesetter(body.text.story(name), body)
        return body._others[name]

    def _start_anew(self) -> None:
        self._kept = BlockCache(self.text.blockCount(), lambda _: _Kept())
        self._numbers = Numbers(self.text, self.view)

    def release(self) -> None:
        for each in (self, *self._others.values()):
            each._kept.forget(BlockChange(0, count := len(each._kept), count))

    def show_marks(self, shown: bool) -> None:
        if shown != self._shared.show_marks:
            self._shared.show_marks = shown
            self._set_all_again()

    def show_view(self, view: View) -> None:
        if view != self.view:
            self._shared.view = view
            self._set_all_again()

    def _set_all_again(self) -> None:
        for each in (self, *self._others.values()):
            each._start_anew()
            self.outdated.emit(each.text, 0)

    def show_overlay(self, name: str, story: RichText, block: int, overlay: Overlay) -> None:
        """Any edit hides it."""
        self.hide_overlay(name)
        self._shared.overlays[name] = (story, block, overlay)
        self.of(story.name)._outdate_block(block)

    def hide_overlay(self, name: str) -> None:
        if shown := self._shared.overlays.pop(name, None):
            self.of(shown[0].name)._outdate_block(shown[1])

    def _outdate_block(self, block: int) -> None:
        if self is not self._body:  # a text box may grow in a row that is otherwise the same
            self._shared.generation += 1
        self._body.outdated.emit(self.text, block)

    def _follow(self, change: BlockChange) -> None:
        """It sets nothing, since the mirrors of other stories may not have followed the edit yet."""
        old, self._story = self._story, self.text.draft.story(self.text.name)
        if change.removed != change.added:
            self._kept.forget(change)
        if self is self._body:
            self._follow_sections(change, old)
        for name in list(self._shared.overlays):
            self.hide_overlay(name)
        self._has_recounted, was, self._setup = False, self._setup, self.text.draft.document.page
        if (was.default_tab, was.hyphenate, was.footnotes, was.endnotes) != (
            self._setup.default_tab,
            self._setup.hyphenate,
            self._setup.footnotes,
            self._setup.endnotes,
        ):
            self._shared.generation += 1
        if old.shown is self._story.shown:  # a header has changed, or a section, a style or a comment
            return self._body.outdated.emit(self.text, UNCHANGED)
        if self._numbers.follow(change):
            self._shared.generation += 1
        self._outdate_block(min(change.first, _first_moved(old, self._story)))

    def _follow_sections(self, change: BlockChange, old: Story) -> None:
        """Most keys leave the breaks where they were, and then no paragraph need be looked at for them."""
        was, now = (story.paragraphs[change.first].section for story in (old, self._story))
        if change.is_in_one_block and was is now:
            self.sections = [
                *self.sections[:-1],
                (self.sections[-1][0], self.text.draft.document.last_section()),
            ]
        else:
            self.sections = self.text.sections

    def turn_to(self, label: str, count: int, notes_before: int | None = None) -> None:
        """Tells which page the next parts are set for."""
        self._shared.page_label, self._shared.page_count = label, count
        if notes_before is not None:
            starts = self._shared.notes_before_pages
            starts[bisect_left(starts, notes_before) :] = [notes_before]

    def show_new_page_count(self) -> None:
        """Once for each edit, since the new figure may itself move a line to another page."""
        if self._counts_pages_at is not None and not self._has_recounted:
            self._has_recounted = True
            self.outdated.emit(self.text, self._counts_pages_at)

    @contextmanager
    def briefly(self) -> Iterator[None]:
        """Inside it, setting much new text raises UnfinishedError."""
        self._shared.effort_limit = self.effort + _EFFORT_AT_ONCE
        try:
            yield
        finally:
            self._shared.effort_limit = float("inf")

    def parts(self, start: int, end: int | None) -> Iterator[Part]:
        """Of the body up to a section's end. With None, to the very end, where the endnotes follow."""
        count = self.text.blockCount()
        yield from parts_of(
            self._story, range(start, count if end is None else end), 0, self.view, self._may_float
        )
        if end is None:
            for number, (block, note) in enumerate(self._numbers.endnotes(), count):
                if number >= start:
                    yield Part(number, number, endnote=Note(self._label_of(note, block), note))

    def is_past_end(self, block: int) -> bool:
        count = self.text.blockCount()
        return block >= count and block >= count + len(self._numbers.endnotes())

    def takes_no_room(self, part: Part) -> bool:
        """An empty paragraph that only ends a section makes no page of its own."""
        return (
            part.is_paragraph
            and (last := self._story.paragraphs[part.last]).section is not None
            and not last.text()
        )

    def piece(self, part: Part, width: float, is_floating: bool = False) -> Piece:
        """As it is when nothing floats beside it."""
        if part.endnote:
            return self._endnote(part.endnote, width, is_first=part.own == self.text.blockCount())
        return (
            self._rows(part, part.table, width, is_floating) if part.table else self._paragraph(part, width)
        )

    def placed(
        self, part: Part, area: Area, obstacles: list[Obstacle], top: float, start: Start
    ) -> tuple[Piece, float]:
        """The piece for a place in a column, from a line on, and where the piece's own top then is."""
        piece = (
            self._paragraph(part, area.width, start.obstacles)
            if start.obstacles
            else self.piece(part, area.width)
        )
        cut = piece.lines[start.line].cut if start.line else 0.0
        shift, floats = top - cut, list[Float]()
        if part.floating and not start.line:
            floats += [self._floating(each, area, top) for each in part.floating]
        has_objects = part.is_paragraph and bool(piece.paragraph.shown.objects)
        if has_objects:
            floats += self._anchored(piece, area, shift, start.line)
        if not (floats or obstacles or start.obstacles or has_objects):
            return piece, shift
        own = (obstacle_of(each.rect, each.placement) for each in floats)
        obstacles = [each for each in (*obstacles, *own) if each and each.bottom > top]
        if part.is_paragraph:
            behind = tuple(
                each._replace(bottom=min(each.bottom, cut)) for each in start.obstacles if each.top < cut
            )
            ahead = [each.moved(0, -shift) for each in obstacles]
            ahead = [each._replace(top=max(each.top, cut)) for each in ahead]
            if start.obstacles or any(each.top < piece.height for each in ahead):
                piece = self._paragraph(part, area.width, (*behind, *sorted(set(ahead))))
        elif not start.line:
            left = min((frame.rect.left() for frame in piece.frames), default=0.0)
            right = max((frame.rect.right() for frame in piece.frames), default=area.width)
            shift = clear_top(obstacles, top, piece.height, left, right)
        floats = [replace(each.moved(0, -shift), anchor_top=cut) for each in floats]
        floats += self._boxes_in_line(piece) if has_objects else []
        return replace(piece, floats=piece.floats + floats) if floats else piece, shift

    def flow(
        self, area: Area, blocks: range | None = None, depth: int = 0, is_floating: bool = False
    ) -> Piece:
        """The whole story, or some of its blocks, as one piece."""
        whole, previous, obstacles, bottom = Piece(), Piece(), list[Obstacle](), 0.0
        may_float = None if is_floating else self._may_float
        for part in parts_of(
            self._story, blocks or range(self.text.blockCount()), depth, self.view, may_float
        ):
            piece = self.piece(part, area.width, is_floating)
            top = whole.height + gap_between(previous, piece)
            if not (is_floating and part.table):
                piece, top = self.placed(part, area, obstacles, top, Start(part.first))
            whole.add(piece, 0, top)
            for each in piece.floats:
                if obstacle := obstacle_of(each.rect.translated(0, top), each.placement):
                    obstacles.append(obstacle)
                    bottom = max(bottom, obstacle.bottom)
            whole.height, previous = top + piece.height, piece
        whole.height += previous.space_after
        if depth:  # a cell holds its pictures
            whole.height = max(whole.height, bottom)
        if not whole.lines:  # the view hides all its rows, and the caret still needs a line
            whole.add(self._paragraph(Part(first := blocks.start if blocks else 0, first), area.width), 0, 0)
        return whole

    def note(self, note: Note, width: float) -> Piece:
        typesetter = self.of(object_story(note.note))
        if typesetter._note_label != note.label:
            typesetter._note_label = note.label
            self._shared.generation += any(isinstance(block, Table) for block in note.note.blocks)
        return typesetter.flow(Area(width))

    def _endnote(self, note: Note, width: float, is_first: bool) -> Piece:
        piece, top = Piece(), 2 * NOTE_RULE_SPACE * is_first
        piece.add(content := self.note(note, width), 0, top)
        piece.height, piece.lines[0].cut = top + content.height, 0.0
        if is_first:
            piece.frames.append(Frame(QRectF(0, top * 0.75, NOTE_RULE_WIDTH, UNIT), Borders(top=0.5), ""))
        return piece

    def _kept_for(self, number: int) -> _Kept:
        kept, content = self._kept[number], self.text.contents[number]
        if kept.content is not content:
            kept.content, kept.pieces = content, {}
            kept.objects = [
                item
                for item in content.paragraph.inlines
                if not isinstance(item, Run | Mark) and not hides(self.view, item.within)
            ]
        return kept

    def _paragraph(self, part: Part, width: float, obstacles: tuple[Obstacle, ...] = ()) -> Piece:
        shared, first, last, page = self._shared, part.own, part.last, self._body._setup
        kept, blocks = self._kept_for(first), range(first, last + 1)
        values: tuple[str | float, ...] = ()
        if kept.objects or last > first:
            values = tuple(self._value_of(item, at) for at in blocks for item in self._kept_for(at).objects)
        setting = Setting(
            width,
            page.default_tab,
            self._numbers.of(last).label,
            "" if first else self._note_label,
            values,
            self._overlays_in(blocks) if shared.overlays else (),
            obstacles,
            page.hyphenate,
            shared.show_marks,
            shared.view,
            tuple(self.text.contents[at] for at in blocks[1:]) if last > first else (),
            self._shares_box(first, last),
        )
        if (piece := kept.pieces.get(setting)) is None:
            if not kept.pieces and shared.effort > shared.effort_limit:
                raise UnfinishedError
            if len(kept.pieces) >= _SETTINGS_KEPT:
                del kept.pieces[next(iter(kept.pieces))]
            piece = kept.pieces[setting] = paragraph_piece(SetParagraph(self.text, first, setting))
            shared.effort += piece.paragraph.length + _PARAGRAPH_EFFORT
        return piece

    def _shares_box(self, first: int, last: int) -> tuple[bool, bool]:
        """As in Word, neighbours with equal borders, shading and indents stand in one box."""
        paragraphs, paths = self._story.paragraphs, self._story.paths
        style = paragraphs[last].style
        if not (style.borders or style.background):
            return False, False

        def is_alike(number: int) -> bool:
            is_beside = 0 <= number < len(paths) and paths[number][:-1] == paths[last][:-1]
            return is_beside and _box_of(paragraphs[number].style) == _box_of(style)

        return is_alike(first - 1), is_alike(last + 1)

    def _overlays_in(self, blocks: range) -> tuple[Overlay, ...]:
        position = self.text.findBlockByNumber
        return tuple(
            each._replace(offset=each.offset + position(block).position() - position(blocks.start).position())
            for story, block, each in self._shared.overlays.values()
            if story is self.text and block in blocks
        )

    def _value_of(self, item: InlineObject, block: int) -> str | float:
        if isinstance(item, Footnote):
            return self._label_of(item, block)
        if isinstance(item, TextBox):
            needed = (
                self._box_content(item).height + (item.padding[0] + item.padding[2]) * UNIT
                if item.grows
                else 0
            )
            return needed or item.height * UNIT
        if not isinstance(item, PageField):
            return ""
        self._shared.depends_on_page = True
        if item.kind == "page":
            return self._shared.page_label
        self._counts_pages_at = min(block, block if self._counts_pages_at is None else self._counts_pages_at)
        return str(self._shared.page_count)

    def _label_of(self, note: Footnote, block: int) -> str:
        if not note.is_numbered or self.text.name != BODY:
            return ""
        sections, kinds = self.sections, f"{note.kind}s"
        first, section = sections[bisect_right(sections, block, key=lambda each: each[0]) - 1]
        alike = [
            each.key for each in self._numbers.notes_in(block) if each.kind == note.kind and each.is_numbered
        ]
        numbering, before = (
            getattr(section.page, kinds),
            getattr(self._numbers.of(block), kinds) + alike.index(note.key),
        )
        if numbering.restart == "section":
            before -= getattr(self._numbers.of(first), kinds)
        elif numbering.restart == "page" and note.kind == "footnote":
            self._shared.depends_on_page, starts = True, self._shared.notes_before_pages
            before -= starts[max(bisect_right(starts, before) - 1, 0)]
        return format_number(numbering.start + before, numbering.format)

    def _rows(self, part: Part, table: Table, width: float, is_floating: bool) -> Piece:
        shared, kept = self._shared, self._kept[part.own]
        rows, edges = table.rows[part.rows.start : part.rows.stop], column_edges(table, width, is_floating)
        overlays = self._overlays_in(range(part.own, part.last + 1)) if shared.overlays else ()
        # A table in a first cell begins at the same block, and is told from the outer one by its rows.
        key = (shared.generation, edges, table.padding, table.vertical_padding, overlays)
        if (
            kept.rows
            and kept.rows[1] == key
            and len(rows) == len(kept.rows[0])
            and all(map(is_, rows, kept.rows[0]))
        ):
            return kept.rows[2]
        outer, shared.depends_on_page = shared.depends_on_page, False
        set_cell = partial(self._cell, len(part.path) + 2)
        piece = set_rows(table, rows, part.own, edges, set_cell, self.view == "markup")
        piece.keep_with_next |= rows[-1].is_header and not table.rows[-1].is_header
        kept.rows = None if shared.depends_on_page else (rows, key, piece)
        shared.depends_on_page |= outer
        return piece

    def _cell(self, depth: int, blocks: range, width: float) -> Piece:
        return self.flow(Area(width), blocks, depth)

    def _box_content(self, box: TextBox) -> Piece:
        return self.of(object_story(box)).flow(Area((box.width - box.padding[1] - box.padding[3]) * UNIT))

    def _float_of(self, rect: QRectF, paragraph: SetParagraph, offset: int, item: InlineObject) -> Float:
        made = Float(rect, getattr(item, "placement", None), rect.top(), item, (paragraph, offset))
        if isinstance(item, TextBox):
            made.content, made.inset = (
                self._box_content(item),
                (item.padding[3] * UNIT, item.padding[0] * UNIT),
            )
        return made

    def _anchored(self, piece: Piece, area: Area, shift: float, first: int) -> Iterator[Float]:
        """The floating objects of a paragraph go to its first page, or to the one after its page break."""
        paragraph = piece.paragraph
        for shown in paragraph.shown.objects:
            item = shown.item
            if isinstance(item, Footnote | PageField) or not item.placement or not is_drawn(item):
                continue
            index = paragraph.line_index(shown.start)
            if max((at for at in range(index + 1) if piece.lines[at].starts_page), default=0) == first:
                line, size = piece.lines[index], QSizeF(item.width * UNIT, shown.height)
                anchor = QPointF(line.text.x_of(shown.start), shift + line.top)
                rect = float_rect(item.placement, size, area, shift + piece.lines[first].cut, anchor)
                yield self._float_of(rect, paragraph, shown.offset, item)

    def _boxes_in_line(self, piece: Piece) -> Iterator[Float]:
        paragraph = piece.paragraph
        for shown in paragraph.shown.objects:
            if isinstance(box := shown.item, TextBox) and box.placement is None:
                line = piece.lines[paragraph.line_index(shown.start)]
                corner = QPointF(line.text.x_of(shown.start), line.top + line.text.baseline - shown.height)
                made = self._float_of(
                    QRectF(corner, QSizeF(box.width * UNIT, shown.height)), paragraph, shown.offset, box
                )
                yield replace(made, anchor_top=line.top)

    def _floating_content(self, floating: Floating, room: float) -> tuple[Piece, float]:
        """With its width."""
        blocks = range(floating.first, floating.last + 1)
        width = (sum(floating.table.column_widths) if floating.table else floating.placement.width) * UNIT
        if not width:  # a frame as wide as its text
            lines = self.flow(Area(room), blocks, is_floating=True).lines
            width = min(room, max(line.text.natural_width() for line in lines) + UNIT)
        return self.flow(Area(width), blocks, is_floating=True), width

    def _may_float(self, floating: Floating) -> bool:
        page = self._body._setup
        height = self._floating_content(floating, page.text_width * UNIT)[0].height
        return height <= _TALLEST_FLOAT * (page.height - page.top - page.bottom) * UNIT

    def _floating(self, floating: Floating, area: Area, top: float) -> Float:
        content, width = self._floating_content(floating, area.width)
        rect = float_rect(floating.placement, QSizeF(width, content.height), area, top, QPointF(0, top))
        if area.sheet:  # its text must stay on the sheet
            rect.moveBottom(min(rect.bottom(), max(area.sheet.bottom(), top + rect.height())))
        return Float(rect, floating.placement, top, content=content)


def _box_of(style: ParagraphStyle) -> tuple[object, ...]:
    return style.borders, style.background, style.left, style.right


def _first_moved(old: Story, new: Story) -> int:
    """The first block whose table has changed around it, as when a column is made wider."""
    index = common_ends(old.shown, new.shown, is_not)[0]
    was, now = (next(iter(story.shown[index : index + 1]), None) for story in (old, new))
    if isinstance(was, Table) and isinstance(now, Table) and replace(was, rows=[]) == replace(now, rows=[]):
        return new.numbers((index, common_ends(was.rows, now.rows, is_not)[0])).start
    return new.numbers((index,)).start
