"""A small chart of a few series, for the window and for a picture file."""

import math
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLocale, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from editor.ui.pdf import require_application
from ml.refusal import Refusal

_COLOURS = ("#3b7ddd", "#e07b1a", "#2f9e62", "#b3509e")
Align = Qt.AlignmentFlag


class Chart(NamedTuple):
    series: dict[str, list[tuple[float, float]]]
    across: str
    up: str = ""
    joined: bool = True


def _ticks(values: list[float]) -> list[float]:
    """Round values that span these."""
    low, high = min(values, default=0), max(values, default=1)
    rough = (high - low or abs(high) or 5) / 5
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * each for each in (1, 2, 5, 10) if unit * each >= rough)
    first = math.floor(low / step)
    return [step * index for index in range(first, max(first + 1, math.ceil(high / step)) + 1)]


def paint_chart(painter: QPainter, area: QRectF, chart: Chart, ink: QColor) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    line, points = painter.fontMetrics().height(), [point for each in chart.series.values() for point in each]
    across, up = _ticks([x for x, _ in points]), _ticks([y for _, y in points])
    frame = area.adjusted(3.2 * line, 2 * line, -1.5 * line, -2.8 * line)

    def place(x: float, y: float) -> QPointF:
        right, high = (x - across[0]) / (across[-1] - across[0]), (y - up[0]) / (up[-1] - up[0])
        return QPointF(frame.left() + right * frame.width(), frame.bottom() - high * frame.height())

    def label(centre: QPointF, text: str | float) -> None:
        painter.setPen(ink)
        written = text if isinstance(text, str) else QLocale().toString(float(text), "g", 5)
        painter.drawText(
            QRectF(centre.x() - 300, centre.y() - line, 600, 2 * line), Align.AlignCenter, written
        )

    for y in up:
        painter.setPen(QColor(ink.red(), ink.green(), ink.blue(), 40))
        painter.drawLine(place(across[0], y), place(across[-1], y))
        label(place(across[0], y) - QPointF(1.6 * line, 0), y)
    for x in across:
        label(place(x, up[0]) + QPointF(0, 0.9 * line), x)
    label(QPointF(frame.center().x(), area.bottom() - 0.7 * line), chart.across)
    left = area.left() + 0.5 * line
    painter.drawText(QPointF(left, area.top() + line), chart.up)
    left += painter.fontMetrics().horizontalAdvance(chart.up) + 2 * line
    for (name, values), colour in zip(chart.series.items(), _COLOURS, strict=False):
        places = [place(*point) for point in values]
        painter.setPen(QPen(QColor(colour), 2))
        painter.setBrush(QColor(colour))
        if chart.joined:
            painter.drawPolyline(places)
        for centre in (*places, QPointF(left, area.top() + 0.7 * line)):
            painter.drawEllipse(centre, line / 8, line / 8)
        painter.setPen(ink)
        painter.drawText(QPointF(left + 0.6 * line, area.top() + line), name)
        left += painter.fontMetrics().horizontalAdvance(name) + 2 * line


class Plot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chart = Chart({}, "")
        self.setMinimumSize(QSize(300, 190))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def draw(self, chart: Chart) -> None:
        self.chart = chart
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if any(self.chart.series.values()):
            with QPainter(self) as painter:
                paint_chart(
                    painter, QRectF(self.rect()), self.chart, self.palette().color(QPalette.ColorRole.Text)
                )


def save_chart(chart: Chart, path: Path) -> None:
    require_application()
    image = QImage(1440, 900, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        paint_chart(painter, QRectF(0, 8, 720, 436), chart, QColor("#22262e"))
    if not image.save(str(path)):
        raise Refusal("Не удалось записать рисунок {path}.", path=path)
