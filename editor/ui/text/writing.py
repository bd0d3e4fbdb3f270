"""From the plain model into a QTextDocument."""

import re
from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextTable

from editor.document.characters import clean
from editor.document.model import Block, Inline, Paragraph, Picture, Run, Table, paragraphs_in
from editor.document.styles import CharStyle, ParagraphStyle
from editor.ui.text.formats import OBJECT_CHARACTER, BlockLook, CellLook, Formats, RowLook, TableLook

_QT_MARKERS = re.compile(f"[\ufdd0\ufdd1{OBJECT_CHARACTER}]")  # of frames and objects


def insert_inlines(
    cursor: QTextCursor, inlines: Iterable[Inline], formats: Formats, around: CharStyle
) -> None:
    for item in inlines:
        if isinstance(item, Run):
            text = _QT_MARKERS.sub("", clean(item.text))
            cursor.insertText(text, formats.char_format(item.style))
        else:
            style = around if isinstance(item, Picture) else item.style
            cursor.insertText(OBJECT_CHARACTER, formats.object_format(item, style))


def insert_blocks(cursor: QTextCursor, blocks: Iterable[Block], formats: Formats) -> None:
    """Fills the empty block at the cursor and adds more as needed. The cursor ends after the last."""
    vacant = True
    for block in blocks:
        if isinstance(block, Paragraph):
            block_format = formats.block_format(BlockLook(block.style, block.mark))
            if vacant:
                cursor.setBlockFormat(block_format)
            else:
                cursor.insertBlock(block_format, QTextCharFormat())
            insert_inlines(cursor, block.inlines, formats, block.mark)
        else:
            first = next(paragraphs_in([block]), Paragraph())
            filler = formats.block_format(BlockLook(ParagraphStyle(), replace(first.mark, bold=False), True))
            if vacant:
                cursor.setBlockFormat(filler)
            insert_table(cursor, block, formats)
            cursor.setBlockFormat(filler)
        vacant = isinstance(block, Table)


def insert_table(cursor: QTextCursor, table: Table, formats: Formats) -> QTextTable:
    """Splits the paragraph at the cursor, which ends in the block after the table."""
    rows = tuple(RowLook(row.height, row.is_header) for row in table.rows)
    look = TableLook(tuple(table.column_widths), rows, table.alignment, table.indent, table.padding)
    qt_table = cursor.insertTable(len(rows), len(table.column_widths), formats.table_format(look))
    cells = list(table.placed_cells())
    for row, column, cell in cells:
        if cell.row_span > 1 or cell.column_span > 1:
            qt_table.mergeCells(row, column, cell.row_span, cell.column_span)
    # Qt rebuilds its grid after each change of structure, so cells are found first and filled last to first.
    places = [qt_table.cellAt(row, column) for row, column, _ in cells]
    for place, (_, _, cell) in zip(places, cells, strict=True):
        place.setFormat(formats.cell_format(CellLook(cell.borders, cell.background, cell.vertical_alignment)))
    for place, (_, _, cell) in zip(reversed(places), reversed(cells), strict=True):
        cursor.setPosition(place.firstPosition())
        insert_blocks(cursor, cell.blocks, formats)
    cursor.setPosition(qt_table.lastPosition() + 1)
    return qt_table
