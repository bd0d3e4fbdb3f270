"""Qt's fonts and formats for the model's styles, and the looks of tables."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import (
    QColor,
    QFont,
    QTextCharFormat,
    QTextFormat,
)

from editor.document.model import Footnote, InlineObject, PageField, Picture
from editor.document.styles import GRID, Alignment, Borders, CharStyle, VerticalAlignment

# Layout units in a point. Qt rounds a font's size to whole units; four keep Word's half points exact.
UNIT = 4
OBJECT_CHARACTER = "\ufffc"
OBJECT_TYPE = QTextFormat.ObjectTypes.UserObject.value + 1
_OBJECT = QTextFormat.Property.UserProperty.value + 1
_SCRIPTS = {
    "normal": QTextCharFormat.VerticalAlignment.AlignNormal,
    "super": QTextCharFormat.VerticalAlignment.AlignSuperScript,
    "sub": QTextCharFormat.VerticalAlignment.AlignSubScript,
}


@dataclass(frozen=True, slots=True)
class CellLook:
    borders: Borders = GRID
    background: str = ""
    vertical_alignment: VerticalAlignment = "top"


@dataclass(frozen=True, slots=True)
class RowLook:
    height: float = 0.0
    is_header: bool = False


@dataclass(frozen=True, slots=True)
class TableLook:
    column_widths: tuple[float, ...]
    rows: tuple[RowLook, ...]
    alignment: Alignment
    indent: float
    padding: float


@lru_cache(maxsize=512)
def font_for(style: CharStyle) -> QFont:
    font = QFont([style.font])
    font.setPixelSize(max(1, round(style.size * UNIT)))
    font.setBold(style.bold)
    font.setItalic(style.italic)
    font.setUnderline(style.underline)
    font.setStrikeOut(style.strike)
    font.setKerning(False)  # as in Word, so that lines break in the same places
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    if style.letter_spacing:
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, style.letter_spacing * UNIT)
    if style.caps or style.small_caps:
        font.setCapitalization(
            QFont.Capitalization.AllUppercase if style.caps else QFont.Capitalization.SmallCaps
        )
    return font


def text_colour(style: CharStyle) -> QColor:
    return QColor(style.color or "black")


class Formats:
    """The Qt formats of one document's styles and objects."""

    def __init__(self) -> None:
        self._objects: list[InlineObject | None] = [None]
        self._char_formats: dict[CharStyle, QTextCharFormat] = {}

    def char_format(self, style: CharStyle) -> QTextCharFormat:
        if (made := self._char_formats.get(style)) is None:
            made = self._char_formats[style] = QTextCharFormat()
            made.setFont(font_for(style), QTextCharFormat.FontPropertiesInheritanceBehavior.FontPropertiesAll)
            made.setVerticalAlignment(_SCRIPTS[style.script])
            made.setForeground(text_colour(style))
            if style.highlight:
                made.setBackground(QColor(style.highlight))
        return made

    def object_format(self, item: InlineObject) -> QTextCharFormat:
        made = QTextCharFormat(self.char_format(item.style))
        made.setVerticalAlignment(_SCRIPTS["normal"])
        made.setObjectType(OBJECT_TYPE)
        made.setProperty(_OBJECT, len(self._objects))
        self._objects.append(item)
        return made

    def inline_object(self, qt_format: QTextFormat) -> InlineObject | None:
        item = self._objects[qt_format.intProperty(_OBJECT)]
        return item if isinstance(item, (Picture, Footnote, PageField)) else None
