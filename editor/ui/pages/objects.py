"""Pictures, footnote marks and page numbers, which stand in a line like letters."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QImageReader,
    QPaintEngine,
    QPainter,
    QPyTextObject,
    QTextDocument,
    QTextFormat,
)

from editor.document.model import Footnote, PageField, Picture
from editor.ui.text.formats import UNIT, Formats, font_for, text_colour

# Not SVG, which can refer to other files.
_RASTER_FORMATS = {b"png", b"jpeg", b"gif", b"bmp", b"tiff", b"webp"}
_RAISED_SIZE = 2 / 3


def decode_picture(data: bytes) -> QImage:
    """A null image when the data is no raster picture."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    return reader.read() if bytes(reader.format().data()) in _RASTER_FORMATS else QImage()


@lru_cache(maxsize=32)
def _for_screen(data: bytes, width: int, height: int) -> QImage:
    """Scaling a photograph at every key press would take longer than all the rest."""
    image = decode_picture(data)
    if image.width() <= width:
        return image
    return image.scaled(max(width, 1), max(height, 1), mode=Qt.TransformationMode.SmoothTransformation)


class ObjectPainter(QPyTextObject):
    def __init__(self, formats: Formats, note_number: Callable[[int], int]) -> None:
        super().__init__()
        self._formats = formats
        self._note_number = note_number
        self.fields = {"page": 1, "pages": 1}
        self.knows_its_page = False  # the body is set before it is known which page a field lands on

    def _label(self, item: Footnote | PageField, position: int) -> tuple[str, QFont]:
        if isinstance(item, PageField):
            return str(self.fields[item.kind]), font_for(item.style)
        small = replace(item.style, size=item.style.size * _RAISED_SIZE)
        return str(self._note_number(position)), font_for(small)

    def intrinsicSize(self, document: QTextDocument, position: int, qt_format: QTextFormat) -> QSizeF:
        item = self._formats.inline_object(qt_format)
        if item is None:
            return QSizeF()
        if isinstance(item, Picture):
            return QSizeF(item.width * UNIT, item.height * UNIT)
        label, font = self._label(item, position)
        if isinstance(item, PageField) and not self.knows_its_page:
            label = "00"
        return QSizeF(QFontMetricsF(font).horizontalAdvance(label), item.style.size * UNIT * 0.75)

    def drawObject(
        self,
        painter: QPainter,
        rect: QRectF | QRect,
        document: QTextDocument,
        position: int,
        qt_format: QTextFormat,
    ) -> None:
        item = self._formats.inline_object(qt_format)
        if isinstance(item, Picture):
            self._draw_picture(painter, QRectF(rect), item)
        elif item is not None:
            label, font = self._label(item, position)
            rise = rect.height() * 0.45 if isinstance(item, Footnote) else 0.0
            painter.setFont(font)
            painter.setPen(text_colour(item.style))
            painter.drawText(QPointF(rect.left(), rect.bottom() - rise), label)

    def _draw_picture(self, painter: QPainter, rect: QRectF, picture: Picture) -> None:
        if painter.paintEngine().type() == QPaintEngine.Type.Raster:
            pixels = painter.deviceTransform().mapRect(rect).size().toSize()
            image = _for_screen(picture.data, pixels.width(), pixels.height())
        else:
            image = decode_picture(picture.data)
        if image.isNull():  # a kind that only Word draws; it is kept for saving
            painter.fillRect(rect, QColor("#eeeeee"))
            painter.setPen(Qt.GlobalColor.gray)
            painter.drawRect(rect)
        else:
            painter.drawImage(rect, image)
