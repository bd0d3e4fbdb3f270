"""Cuts a story into the parts that are set one at a time: paragraphs, and the rows of tables."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from editor.document.changes.story import Path, Story
from editor.document.model import Table
from editor.document.styles import Placement
from editor.ui.pages.pieces import Note
from editor.ui.pages.views import View, hides

_MOST_FLOATING_BLOCKS = 400  # more than a page can hold


class Floating(NamedTuple):
    """A floating table, or neighbouring paragraphs with one frame."""

    first: int
    last: int
    placement: Placement
    table: Table | None = None


class Part(NamedTuple):
    """Several blocks make one paragraph where the view hides the ends between them."""

    own: int  # its first block, after those that float
    last: int
    table: Table | None = None
    path: Path = ()  # of the table
    rows: range = range(0)  # that merged cells join
    header: Part | None = None  # rows to repeat above these at the top of a page
    floating: tuple[Floating, ...] = ()  # they stand just before it, and are placed from its top
    endnote: Note | None = None

    @property
    def first(self) -> int:
        return self.floating[0].first if self.floating else self.own

    @property
    def is_paragraph(self) -> bool:
        return self.table is None and self.endnote is None


def parts_of(
    story: Story, blocks: range, depth: int, view: View, may_float: Callable[[Floating], bool] | None = None
) -> Iterator[Part]:
    """`depth` is the length of the path of the cell that holds the blocks, or 0."""
    number, floating = blocks.start, list[Floating]()
    while number < blocks.stop:
        found = _floating_at(story, number, blocks.stop) if may_float and not depth else None
        if found and may_float and may_float(found):
            floating.append(found)
            number = found.last + 1
            continue
        path = story.paths[number]
        if len(path) == depth + 1:
            part = Part(
                number, number if view == "markup" else _last_joined(story, number, blocks.stop, view)
            )
        else:
            part = _rows_at(story, path[: depth + 1], path[depth + 1])
        number = part.last + 1
        rows = part.table.rows[part.rows.start : part.rows.stop] if part.table else []
        if not (rows and all(hides(view, row.revisions) for row in rows)):
            yield part._replace(floating=tuple(floating)) if floating else part
            floating = []


def _last_joined(story: Story, number: int, stop: int, view: View) -> int:
    paths = story.paths
    while (
        hides(view, story.paragraphs[number].revisions)
        and number + 1 < stop
        and paths[number + 1][:-1] == paths[number][:-1]
    ):
        number += 1
    return number


def _floating_at(story: Story, number: int, stop: int) -> Floating | None:
    """Nothing floats at the very end, where no text follows for it to be placed from."""
    path, last, table = story.paths[number], number, None
    if len(path) == 1:
        if (placement := story.paragraphs[number].style.frame) is None:
            return None
        while (
            last + 1 < stop
            and len(story.paths[last + 1]) == 1
            and story.paragraphs[last + 1].style.frame == placement
        ):
            last += 1
    else:
        table = story.table(path[:1])
        if (placement := table.placement) is None or path[1]:
            return None
        last = story.numbers(path[:1]).stop - 1
    return (
        Floating(number, last, placement, table)
        if last + 1 < stop and last - number < _MOST_FLOATING_BLOCKS
        else None
    )


def _rows_at(story: Story, path: Path, first: int) -> Part:
    table = story.table(path)
    row, stop = first, first + 1
    while row < min(stop, len(table.rows)):
        stop = max([stop, *(row + cell.row_span for cell in table.rows[row].cells)])
        row += 1
        # The header's rows go together, unless the whole table claims to be one.
        if row == stop and not first and table.rows[0].is_header and not table.rows[-1].is_header:
            stop += row < len(table.rows) and table.rows[row].is_header
    has_header = first and table.rows[0].is_header and not table.rows[-1].is_header
    own, last = story.numbers((*path, first)).start, story.numbers((*path, row - 1)).stop - 1
    return Part(own, last, table, path, range(first, row), _rows_at(story, path, 0) if has_header else None)
