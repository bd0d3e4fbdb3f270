"""Breaks one paragraph into lines."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import count, takewhile

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QTextBlock, QTextCharFormat, QTextLayout, QTextLine, QTextOption

from editor.document.changes.paragraphs import size
from editor.document.model import Footnote, Run
from editor.document.styles import TabStop
from editor.ui.pages.metrics import inline_extent, line_box, text_extent
from editor.ui.pages.pieces import Frame, Line, Piece
from editor.ui.text.formats import UNIT, font_for
from editor.ui.text.offsets import qt_length, split_at
from editor.ui.text.rich_text import BlockContent

_ALIGNMENTS = {
    "left": Qt.AlignmentFlag.AlignLeft,
    "center": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight,
    "justify": Qt.AlignmentFlag.AlignJustify,
}
_TAB_TYPES = {
    "left": QTextOption.TabType.LeftTab,
    "center": QTextOption.TabType.CenterTab,
    "right": QTextOption.TabType.RightTab,
    "decimal": QTextOption.TabType.DelimiterTab,
}
_NARROWEST = 8 * UNIT


@dataclass(frozen=True, slots=True)
class Overlay:
    """Text that is shown in a paragraph but is no part of the document: ghost text, or an input method's."""

    offset: int
    text: str
    format: QTextCharFormat


@dataclass(frozen=True, slots=True)
class Setting:
    """What a paragraph's lines depend on besides the paragraph itself."""

    width: float
    default_tab: float
    label: str = ""
    first_note: int = 1
    overlay: Overlay | None = None
    show_marks: bool = False


@dataclass(slots=True, eq=False)
class TextLine:
    """Offsets here count the overlay's letters too."""

    paragraph: SetParagraph
    index: int
    start: int
    end: int
    indent: float
    option: QTextOption
    height: float = 0.0
    baseline: float = 0.0
    ascent: float = 0.0
    descent: float = 0.0

    def qt(self) -> QTextLine:
        # Qt measures tabs from the line's own start whenever it draws, so each line has its option.
        layout = self.paragraph.block.layout()
        layout.setTextOption(self.option)
        return layout.lineAt(self.index)

    def x_of(self, offset: int) -> float:
        return self.indent + self.qt().cursorToX(offset)[0]  # type: ignore[index]

    def offset_at(self, x: float) -> int:
        return self.qt().xToCursor(x - self.indent)


