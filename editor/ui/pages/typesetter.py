"""Keeps the lines of every paragraph and table, and sets again only what has changed."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCharFormat, QTextCursor

from editor.document.changes.paragraphs import sliced
from editor.document.model import Footnote
from editor.ui.pages.numbering import Numbers
from editor.ui.pages.objects import ObjectPainter
from editor.ui.pages.paragraph import Overlay, SetParagraph, Setting
from editor.ui.pages.pieces import Piece, stack
from editor.ui.pages.table import cell_widths, set_table
from editor.ui.text.block_cache import BlockCache, BlockChange
from editor.ui.text.formats import OBJECT_TYPE, UNIT
from editor.ui.text.reading import Outline, TableOutline
from editor.ui.text.rich_text import RichText

_PARAGRAPH_EFFORT = 300  # a paragraph costs as much as this many of its letters
_CELLS_AT_ONCE = 60


class UnfinishedError(Exception):
    """A part of a large table has been set. Asking again sets more."""


class Typesetter(QObject):
    """A text has one typesetter, because its blocks hold the lines."""

    outdated = Signal(int)  # lines from this block on may have moved

    def __init__(self, text: RichText) -> None:
        super().__init__(text)
        self.text = text
        self.furniture = text.furniture
        self.effort = 0  # all the work so far, in letters
        self._show_marks = False
        self._overlay: Overlay | None = None
        self._overlay_place = QTextCursor(text)
        self._paragraphs = BlockCache[list[Piece]](text.blockCount(), lambda _: [])
        self._tables: dict[TableOutline, Piece] = {}
        self._edited_in_table: dict[TableOutline, dict[int, Piece]] = {}  # former lines, by block
        self._numbers = Numbers(text)
        self.objects = ObjectPainter(text.formats, self._note_number)
        text.documentLayout().registerHandler(OBJECT_TYPE, self.objects)
        text.blocks_changed.connect(self._forget)

    @property
    def width(self) -> float:
        return self.furniture.page.text_width * UNIT

    def release(self) -> None:
        self._paragraphs.forget(BlockChange(0, count := len(self._paragraphs), count))
        self._tables, self._edited_in_table = {}, {}

    def piece(self, part: int | TableOutline, gradually: bool = False) -> Piece:
        """A paragraph or a table of the body."""
        if isinstance(part, int):
            return self._paragraph(part, self.width)
        if gradually and part not in self._tables:
            self._set_some_cells(part)
        edited = self._edited_in_table.pop(part, {})
        kept = self._tables.get(part)
        if kept is None or not all(self._swap_in(kept, number, old) for number, old in edited.items()):
            self._tables[part] = set_table(part, self.width, self.flow)
        return self._tables[part]

    def _set_some_cells(self, table: TableOutline) -> None:
        widths = cell_widths(table, self.width)
        unset = [cell for cell in table.cells if not self._paragraphs[cell.content.first]]
        if len(unset) > _CELLS_AT_ONCE:
            for cell in unset[:_CELLS_AT_ONCE]:
                self.flow(cell.content, widths[cell])
            raise UnfinishedError

    def _swap_in(self, table: Piece, number: int, old: Piece) -> bool:
        """Most keys move no line, and then a table of any size need not be put together again."""
        new = self._paragraph(number, old.paragraph.setting.width)
        if new.paragraph.style != old.paragraph.style or new.shape() != old.shape():
            return False
        replaced = old.paragraph
        for line in table.lines:
            if line.text.paragraph is replaced:
                line.text = new.lines[line.text.index].text
        return True

    def flow(self, outline: Outline, width: float) -> Piece:
        return stack(
            self._paragraph(part, width) if isinstance(part, int) else set_table(part, width, self.flow)
            for part in outline.parts()
        )

    def _paragraph(self, number: int, width: float) -> Piece:
        label, first_note = self._numbers.of(number)
        overlay = self._overlay if self._overlay and self._overlay_place.blockNumber() == number else None
        setting = Setting(
            width, self.furniture.page.default_tab, label, first_note, overlay, self._show_marks
        )
        kept = self._paragraphs[number]
        if not kept or kept[0].paragraph.setting != setting:
            block = self.text.dressed(number)
            kept[:] = [SetParagraph(block, self.text.contents[number], setting).set()]
            self.effort += block.length() + _PARAGRAPH_EFFORT
        return kept[0]

    def show_marks(self, shown: bool) -> None:
        if shown != self._show_marks:
            self._show_marks = shown
            self.release()
            self._move(0, self.text.blockCount())

    def show_overlay(self, position: int, text: str, qt_format: QTextCharFormat) -> None:
        self.hide_overlay()
        self._overlay_place.setPosition(position)
        self._overlay = Overlay(self._overlay_place.positionInBlock(), text, qt_format)
        self._reset_overlay_block()

    def hide_overlay(self) -> None:
        if self._overlay is not None:
            self._overlay = None
            block = self._overlay_place.block()
            # At once, because Qt's cursor movement reads the layout's text.
            block.layout().setPreeditArea(-1, "")
            block.layout().clearFormats()
            self._reset_overlay_block()

    def _drop_lines(self, change: BlockChange) -> None:
        table, kept = self.text.outline.table_around(change.first), self._paragraphs[change.first]
        if table and kept:
            self._edited_in_table.setdefault(table, {}).setdefault(change.first, kept[0])
        self._paragraphs.forget(change)

    def _move(self, first: int, last: int) -> None:
        outline = self.text.outline
        self._tables = {
            table: piece
            for table, piece in self._tables.items()
            if outline.tables.get(table.first) is table
            and (first == last or table.last < first or table.first > last)
        }
        self._edited_in_table = {
            table: old for table, old in self._edited_in_table.items() if table in self._tables
        }
        table = outline.table_around(first)
        self.outdated.emit(table.first if table else first)

    def _reset_overlay_block(self) -> None:
        number = self._overlay_place.blockNumber()
        self._drop_lines(BlockChange(number, 1, 1))
        self._move(number, number)

    def _forget(self, change: BlockChange) -> None:
        self._drop_lines(change)
        self.hide_overlay()
        first, last = change.first, change.first + change.added - 1
        for number in range(first, last + 1):
            # Qt's cursors measure whatever lines a block has, and crash on those made for other text.
            self.text.findBlockByNumber(number).clearLayout()
        if (furniture := self.text.furniture) is not self.furniture:
            self.furniture, first, last = furniture, 0, self.text.blockCount()
        if self._numbers.follow(change):
            last = self.text.blockCount()
        self._move(first, last)

    def _note_number(self, position: int) -> int:
        block = self.text.findBlock(position)
        first = self._numbers.of(block.blockNumber())[1]
        before = sliced(self.text.paragraph_at(block.blockNumber()), 0, self.text.place_of(position).offset)
        return first + sum(isinstance(item, Footnote) for item in before)
