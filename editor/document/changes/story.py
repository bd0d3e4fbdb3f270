"""One flow of text with its paragraphs numbered through its tables."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from itertools import count
from typing import TypeVar

from editor.document.changes.change import Place
from editor.document.changes.paragraphs import length, unrevised
from editor.document.model import Block, Paragraph, Table
from editor.document.stories import or_same, with_paragraphs
from editor.document.styles import CharStyle

T = TypeVar("T")
Path = tuple[int, ...]  # a table's index, a row and a cell for each table around; then the block's index


class Story:
    """One that is empty or ends with a table gets a last paragraph for the caret, which counts once edited."""

    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = self.shown = blocks
        self._spare: Paragraph | None = None
        self.paragraphs: list[Paragraph] = []
        self.paths: list[Path] = []  # the same list for as long as the structure is the same
        self._number(blocks, ())
        if not blocks or isinstance(blocks[-1], Table):
            mark = unrevised(self.paragraphs[-1].mark) if self.paragraphs else CharStyle()
            self._spare = Paragraph(mark=CharStyle(mark.font, mark.size))
            self.shown = [*blocks, self._spare]
            self.paragraphs.append(self._spare)
            self.paths.append((len(blocks),))

    def _number(self, blocks: list[Block], cell_path: Path) -> None:
        for index, block in enumerate(blocks):
            if isinstance(block, Paragraph):
                self.paragraphs.append(block)
                self.paths.append((*cell_path, index))
            else:
                for row_index, row in enumerate(block.rows):
                    for cell_index, cell in enumerate(row.cells):
                        self._number(cell.blocks, (*cell_path, index, row_index, cell_index))

    def clamped(self, place: Place) -> Place:
        if place.paragraph >= len(self.paragraphs):
            return self.end
        return Place(place.paragraph, min(place.offset, length(self.paragraphs[place.paragraph])))

    @property
    def end(self) -> Place:
        return Place(len(self.paragraphs) - 1, length(self.paragraphs[-1]))

    def siblings(self, path: Path) -> list[Block]:
        """The blocks of the body or the cell that the block at `path` stands in."""
        blocks = self.shown
        for at in range(0, len(path) - 1, 3):
            blocks = blocks[path[at]].rows[path[at + 1]].cells[path[at + 2]].blocks  # type: ignore[union-attr]
        return blocks

    def table(self, path: Path) -> Table:
        table = self.siblings(path)[path[-1]]
        assert isinstance(table, Table)
        return table

    def tables_around(self, paragraph: int) -> Iterator[Path]:
        """From the outermost in."""
        path = self.paths[paragraph]
        return (path[:end] for end in range(1, len(path), 3))

    def numbers(self, path: Path) -> range:
        """The paragraphs of the table, row or cell whose path this is."""
        return range(bisect_left(self.paths, path), bisect_left(self.paths, (*path[:-1], path[-1] + 1)))

    def spliced(self, first: Path, last: Path, blocks: list[Block]) -> Story:
        """With other blocks in place of the siblings from `first` to `last`."""
        old = self.siblings(first)[first[-1] : last[-1] + 1]
        if or_same(old, blocks) is old:
            return self
        if (
            len(old) == len(blocks) == 1
            and isinstance(old[0], Paragraph)
            and isinstance(blocks[0], Paragraph)
        ):
            return self.with_paragraphs({self.numbers(first).start: blocks[0]})
        shown = _changed(
            self.shown, first[:-1], lambda was: [*was[: first[-1]], *blocks, *was[last[-1] + 1 :]]
        )
        is_spare_needless = shown[-1] is self._spare and len(shown) > 1 and isinstance(shown[-2], Table)
        return Story(shown[:-1] if is_spare_needless else shown)

    def with_paragraphs(self, changed: Mapping[int, Paragraph]) -> Story:
        if not changed:
            return self
        story = copy(self)
        story.paragraphs = list(self.paragraphs)
        for number, paragraph in changed.items():
            story.paragraphs[number] = paragraph
        if len(changed) == 1:
            ((number, paragraph),) = changed.items()
            *cell, index = self.paths[number]
            story.shown = _changed(self.shown, tuple(cell), lambda was: _with(was, index, paragraph))
        else:
            numbers = count()
            story.shown = with_paragraphs(self.shown, lambda each: changed.get(next(numbers), each))
        story.blocks = story.shown[:-1] if story.shown[-1] is self._spare else story.shown
        return story


def _with(items: list[T], index: int, item: T) -> list[T]:
    items = list(items)
    items[index] = item
    return items


def _changed(
    blocks: list[Block], cell_path: Path, change: Callable[[list[Block]], list[Block]]
) -> list[Block]:
    if not cell_path:
        return change(blocks)
    index, row_index, cell_index = cell_path[:3]
    table = blocks[index]
    assert isinstance(table, Table)
    row = table.rows[row_index]
    cell = row.cells[cell_index]
    cell = replace(cell, blocks=_changed(cell.blocks, cell_path[3:], change))
    row = replace(row, cells=_with(row.cells, cell_index, cell))
    return _with(blocks, index, replace(table, rows=_with(table.rows, row_index, row)))