class SetParagraph:
    """Its lines refer to it and not it to them, so that they are freed without a collection of garbage."""

    def __init__(self, block: QTextBlock, content: BlockContent, setting: Setting) -> None:
        self.block, self.content, self.setting = block, content, setting
        self.style = content.paragraph.style
        self.shown = block.text()
        self.overlay_start = self.overlay_length = 0
        self.label_width = 0.0  # with the gap after it
        self.line_ends: list[int] = []

    def set(self) -> Piece:
        self._show_overlay()
        lines = self._break_lines()
        self.line_ends = [line.end for line in lines]
        return self._place_lines(lines)

    def shown_offset(self, offset: int) -> int:
        return offset + self.overlay_length if offset > self.overlay_start else offset

    def text_offset(self, shown: int) -> int:
        return max(self.overlay_start, shown - self.overlay_length) if shown > self.overlay_start else shown

    def line_index(self, shown: int) -> int:
        return min(bisect_right(self.line_ends, shown), len(self.line_ends) - 1)

    def _show_overlay(self) -> None:
        layout, overlay = self.block.layout(), self.setting.overlay
        if overlay is None:
            if layout.preeditAreaText():
                layout.setPreeditArea(-1, "")
                layout.clearFormats()
            return
        self.overlay_start, self.overlay_length = overlay.offset, qt_length(overlay.text)
        self.shown = overlay.text.join(split_at(self.shown, overlay.offset))
        look = QTextLayout.FormatRange()
        look.start, look.length, look.format = self.overlay_start, self.overlay_length, overlay.format
        layout.setPreeditArea(overlay.offset, overlay.text)
        layout.setFormats([look])

    def tab_stops(self) -> list[TabStop]:
        """The paragraph's own stops, its hanging indent, and the default stops after those."""
        # Text that ends exactly at the edge would wrap by a rounding error.
        edge = self.setting.width / UNIT - self.style.right - 0.1
        stops = [
            replace(stop, position=edge) if stop.kind == "right" and stop.position > edge else stop
            for stop in self.style.tabs
        ]
        if self.style.first_line < 0:
            stops.append(TabStop(self.style.left))
        stops.sort(key=lambda stop: stop.position)
        step = max(self.setting.default_tab, 1.0)
        after = stops[-1].position if stops else min(0.0, self.style.left)
        defaults = (multiple * step for multiple in count(int(after // step) + 1))
        return stops + [
            TabStop(x) for x in takewhile(lambda x: x < self.setting.width / UNIT + step, defaults)
        ]

    def _first_indent(self) -> float:
        start = (self.style.left + self.style.first_line) * UNIT
        if (numbering := self.style.numbering) is None:
            return start
        suffix = numbering.levels[numbering.level].suffix
        metrics = QFontMetricsF(font_for(self.content.paragraph.mark))
        end = start + metrics.horizontalAdvance(self.setting.label + suffix.strip("\t"))
        if suffix == "\t":
            end = next((stop.position * UNIT for stop in self.tab_stops() if stop.position * UNIT > end), end)
        self.label_width = end - start
        return end

    def _option(self, indent: float) -> QTextOption:
        option = QTextOption(_ALIGNMENTS[self.style.alignment])
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        option.setUseDesignMetrics(True)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        if self.setting.show_marks:
            option.setFlags(QTextOption.Flag.ShowTabsAndSpaces)
        if "\t" in self.shown:
            option.setTabs(
                [
                    QTextOption.Tab(x, _TAB_TYPES[stop.kind], ",")
                    for stop in self.tab_stops()
                    if (x := stop.position * UNIT - indent) > 0.5
                ]
            )
        return option

    def _break_lines(self) -> list[TextLine]:
        layout, lines = self.block.layout(), list[TextLine]()
        right = self.setting.width - self.style.right * UNIT
        indent = self._first_indent()
        option = self._option(indent)
        layout.setTextOption(option)
        layout.beginLayout()
        while (qt_line := layout.createLine()).isValid():
            qt_line.setLineWidth(max(right - indent, _NARROWEST))
            start = qt_line.textStart()
            lines.append(TextLine(self, len(lines), start, start + qt_line.textLength(), indent, option))
            if len(lines) == 1:
                indent = self.style.left * UNIT
                option = self._option(indent)
                layout.setTextOption(option)
        layout.endLayout()
        if self.style.alignment == "justify":
            for line in filter(self._stays_ragged, lines):
                line.option = QTextOption(line.option)
                line.option.setAlignment(Qt.AlignmentFlag.AlignLeft)
        return lines

    def _stays_ragged(self, line: TextLine) -> bool:
        """Stretching must not push text off its tab stop, nor move the caret when ghost text wraps."""
        if (
            self.overlay_length
            and self.overlay_start == self.block.length() - 1
            and line.end >= self.overlay_start
        ):
            return True
        return "\t" in self.shown and "\t" in self.text_of(line).strip("\t")

    def text_of(self, line: TextLine) -> str:
        return split_at(split_at(self.shown, line.end)[0], line.start)[1]

    def _place_lines(self, lines: list[TextLine]) -> Piece:
        paragraph, style = self.content.paragraph, self.style
        extents, notes, offset = [], list[tuple[int, Footnote]](), 0
        for item in filter(size, paragraph.inlines):
            end = offset + (qt_length(item.text) if isinstance(item, Run) else 1)
            extents.append((self.shown_offset(offset), self.shown_offset(end), inline_extent(item)))
            if isinstance(item, Footnote):
                notes.append((self.shown_offset(end) - 1, item))
            offset = end
        piece = Piece(
            space_before=style.space_before * UNIT,
            space_after=style.space_after * UNIT,
            starts_page=style.page_break_before,
            keep_with_next=style.keep_with_next,
        )
        fallback = extents[-1][2] if extents and self.overlay_length else text_extent(paragraph.mark)
        for line in lines:
            inside = [extent for start, end, extent in extents if start < line.end and end > line.start]
            line.ascent, line.descent = map(max, zip(*inside or [fallback], strict=True))
            line.height, line.baseline = line_box(style, line.ascent, line.descent)
            top = piece.height
            reach = top + min(line.height, line.baseline + line.descent)
            numbered = enumerate(notes, self.setting.first_note)
            own = tuple((number, note) for number, (at, note) in numbered if line.start <= at < line.end)
            piece.lines.append(Line(line, 0.0, top, top, reach, self._may_start_page(line.index), own))
            piece.height += line.height
        if style.background or style.borders:
            left = (style.left + min(style.first_line, 0)) * UNIT
            rect = QRectF(left, 0, self.setting.width - style.right * UNIT - left, piece.height)
            piece.frames.append(Frame(rect, style.borders, style.background))
        if self.content.is_filler and not self.overlay_length:
            piece.height = piece.lines[0].reach = 0.0
        return piece

    def _may_start_page(self, index: int) -> bool:
        if index == 0:
            return True
        strands_a_line = index in (1, len(self.line_ends) - 1)
        return not self.style.keep_together and not (self.style.widow_control and strands_a_line)
