"""A document being edited."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QAbstractTextDocumentLayout, QTextBlock, QTextCursor, QTextDocument

from editor.document.model import LINE_BREAK, Document, Footnote, Paragraph, Run
from editor.document.styles import CharStyle
from editor.ui.text.block_cache import BlockCache, BlockChange
from editor.ui.text.formats import OBJECT_CHARACTER, BlockLook, Formats, InlineObject
from editor.ui.text.offsets import qt_length, split_at
from editor.ui.text.reading import Outline, read_blocks, read_outline, read_paragraph
from editor.ui.text.writing import insert_blocks, insert_inlines

_END_OF_TABLE = "\ufdd1"


@dataclass(slots=True, eq=False)
class BlockContent:
    paragraph: Paragraph
    is_filler: bool  # an empty block that is there only because a table is beside it
    text: str  # as in `Document.text()`
    words: int
    notes: list[Footnote]


class _NoLayout(QAbstractTextDocumentLayout):
    """Keeps Qt from laying the text out; `editor.ui.pages` does that."""

    def documentChanged(self, position: int, removed: int, added: int) -> None:
        pass

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        return QRectF()


def _as_plain(text: str) -> str:
    return text.replace(OBJECT_CHARACTER, "").replace(LINE_BREAK, "\n")


class RichText(QTextDocument):
    """Qt keeps the characters, cursors and undo history; formatting is the model's (see `Formats`).

    `contents`, `outline` and all that is built on them describe the text as of the last finished edit.
    """

    blocks_changed = Signal(object)  # BlockChange

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.formats = Formats()
        self.edits = 0  # grows with every change, undo included
        self.caret = QTextCursor(self)  # undo brings it back to where it was before the step
        self._outline: Outline | None = None
        self._paragraph_blocks: list[int] | None = None
        self.setUndoRedoEnabled(False)
        self.replace_all(document)
        self.caret.setPosition(0)
        self.setDocumentLayout(_NoLayout(self))
        self.setUndoRedoEnabled(True)
        self.setModified(False)
        self.contents = BlockCache(self.blockCount(), self._read_block)
        self.contentsChange.connect(self._note_change)

    def _read_block(self, number: int) -> BlockContent:
        block = self.findBlockByNumber(number)
        paragraph = read_paragraph(block, self.formats)
        text = _as_plain(paragraph.text())
        is_filler = not paragraph.inlines and self.look(block).is_filler and self._touches_table(block)
        if is_filler:  # a selection may have swept it into a list or given it spacing
            paragraph = Paragraph(mark=paragraph.mark)
        notes = [item for item in paragraph.inlines if isinstance(item, Footnote)]
        return BlockContent(paragraph, is_filler, text, len(text.split()), notes)

    def _touches_table(self, block: QTextBlock) -> bool:
        position = block.position()
        precedes = self.frameAt(position + 1).firstPosition() == position + 1
        return precedes or self.characterAt(position - 1) == _END_OF_TABLE

    def _note_change(self, position: int, _removed: int, added: int) -> None:
        end = self.characterCount() - 1
        first = self.findBlock(min(position, end)).blockNumber()
        count = self.findBlock(min(position + added, end)).blockNumber() - first + 1
        change = BlockChange(first, count - (self.blockCount() - len(self.contents)), count)
        self.contents.forget(change)
        self._paragraph_blocks = None
        if not change.is_in_one_block:
            self._outline = None
        self.edits += 1
        self.blocks_changed.emit(change)

    @property
    def outline(self) -> Outline:
        if self._outline is None:
            self._outline = read_outline(self, self.formats)
        return self._outline

    @property
    def furniture(self) -> Document:
        """The page set-up, headers and footers, as a document without a body."""
        return self.formats.furniture(self.rootFrame().frameFormat())

    def set_furniture(self, document: Document) -> None:
        self.rootFrame().setFrameFormat(self.formats.root_format(replace(document, blocks=[])))

    def snapshot(self) -> Document:
        """The whole document. It shares parts with later snapshots, so it is for reading, on any thread."""
        return replace(self.furniture, blocks=read_blocks(self.outline, self.paragraph_at))

    def paragraph_at(self, number: int) -> Paragraph | None:
        content = self.contents[number]
        return None if content.is_filler else content.paragraph

    def replace_all(self, document: Document) -> None:
        with self.one_step() as cursor:
            cursor.select(QTextCursor.SelectionType.Document)
            cursor.removeSelectedText()
            insert_blocks(cursor, document.blocks or [Paragraph()], self.formats)
            self.set_furniture(document)

    @contextmanager
    def one_step(self, join: bool = False) -> Iterator[QTextCursor]:
        """All edits made inside are one undo step; with `join`, part of the step before."""
        cursor = QTextCursor(self.caret)
        if join:
            cursor.joinPreviousEditBlock()
        else:
            cursor.beginEditBlock()
        try:
            yield cursor
        finally:
            cursor.endEditBlock()

    def between(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self)
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def whole_block(self, block: QTextBlock) -> QTextCursor:
        return self.between(block.position(), block.position() + block.length() - 1)

    def span(self, paragraph_index: int, start: int, end: int) -> QTextCursor:
        """Selects `text()[start:end]` of one of `snapshot().paragraphs()`."""
        if self._paragraph_blocks is None:
            self._paragraph_blocks = [at for at, each in enumerate(self.contents.all()) if not each.is_filler]
        block = self.findBlockByNumber(self._paragraph_blocks[paragraph_index])
        text = block.text()
        places: Sequence[int] = range(len(text) + 1)
        if OBJECT_CHARACTER in text:
            places = [place for place in places if text[place : place + 1] != OBJECT_CHARACTER]
        first, last = places[start], places[end - 1] + 1 if end > start else places[start]
        return self.between(*(block.position() + qt_length(text[:place]) for place in (first, last)))

    def replace(self, cursor: QTextCursor, text: str, style: CharStyle | None = None) -> None:
        """Puts text in place of the cursor's selection, by default in the style of its first letter."""
        style = style or self.style_at(cursor)
        with self.one_step():
            cursor.removeSelectedText()
            insert_inlines(cursor, [Run(text, style)], self.formats, style)

    def set_object(self, position: int, item: InlineObject) -> None:
        cursor = self.between(position, position + 1)
        cursor.setCharFormat(self.formats.object_format(item, self.formats.char_style(cursor.charFormat())))

    def look(self, block: QTextBlock) -> BlockLook:
        return self.formats.block_look(block.blockFormat())

    def style_at(self, cursor: QTextCursor) -> CharStyle:
        """The style of the first selected letter, or else of the letter before the caret."""
        start = cursor.selectionStart()
        block = self.findBlock(start)
        if block.length() == 1:
            return self.look(block).mark
        if (
            cursor.hasSelection() or start == block.position()
        ) and start < block.position() + block.length() - 1:
            start += 1
        qt_format = self.between(start, start).charFormat()
        style = self.formats.char_style(qt_format)
        return replace(style, script="normal") if self.formats.inline_object(qt_format) else style

    def around(self, position: int, paragraphs_after: int = 3) -> tuple[str, str]:
        """All the plain text before a position, and the text that follows it for a few paragraphs."""
        block = self.findBlock(position)
        number, contents = block.blockNumber(), self.contents.all()
        head, tail = map(_as_plain, split_at(block.text(), position - block.position()))
        earlier = [content.text for content in contents[:number] if not content.is_filler]
        later = [content.text for content in contents[number + 1 : number + 1 + paragraphs_after]]
        return "\n".join([*earlier, head]), "\n".join([tail, *later])

    def word_count(self) -> int:
        return sum([content.words for content in self.contents.all()])
