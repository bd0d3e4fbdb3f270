"""Between positions in the text and places on pages."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from editor.ui.pages.pagination import Pages
from editor.ui.pages.painting import visible_frames
from editor.ui.pages.pieces import Line
from editor.ui.text.formats import UNIT


class Place(NamedTuple):
    """A line on a page."""

    page: int
    line: Line
    top: float

    def position_at(self, x: float) -> int:
        paragraph = self.line.text.paragraph
        return paragraph.block.position() + paragraph.text_offset(self.line.text.offset_at(x - self.line.x))

    def distance_across(self, x: float) -> float:
        return max(self.line.x - x, x - self.line.x - self.line.text.paragraph.setting.width, 0.0)


def locate(pages: Pages, position: int, into_overlay: int = 0) -> tuple[Place, QRectF]:
    """The line that holds a position, and the caret's rectangle there."""
    block = pages.text.findBlock(position)
    number = block.blockNumber()
    content = pages.text.contents[number]
    for index in pages.indices_from(number):
        for place in _places(pages, index):
            text = place.line.text
            if text.paragraph.content is content:
                offset = text.paragraph.shown_offset(position - block.position()) + into_overlay
                if text.paragraph.line_index(offset) == text.index:
                    x, top = place.line.x + text.x_of(offset), place.top + text.baseline - text.ascent
                    return place, QRectF(x, top, 0, text.ascent + text.descent)
    raise LookupError(f"position {position} is on no page")


def _places(pages: Pages, index: int) -> list[Place]:
    page = pages.get(index)
    return [Place(index, line, top) for line, top in page.lines()] if page else []


def _is_visible(place: Place) -> bool:
    paragraph = place.line.text.paragraph
    return not paragraph.content.is_filler or not paragraph.block.next().isValid()


def position_at(pages: Pages, index: int, point: QPointF) -> int:
    """The position nearest to a point of a page."""
    page, places = pages.get(index), list(filter(_is_visible, _places(pages, index)))
    if page is None or not places:
        return pages.text.characterCount() - 1
    cells = [
        frame.blocks
        for part in page.slices
        for frame, rect in visible_frames(part)
        if frame.blocks and rect.contains(point)
    ]
    if cells:
        innermost = min(cells, key=len)
        places = [
            place for place in places if place.line.text.paragraph.block.blockNumber() in innermost
        ] or places

    def distance(place: Place) -> tuple[float, float]:
        down = max(place.top - point.y(), point.y() - place.top - place.line.text.height, 0.0)
        return down, place.distance_across(point.x())

    return min(places, key=distance).position_at(point.x())


def line_beyond(pages: Pages, place: Place, x: float, direction: int) -> Place | None:
    """The line that Down (1) or Up (-1) leads to, keeping to the column under `x`."""
    sheet = pages.stories.furniture.page.height * UNIT

    def distance(other: Place) -> float:
        return (other.top - place.top + (other.page - place.page) * sheet) * direction

    near = _places(pages, place.page) + _places(pages, place.page + direction)
    beyond = [other for other in near if distance(other) > 1 and _is_visible(other)]
    return min(beyond, key=lambda other: distance(other) + 4 * other.distance_across(x), default=None)
