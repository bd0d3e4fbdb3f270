"""Draws a page. The painter's origin is the top of the sheet at its left margin, in layout units."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from editor.ui.pages.pagination import NOTE_RULE_SPACE, Pages, Slice
from editor.ui.pages.paragraph import TextLine
from editor.ui.pages.pieces import Frame, Line
from editor.ui.pages.stories import Margin
from editor.ui.text.formats import UNIT, font_for, text_colour
from editor.ui.text.offsets import qt_length

LinePainter = Callable[[QPainter, Line, float], None]

_NOTE_RULE_WIDTH = 144 * UNIT
_LEADERS = {"dot": Qt.PenStyle.DotLine, "hyphen": Qt.PenStyle.DashLine, "underscore": Qt.PenStyle.SolidLine}
_WHOLE_PAGE = (float("-inf"), float("inf"))


def margin_slice(pages: Pages, which: Margin, index: int) -> Slice:
    setup, piece = pages.stories.furniture.page, pages.stories.margin(which, index, pages.count).piece
    footer_top = (setup.height - setup.footer_distance) * UNIT - piece.height
    return Slice(
        piece, 0, len(piece.lines), setup.header_distance * UNIT if which == "header" else footer_top
    )


def paint_page(
    painter: QPainter,
    pages: Pages,
    index: int,
    band: tuple[float, float] = _WHOLE_PAGE,
    decorate: LinePainter | None = None,
) -> None:
    """Draws what lies between the two heights of `band`, calling `decorate` after each line of the body."""
    if (page := pages.get(index)) is None:
        return
    pages.typesetter.objects.fields = {
        "page": index + pages.stories.furniture.page.first_number,
        "pages": pages.count,
    }
    for which in ("header", "footer"):
        _paint_slice(painter, margin_slice(pages, which, index), band)
    for part in page.slices:
        _paint_slice(painter, part, band, None if part.is_repeat else decorate)
    for note in page.notes:
        _paint_slice(painter, note.part, band)
    if page.notes:
        y = page.notes[0].part.top + page.notes[0].part.shift - NOTE_RULE_SPACE / 3
        _rule(painter, QLineF(0, y, _NOTE_RULE_WIDTH, y), 0.5)


def visible_frames(part: Slice) -> list[tuple[Frame, QRectF]]:
    """The frames of a slice, each with the part of it that is on the page."""
    if not part.piece.frames:
        return []
    top, bottom = part.top, part.bottom
    band = QRectF(-1e6, top, 2e6, bottom - top)
    # A row that begins on the next page must not leave a sliver here.
    ends = part.piece.lines[part.end].cut if part.end < len(part.piece.lines) else bottom
    return [
        (frame, frame.rect.intersected(band).translated(0, part.shift))
        for frame in part.piece.frames
        if frame.rect.top() < ends - 0.5 and frame.rect.bottom() > top + 0.5
    ]


def _paint_slice(
    painter: QPainter, part: Slice, band: tuple[float, float], decorate: LinePainter | None = None
) -> None:
    frames = visible_frames(part)
    for frame, rect in frames:
        if frame.background:
            painter.fillRect(rect, QColor(frame.background))
    for line in part.lines:
        top, text = line.top + part.shift, line.text
        baseline = top + text.baseline
        if baseline + text.descent + text.height >= band[0] and baseline - text.ascent <= band[1]:
            _paint_line(painter, text, line.x, baseline)
            if decorate:
                decorate(painter, line, top)
    for frame, rect in frames:
        if borders := frame.borders:
            _rule(painter, QLineF(rect.topLeft(), rect.topRight()), borders.top)
            _rule(painter, QLineF(rect.topRight(), rect.bottomRight()), borders.right)
            _rule(painter, QLineF(rect.bottomLeft(), rect.bottomRight()), borders.bottom)
            _rule(painter, QLineF(rect.topLeft(), rect.bottomLeft()), borders.left)


def _rule(painter: QPainter, line: QLineF, points: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
    if points:
        pen = QPen(QColor("black"), points * UNIT, style)
        if pen.widthF() * painter.transform().m11() < 1:
            pen.setWidth(0)  # one whole pixel on a screen, rather than a grey smear
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(pen)
        painter.drawLine(line)
        painter.restore()


def _paint_line(painter: QPainter, text: TextLine, x: float, baseline: float) -> None:
    paragraph = text.paragraph
    if text.end > text.start:
        qt_line = text.qt()
        painter.setPen(Qt.GlobalColor.gray)  # for the marks of tabs and spaces; letters have their own colour
        qt_line.draw(painter, QPointF(x + text.indent, baseline - qt_line.ascent()))
    if text.index == 0 and paragraph.setting.label:
        mark = replace(paragraph.content.paragraph.mark, underline=False)
        painter.setFont(font_for(mark))
        painter.setPen(text_colour(mark))
        painter.drawText(QPointF(x + text.x_of(0) - paragraph.label_width, baseline), paragraph.setting.label)
    if "\t" in paragraph.shown and any(stop.leader != "none" for stop in paragraph.style.tabs):
        _paint_leaders(painter, text, x, baseline)


def _paint_leaders(painter: QPainter, text: TextLine, x: float, baseline: float) -> None:
    offset, stops = text.start, text.paragraph.tab_stops()
    for before_tab in text.paragraph.text_of(text).split("\t")[:-1]:
        offset += qt_length(before_tab) + 1
        left, right = text.x_of(offset - 1), text.x_of(offset)
        leader = next((stop.leader for stop in stops if stop.position * UNIT > left + 0.5), "none")
        if leader != "none":
            _rule(painter, QLineF(x + left, baseline, x + right, baseline), 0.75, _LEADERS[leader])
