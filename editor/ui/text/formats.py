"""Qt formats that stand for the model's styles.

A format holds the number of the style it was made from, and only that number is read back. So every
field survives editing and undo, whether or not Qt knows of it.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlockFormat,
    QTextCharFormat,
    QTextFormat,
    QTextFrameFormat,
    QTextTableFormat,
)

from editor.document.model import Document, Footnote, PageField, Picture
from editor.document.styles import GRID, Alignment, Borders, CharStyle, ParagraphStyle, VerticalAlignment

# Layout units in a point. Qt rounds a font's size to whole units; four keep Word's half points exact.
UNIT = 4
OBJECT_CHARACTER = "\ufffc"
OBJECT_TYPE = QTextFormat.ObjectTypes.UserObject.value + 1
_LOOK, _OBJECT = (QTextFormat.Property.UserProperty.value + step for step in (1, 2))
_SCRIPTS = {
    "normal": QTextCharFormat.VerticalAlignment.AlignNormal,
    "super": QTextCharFormat.VerticalAlignment.AlignSuperScript,
    "sub": QTextCharFormat.VerticalAlignment.AlignSubScript,
}

InlineObject = Picture | Footnote | PageField


@dataclass(frozen=True, slots=True)
class BlockLook:
    style: ParagraphStyle = field(default_factory=ParagraphStyle)
    mark: CharStyle = field(default_factory=CharStyle)
    is_filler: bool = False  # Qt needs a block on each side of a table; while empty, it is no paragraph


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
    """The styles and objects of one document."""

    def __init__(self) -> None:
        self._values: list[Any] = [None]
        self._numbers: dict[Hashable, int] = {}
        self._char_formats: dict[CharStyle, QTextCharFormat] = {}

    def _keep(self, value: object) -> int:
        self._values.append(value)
        return len(self._values) - 1

    def _number(self, look: Hashable) -> int:
        if (number := self._numbers.get(look)) is None:
            number = self._numbers[look] = self._keep(look)
        return number

    def _look(self, qt_format: QTextFormat) -> Any:
        return self._values[qt_format.intProperty(_LOOK)]

    def char_format(self, style: CharStyle) -> QTextCharFormat:
        if (made := self._char_formats.get(style)) is None:
            made = self._char_formats[style] = QTextCharFormat()
            made.setFont(font_for(style), QTextCharFormat.FontPropertiesInheritanceBehavior.FontPropertiesAll)
            made.setVerticalAlignment(_SCRIPTS[style.script])
            made.setForeground(text_colour(style))
            if style.highlight:
                made.setBackground(QColor(style.highlight))
            made.setProperty(_LOOK, self._number(style))
        return made

    def char_style(self, qt_format: QTextFormat) -> CharStyle:
        look = self._look(qt_format)
        return look if isinstance(look, CharStyle) else CharStyle()

    def object_format(self, item: InlineObject, style: CharStyle) -> QTextCharFormat:
        made = QTextCharFormat(self.char_format(style))
        made.setVerticalAlignment(_SCRIPTS["normal"])
        made.setObjectType(OBJECT_TYPE)
        made.setProperty(_OBJECT, self._keep(item))
        return made

    def restyled(self, qt_format: QTextFormat, style: CharStyle) -> QTextCharFormat:
        item = self.inline_object(qt_format)
        return self.char_format(style) if item is None else self.object_format(item, style)

    def inline_object(self, qt_format: QTextFormat) -> InlineObject | None:
        item = self._values[qt_format.intProperty(_OBJECT)]
        if isinstance(item, Footnote | PageField) and item.style != (style := self.char_style(qt_format)):
            return replace(item, style=style)
        return item

    def block_format(self, look: BlockLook) -> QTextBlockFormat:
        made = QTextBlockFormat()
        made.setProperty(_LOOK, self._number(look))
        return made

    def block_look(self, qt_format: QTextFormat) -> BlockLook:
        return self._look(qt_format) or BlockLook()

    def cell_format(self, look: CellLook) -> QTextCharFormat:
        made = QTextCharFormat()
        made.setProperty(_LOOK, self._number(look))
        return made

    def cell_look(self, qt_format: QTextFormat) -> CellLook:
        look = self._look(qt_format)
        return look if isinstance(look, CellLook) else CellLook()

    def table_format(self, look: TableLook) -> QTextTableFormat:
        made = QTextTableFormat()
        made.setProperty(_LOOK, self._number(look))
        return made

    def table_look(self, qt_format: QTextFormat) -> TableLook:
        return self._look(qt_format)

    def root_format(self, furniture: Document) -> QTextFrameFormat:
        made = QTextFrameFormat()
        made.setProperty(_LOOK, self._keep(furniture))
        return made

    def furniture(self, qt_format: QTextFormat) -> Document:
        return self._look(qt_format) or Document()
