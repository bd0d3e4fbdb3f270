"""Where a floating picture, text box or table stands, and what room it leaves to the text."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from editor.document.styles import Placement
from editor.ui.text.formats import UNIT

SHARE_OF_SLACK = {"left": 0.0, "justify": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}
_NARROWEST_BESIDE = 40 * UNIT  # less room than this beside a picture would take letters, not words
_FAR = 1e6


class Obstacle(NamedTuple):
    """A rectangle that text keeps out of."""

    left: float
    top: float
    right: float
    bottom: float

    def moved(self, x: float, y: float) -> "Obstacle":
        # Rounded, so that the same place reached by other sums finds the same cached lines.
        return Obstacle(*(round(edge + by, 1) for edge, by in zip(self, (x, y, x, y), strict=True)))


class Area(NamedTuple):
    """A column of text, with the sheet and its margins measured from the column's own origin."""

    width: float
    sheet: QRectF | None = None  # None in a cell, a note or a text box, where all is measured from the column
    margins: QRectF | None = None


def float_rect(
    placement: Placement, size: QSizeF, area: Area, paragraph_top: float, anchor: QPointF
) -> QRectF:
    column = QRectF(0, 0, area.width, 0)
    bases = {
        "page": area.sheet or column,
        "margin": area.margins or column,
        "column": column,
        "paragraph": QRectF(0, paragraph_top, 0, 0),
        "line": QRectF(anchor, QSizeF(0, 0)),
        "character": QRectF(anchor, QSizeF(0, 0)),
    }
    across, down = bases[placement.x_base], bases[placement.y_base]
    x, y = placement.x * UNIT, placement.y * UNIT
    if placement.x_alignment:
        x = (across.width() - size.width()) * SHARE_OF_SLACK[placement.x_alignment]
    if placement.y_alignment:
        y = (down.height() - size.height()) * SHARE_OF_SLACK[placement.y_alignment] if down.height() else 0.0
    x, y = x + across.left(), y + down.top()
    if area.sheet and placement.wrap in ("around", "top_bottom"):  # these never leave the sheet
        x = max(min(x, area.sheet.right() - size.width()), area.sheet.left())
        y = max(y, area.sheet.top())
    return QRectF(QPointF(x, y), size)


def obstacle_of(rect: QRectF, placement: Placement | None) -> Obstacle | None:
    if placement is None or placement.wrap in ("behind", "in_front"):
        return None
    top, right, bottom, left = (gap * UNIT for gap in placement.gaps)
    if placement.wrap == "top_bottom":
        left = right = _FAR
    return Obstacle(rect.left() - left, rect.top() - top, rect.right() + right, rect.bottom() + bottom)


def _in_the_way(
    obstacles: Iterable[Obstacle], top: float, height: float, left: float, right: float
) -> list[Obstacle]:
    return sorted(
        each
        for each in obstacles
        if each.top < top + height - 0.5
        and each.bottom > top + 0.5
        and each.left < right
        and each.right > left
    )


def free_stretches(
    obstacles: tuple[Obstacle, ...], top: float, height: float, left: float, right: float
) -> tuple[float, list[tuple[float, float]]]:
    """The highest place from `top` down where a line fits, and the stretches of it that are free."""
    while blocking := _in_the_way(obstacles, top, height, left, right):
        free, start = [], left
        for each in blocking:
            free.append((start, each.left))
            start = max(start, each.right)
        if wide := [(a, b) for a, b in [*free, (start, right)] if b - a >= _NARROWEST_BESIDE]:
            return top, wide
        top = min(each.bottom for each in blocking)
    return top, [(left, right)]


def clear_top(obstacles: list[Obstacle], top: float, height: float, left: float, right: float) -> float:
    """Where a table's row can stand: text flows around a picture, but a table goes below it."""
    while blocking := _in_the_way(obstacles, top, height, left, right):
        top = max(each.bottom for each in blocking)
    return top
