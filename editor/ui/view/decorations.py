"""What the screen shows over the text and a printer never does: selection, underlines, non-printing marks."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from editor.document.model import LINE_BREAK
from editor.ui.pages.paragraph import SetParagraph
from editor.ui.pages.pieces import Line
from editor.ui.text.formats import UNIT, font_for
from editor.ui.text.offsets import qt_length
from editor.ui.view.autoreplace import NBSP

SELECTION = QColor("#b9d3f8")
_MARK_COLOUR = QColor("#6b8cc4")
_WAVE_STEP = 1.5 * UNIT


@dataclass(frozen=True)
class Marker:
    """Marks spans of the paragraphs on screen. `spans` runs at every paint, so it has to be quick."""

    spans: Callable[[SetParagraph], list[tuple[int, int]]]  # offsets in the paragraph's block
    colour: QColor
    wavy: bool = False


def selection_marker(ranges: list[tuple[int, int]]) -> Marker:
    def spans(paragraph: SetParagraph) -> list[tuple[int, int]]:
        position, length = paragraph.block.position(), paragraph.block.length()
        return [(a - position, b - position) for a, b in ranges if a < position + length and b >= position]

    return Marker(spans, SELECTION)


class Decorator:
    """For one paint."""

    def __init__(self, markers: list[Marker]) -> None:
        self._markers = markers
        self._spans: dict[SetParagraph, list[tuple[Marker, int, int]]] = {}

    def __call__(self, painter: QPainter, line: Line, top: float) -> None:
        text, paragraph = line.text, line.text.paragraph
        if paragraph not in self._spans:
            self._spans[paragraph] = [
                (marker, paragraph.shown_offset(start + 1) - 1, paragraph.shown_offset(end))
                for marker in self._markers
                for start, end in marker.spans(paragraph)
            ]
        is_last = text.index == len(paragraph.line_ends) - 1
        for marker, start, end in self._spans[paragraph]:
            if start < text.end + is_last and end > text.start:
                left, right = (line.x + text.x_of(at) for at in (max(start, text.start), min(end, text.end)))
                if marker.wavy:
                    _wave(painter, left, right, top + text.baseline + 1.5 * UNIT, marker.colour)
                else:
                    paragraph_end = 4 * UNIT * (is_last and end > text.end)
                    height = text.height if line.reach > line.top else 0  # a filler takes no room
                    _tint(painter, QRectF(left, top, right - left + paragraph_end, height), marker.colour)
        if paragraph.setting.show_marks and not paragraph.content.is_filler:
            _non_printing_marks(painter, line, top + text.baseline, is_last)


def _tint(painter: QPainter, rect: QRectF, colour: QColor) -> None:
    """Colours the paper and leaves the letters black. Whole pixels, so that no seam shows between lines."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
    painter.fillRect(rect, colour)
    painter.restore()


def _wave(painter: QPainter, left: float, right: float, y: float, colour: QColor) -> None:
    steps = range(int((right - left) / _WAVE_STEP) + 1)
    painter.setPen(QPen(colour, 0.7 * UNIT))
    painter.drawPolyline(
        QPolygonF([QPointF(left + at * _WAVE_STEP, y + at % 2 * _WAVE_STEP) for at in steps])
    )


def _non_printing_marks(painter: QPainter, line: Line, baseline: float, is_last: bool) -> None:
    """Qt draws those of spaces and tabs."""
    text, paragraph = line.text, line.text.paragraph
    mark = paragraph.content.paragraph.mark
    painter.setFont(font_for(replace(mark, underline=False, strike=False, bold=False, italic=False)))
    painter.setPen(_MARK_COLOUR)
    letters = paragraph.text_of(text)
    signs = [(qt_length(letters[:at]), "°") for at, letter in enumerate(letters) if letter == NBSP]
    if letters.endswith(LINE_BREAK):
        signs.append((text.end - text.start - 1, "↵"))
    if is_last:
        signs.append((text.end - text.start, "¶"))
    for offset, sign in signs:
        painter.drawText(QPointF(line.x + text.x_of(text.start + offset), baseline), sign)
    if text.index == 0 and paragraph.style.page_break_before:
        y = baseline - text.ascent - 2 * UNIT
        painter.setPen(QPen(_MARK_COLOUR, 0.5 * UNIT, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(line.x, y), QPointF(line.x + paragraph.setting.width, y))
