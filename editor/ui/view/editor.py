"""The caret, and every edit made at it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCharFormat, QTextCursor

from editor.document.model import Block, Document, Footnote, Inline, Paragraph, Picture, Run
from editor.document.styles import CharStyle, ParagraphStyle
from editor.ui.text import formatting
from editor.ui.text.formats import OBJECT_CHARACTER, BlockLook, InlineObject
from editor.ui.text.offsets import split_at
from editor.ui.text.rich_text import RichText
from editor.ui.text.tables import TableEditor, table_at
from editor.ui.text.writing import insert_blocks, insert_inlines
from editor.ui.view.autoreplace import autoreplacement

Move = QTextCursor.MoveOperation
KEEP_ANCHOR = QTextCursor.MoveMode.KeepAnchor


class Editor(QObject):
    moved = Signal()  # the caret, the selection or the style under them has changed
    typed = Signal(str)  # after `moved`, when the cause was typing; empty for Backspace

    def __init__(self, text: RichText) -> None:
        super().__init__(text)
        self.text = text
        self.autoreplace = True
        self._next_style: CharStyle | None = None  # chosen with nothing selected, for what is typed next
        self._typing_run: tuple[str, int] | None = None  # a kind of key, and `text.edits` after it

    @property
    def cursor(self) -> QTextCursor:
        return self.text.caret

    @property
    def char_style(self) -> CharStyle:
        return self._next_style or self.text.style_at(self.cursor)

    @property
    def paragraph_style(self) -> ParagraphStyle:
        return self.text.look(self.text.findBlock(self.cursor.selectionStart())).style

    @property
    def table(self) -> TableEditor | None:
        table = table_at(self.text, self.cursor.position())
        return TableEditor(self.text, self.cursor, table) if table else None

    def object_at(self, position: int) -> InlineObject | None:
        if self.text.characterAt(position) != OBJECT_CHARACTER:
            return None
        return self.text.formats.inline_object(self.text.between(position, position + 1).charFormat())

    def object_beside(self, position: int) -> int | None:
        """The position of a footnote's mark or a picture just after or before a position."""
        return next(
            (at for at in (position, position - 1) if isinstance(self.object_at(at), Footnote | Picture)),
            None,
        )

    def set_cursor(self, cursor: QTextCursor) -> None:
        self.text.caret = QTextCursor(cursor)
        self._next_style = self._typing_run = None
        self.moved.emit()

    def move_to(self, position: int, extend: bool = False) -> None:
        self.set_cursor(self.text.between(self.cursor.anchor() if extend else position, position))

    def move(self, operation: Move, extend: bool = False) -> None:
        self.cursor.movePosition(operation, KEEP_ANCHOR if extend else QTextCursor.MoveMode.MoveAnchor)
        self.set_cursor(self.cursor)

    def select_all(self) -> None:
        self.set_cursor(self.text.between(0, self.text.characterCount() - 1))

    @contextmanager
    def editing(self, run: str = "", join: bool = False) -> Iterator[None]:
        """One undo step. Edits in a row with the same `run` share it; `join` shares the last in any case."""
        joins = bool(run) and self._typing_run == (run, self.text.edits) and self.text.isModified()
        with self.text.one_step(join or joins):
            yield
        self._next_style, self._typing_run = None, (run, self.text.edits)
        self.moved.emit()

    def type_text(self, letters: str) -> None:
        """Undo takes typing back a word at a time, and an auto-replacement by itself."""
        if letters.isspace() and not self.text.characterAt(self.cursor.position() - 1).isspace():
            self._typing_run = None
        self.insert_text(letters, run="typing")
        line = split_at(self.cursor.block().text(), self.cursor.positionInBlock())[0]
        if self.autoreplace and (found := autoreplacement(line)):
            with self.editing():
                self.cursor.setPosition(self.cursor.position() - found[0], KEEP_ANCHOR)
                self.text.replace(self.cursor, found[1])
        self.typed.emit(letters)

    def insert_text(self, letters: str, run: str = "") -> None:
        self.insert(Run(letters, self.char_style), run)

    def insert(self, item: Inline, run: str = "") -> None:
        style = self.char_style
        with self.editing(run):
            self.cursor.removeSelectedText()
            insert_inlines(self.cursor, [item], self.text.formats, style)

    def insert_blocks(self, blocks: list[Block], join: bool = False) -> None:
        """The text on either side of the caret keeps its paragraph's look."""
        if not blocks:
            return
        with self.editing(join=join):
            self.cursor.removeSelectedText()
            look = self.text.look(self.cursor.block())

            def in_place(block: Block) -> Paragraph:
                return Paragraph(block.inlines if isinstance(block, Paragraph) else [], look.style, look.mark)

            blocks = list(blocks)
            if not isinstance(blocks[-1], Paragraph):
                blocks.append(in_place(blocks[-1]))
            if len(blocks) == 1 or not self.cursor.atBlockEnd():
                blocks[-1] = in_place(blocks[-1])
            if not self.cursor.atBlockStart():
                blocks[: isinstance(blocks[0], Paragraph)] = [in_place(blocks[0])]
            insert_blocks(self.cursor, blocks, self.text.formats)

    def new_paragraph(self, on_new_page: bool = False) -> None:
        char_style, style = self.char_style, self.paragraph_style
        if style.numbering and self.cursor.block().length() == 1 and not on_new_page:
            return self.change_paragraphs(formatting.without_list)
        with self.editing():
            self.cursor.removeSelectedText()
            look = replace(self.text.look(self.cursor.block()), is_filler=False)
            formatting.set_look(self.text, self.cursor.block(), look)
            style = replace(look.style, page_break_before=on_new_page)
            if self.cursor.atBlockEnd():
                look = BlockLook(replace(style, heading=0), char_style)
            else:
                look = BlockLook(style, look.mark)
            self.cursor.insertBlock(self.text.formats.block_format(look), QTextCharFormat())
        self.typed.emit("\n")

    def backspace(self, word: bool = False) -> None:
        style, at_start = self.paragraph_style, self.cursor.atBlockStart() and not self.cursor.hasSelection()
        if at_start and style.numbering:
            return self.change_paragraphs(formatting.without_list)
        if at_start and style.page_break_before:
            return self.change_paragraphs(lambda each: replace(each, page_break_before=False))
        with self.editing(run="" if word or self.cursor.hasSelection() else "backspace"):
            if word and not at_start and not self.cursor.hasSelection():
                start = QTextCursor(self.cursor)
                start.movePosition(Move.PreviousWord)
                self.cursor.setPosition(max(start.position(), self.cursor.block().position()), KEEP_ANCHOR)
            self.cursor.deletePreviousChar()
        self.typed.emit("")

    def delete(self, word: bool = False) -> None:
        with self.editing(run="" if word or self.cursor.hasSelection() else "delete"):
            if word and not self.cursor.atBlockEnd() and not self.cursor.hasSelection():
                self.cursor.movePosition(Move.NextWord, KEEP_ANCHOR)
            self.cursor.deleteChar()

    def undo(self) -> None:
        self._step(self.text.undo)

    def redo(self) -> None:
        self._step(self.text.redo)

    def _step(self, step: Callable[[QTextCursor], None]) -> None:
        plain, cursor = self.text.toRawText(), QTextCursor(self.cursor)
        step(cursor)
        # After a change of formatting alone, Qt would throw the caret to the end of the changed range.
        self.set_cursor(self.cursor if plain == self.text.toRawText() else cursor)

    def change_characters(self, change: Callable[[CharStyle], CharStyle]) -> None:
        """Changes the selection, or the word around the caret, or what will be typed next."""
        target, position = QTextCursor(self.cursor), self.cursor.position()
        inside_word = all(self.text.characterAt(at).isalnum() for at in (position - 1, position))
        if inside_word and not target.hasSelection():
            target.select(QTextCursor.SelectionType.WordUnderCursor)
        next_style = None if target.hasSelection() else change(self.char_style)
        formatting.change_characters(self.text, target, change)
        self._next_style = next_style
        self.moved.emit()

    def change_paragraphs(self, change: Callable[[ParagraphStyle], ParagraphStyle]) -> None:
        formatting.change_paragraphs(self.text, self.cursor, change)
        self.moved.emit()

    def set_furniture(self, furniture: Document) -> None:
        with self.editing():
            self.text.set_furniture(furniture)

    def change_object(self, position: int, item: InlineObject) -> None:
        with self.editing():
            self.text.set_object(position, item)

    def cycle_case(self) -> None:
        """Lower case, then a capital first letter, then upper case: of the selection, or of the word."""
        target = QTextCursor(self.cursor)
        if not target.hasSelection():
            target.select(QTextCursor.SelectionType.WordUnderCursor)
        anchor, position, length = self.cursor.anchor(), self.cursor.position(), self.text.characterCount()
        formatting.cycle_case(self.text, target)
        if length == self.text.characterCount():
            self.set_cursor(self.text.between(anchor, position))
