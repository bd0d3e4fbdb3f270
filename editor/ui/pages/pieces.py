"""What layout produces. Lengths are in layout units; x is from the left margin, y from the piece's top."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF

from editor.document.model import Footnote
from editor.document.styles import Borders

if TYPE_CHECKING:
    from editor.ui.pages.paragraph import SetParagraph, TextLine


@dataclass(slots=True, eq=False)
class Line:
    """A line of text in its place."""

    text: TextLine
    x: float  # of the column that holds it: the page's text area, or the inside of a cell
    top: float
    cut: float  # where the piece is cut if a page begins with this line
    reach: float  # how far down a page must go to hold it
    may_start_page: bool = True
    notes: tuple[tuple[int, Footnote], ...] = ()

    def moved(self, x: float, y: float) -> Line:
        return Line(
            self.text, self.x + x, self.top + y, self.cut + y, self.reach + y, self.may_start_page, self.notes
        )


@dataclass(slots=True, eq=False)
class Frame:
    """A cell, or the shading and borders of a paragraph."""

    rect: QRectF
    borders: Borders | None
    background: str
    blocks: range | None = None  # the block numbers inside a cell

    def moved(self, x: float, y: float) -> Frame:
        return Frame(self.rect.translated(x, y), self.borders, self.background, self.blocks)


@dataclass(slots=True, eq=False)
class Piece:
    """A paragraph, a table, or several of them one under another, as if the page had no end."""

    lines: list[Line] = field(default_factory=list)  # from the top down
    frames: list[Frame] = field(default_factory=list)
    height: float = 0.0
    space_before: float = 0.0
    space_after: float = 0.0
    starts_page: bool = False
    keep_with_next: bool = False
    header_lines: int = 0  # a table's first lines, repeated on each of its pages

    @property
    def paragraph(self) -> SetParagraph:
        """The first, if there are several."""
        return self.lines[0].text.paragraph

    def shape(self) -> tuple[float, list[tuple[object, ...]]]:
        """All that the text around a paragraph depends on, apart from its style."""
        return self.height, [(line.top, line.reach, line.notes) for line in self.lines]

    def add(self, other: Piece, x: float, y: float) -> None:
        self.lines += [line.moved(x, y) for line in other.lines]
        self.frames += [frame.moved(x, y) for frame in other.frames]


def gap_between(upper: Piece, lower: Piece) -> float:
    return max(upper.space_after, lower.space_before)


def stack(pieces: Iterable[Piece]) -> Piece:
    whole, previous = Piece(), Piece()
    for piece in pieces:
        top = whole.height + gap_between(previous, piece)
        whole.add(piece, 0, top)
        whole.height, previous = top + piece.height, piece
    whole.height += previous.space_after
    return whole
