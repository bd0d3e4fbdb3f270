"""Heights of text as Word measures them."""

import struct
from functools import cache

from PySide6.QtGui import QFontMetricsF, QRawFont

from editor.document.model import Inline, Picture
from editor.document.styles import CharStyle, ParagraphStyle
from editor.ui.text.formats import UNIT, font_for


@cache
def _face_extent(family: str) -> tuple[float, float]:
    """Height above and below the baseline, in ems."""
    font = font_for(CharStyle(family, size=256))
    metrics, face = QFontMetricsF(font), QRawFont.fromFont(font)
    # Qt drops the font's line gap, without which Times New Roman sets 4% tighter than in Word.
    header = bytes(face.fontTable("hhea").data())
    gap = struct.unpack_from(">h", header, 8)[0] / face.unitsPerEm() if header else 0.0
    return metrics.ascent() / font.pixelSize() + max(gap, 0.0), metrics.descent() / font.pixelSize()


def text_extent(style: CharStyle) -> tuple[float, float]:
    above, below = _face_extent(style.font)
    return above * style.size * UNIT, below * style.size * UNIT


def inline_extent(item: Inline) -> tuple[float, float]:
    return (item.height * UNIT, 0.0) if isinstance(item, Picture) else text_extent(item.style)


def line_box(style: ParagraphStyle, ascent: float, descent: float) -> tuple[float, float]:
    """The height of a line, and its baseline from its top."""
    natural = ascent + descent
    if style.line_rule == "multiple":
        height = natural * style.line_spacing
        return height, ascent if height >= natural else height - descent
    height = style.line_spacing * UNIT
    if style.line_rule == "exact":
        return height, height * 0.8
    return max(height, natural), max(height, natural) - descent
