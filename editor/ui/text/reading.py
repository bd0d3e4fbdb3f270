"""From a QTextDocument to the plain model."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from PySide6.QtGui import QTextBlock, QTextCharFormat, QTextDocument, QTextFrame, QTextTable

from editor.document.model import Block, Cell, Inline, Paragraph, Row, Run, Table
from editor.ui.text.formats import CellLook, Formats, TableLook
from editor.ui.text.offsets import split_at


@dataclass(slots=True, eq=False)
class Outline:
    """The blocks `first` to `last` of the body or of one cell, and the tables directly among them."""

    first: int
    last: int
    tables: dict[int, TableOutline]  # by the number of the table's first block

    def parts(self, start: int = 0) -> Iterator[int | TableOutline]:
        """Each paragraph's block number and each table, in reading order."""
        number = max(start, self.first)
        while number <= self.last:
            table = self.tables.get(number)
            yield table or number
            number = table.last + 1 if table else number + 1

    def table_around(self, number: int) -> TableOutline | None:
        return next((table for table in self.tables.values() if table.first <= number <= table.last), None)


@dataclass(slots=True, eq=False)
class CellOutline:
    row: int
    column: int
    row_span: int
    column_span: int
    look: CellLook
    content: Outline


@dataclass(slots=True, eq=False)
class TableOutline:
    first: int
    last: int
    look: TableLook
    cells: list[CellOutline]


def read_outline(document: QTextDocument, formats: Formats) -> Outline:
    # Not from a frame: in PySide 6.9, `QTextFrame.document()` keeps the document in memory for good.
    def number(position: int) -> int:
        return document.findBlock(position).blockNumber()

    def tables_in(frame: QTextFrame) -> list[TableOutline]:
        return [table_outline(child) for child in frame.childFrames() if isinstance(child, QTextTable)]

    def outline(first: int, last: int, tables: list[TableOutline]) -> Outline:
        return Outline(first, last, {table.first: table for table in tables if first <= table.first <= last})

    def table_outline(table: QTextTable) -> TableOutline:
        nested, cells = tables_in(table), []
        for row in range(table.rows()):
            for column in range(table.columns()):
                cell = table.cellAt(row, column)
                if cell.isValid() and (cell.row(), cell.column()) == (row, column):
                    content = outline(number(cell.firstPosition()), number(cell.lastPosition()), nested)
                    look = formats.cell_look(cell.format())
                    cells.append(CellOutline(row, column, cell.rowSpan(), cell.columnSpan(), look, content))
        first, last = number(table.firstPosition()), number(table.lastPosition())
        return TableOutline(first, last, formats.table_look(table.format()), cells)

    return outline(0, document.blockCount() - 1, tables_in(document.rootFrame()))


def fragments(block: QTextBlock, start: int, end: int) -> list[tuple[int, str, QTextCharFormat]]:
    """The position, text and format of each run of the block, cut to the positions `start` to `end`."""
    found = []
    iterator = block.begin()
    while not iterator.atEnd():
        fragment = iterator.fragment()
        position, text = fragment.position(), fragment.text()
        if position + fragment.length() > end:
            text = split_at(text, max(0, end - position))[0]
        if position < start:
            position, text = start, split_at(text, start - position)[1]
        if text:
            found.append((position, text, fragment.charFormat()))
        iterator += 1
    return found


def read_paragraph(block: QTextBlock, formats: Formats, start: int = 0, end: int = 2**31) -> Paragraph:
    inlines: list[Inline] = []
    for _, text, qt_format in fragments(block, start, end):
        if (item := formats.inline_object(qt_format)) is not None:
            inlines += [item] * len(text)
            continue
        style = formats.char_style(qt_format)
        if inlines and isinstance(last := inlines[-1], Run) and last.style is style:
            last.text += text
        else:
            inlines.append(Run(text, style))
    look = formats.block_look(block.blockFormat())
    return Paragraph(inlines, look.style, look.mark)


def read_blocks(outline: Outline, paragraph_at: Callable[[int], Paragraph | None]) -> list[Block]:
    blocks: list[Block] = []
    for part in outline.parts():
        if isinstance(part, TableOutline):
            blocks.append(read_table(part, paragraph_at))
        elif (paragraph := paragraph_at(part)) is not None:
            blocks.append(paragraph)
    return blocks


def read_table(table: TableOutline, paragraph_at: Callable[[int], Paragraph | None]) -> Table:
    look = table.look
    rows = [Row([], row.height, row.is_header) for row in look.rows]
    for cell in table.cells:
        rows[cell.row].cells.append(
            Cell(
                read_blocks(cell.content, paragraph_at) or [Paragraph()],
                cell.column_span,
                cell.row_span,
                cell.look.borders,
                cell.look.background,
                cell.look.vertical_alignment,
            )
        )
    return Table(rows, list(look.column_widths), look.alignment, look.indent, look.padding)
