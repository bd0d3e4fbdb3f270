"""Heights of text as Word measures them."""

import struct
from functools import cache

from PySide6.QtGui import QFontMetricsF, QRawFont

from editor.document.styles import CharStyle, ParagraphStyle
from editor.ui.text.formats import UNIT, font_for

Extent = tuple[float, float]  # above and below the baseline


@cache
def _face_extent(family: str) -> Extent:
    """In ems."""
    font = font_for(CharStyle(family, size=256))
    metrics, face = QFontMetricsF(font), QRawFont.fromFont(font)
    # Qt drops the font's line gap, without which Times New Roman sets 4% tighter than in Word.
    header = bytes(face.fontTable("hhea").data())
    gap = struct.unpack_from(">h", header, 8)[0] / face.unitsPerEm() if header else 0.0
    return metrics.ascent() / font.pixelSize() + max(gap, 0.0), metrics.descent() / font.pixelSize()


def text_extent(style: CharStyle) -> Extent:
    above, below = _face_extent(style.font)
    return above * style.size * UNIT, below * style.size * UNIT


def line_box(style: ParagraphStyle, ascent: float, descent: float, letters: float) -> tuple[float, float]:
    """The height of a line, and its baseline from its top. Spacing multiplies its `letters`, not a picture."""
    natural = ascent + descent
    if style.line_rule == "multiple":
        height = natural + letters * (style.line_spacing - 1)
        return height, ascent if height >= natural else height - descent
    height = style.line_spacing * UNIT
    if style.line_rule == "exact":
        return height, height * 0.8
    return max(height, natural), max(height, natural) - descent
