"""Lays a table out as one piece that a page may cut between any two lines."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate, pairwise

from PySide6.QtCore import QRectF

from editor.ui.pages.pieces import Frame, Piece
from editor.ui.text.formats import UNIT, TableLook
from editor.ui.text.reading import CellOutline, Outline, TableOutline

_SHARE_OF_SLACK = {"left": 0.0, "justify": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}
_EPSILON = 0.01


def column_edges(look: TableLook, width: float) -> list[float]:
    widths = [each * UNIT for each in look.column_widths]
    share = _SHARE_OF_SLACK[look.alignment]
    return list(accumulate(widths, initial=(width - sum(widths)) * share if share else look.indent * UNIT))


def cell_widths(table: TableOutline, width: float) -> dict[CellOutline, float]:
    """The room for text."""
    edges, padding = column_edges(table.look, width), table.look.padding * UNIT
    return {
        cell: edges[cell.column + cell.column_span] - edges[cell.column] - 2 * padding for cell in table.cells
    }


def set_table(table: TableOutline, width: float, set_cell: Callable[[Outline, float], Piece]) -> Piece:
    edges, padding = column_edges(table.look, width), table.look.padding * UNIT
    contents = {cell: set_cell(cell.content, room) for cell, room in cell_widths(table, width).items()}
    heights = [row.height * UNIT for row in table.look.rows]
    for cell in sorted(table.cells, key=lambda cell: cell.row_span):
        last = cell.row + cell.row_span - 1
        needed = contents[cell].height + cell.look.borders.top * UNIT
        heights[last] = max(heights[last], needed - sum(heights[cell.row : last]))
    tops = list(accumulate(heights, initial=0.0))

    piece = Piece(height=tops[-1])
    for cell, content in contents.items():
        left, top, look = edges[cell.column], tops[cell.row], cell.look
        rect = QRectF(
            left, top, edges[cell.column + cell.column_span] - left, tops[cell.row + cell.row_span] - top
        )
        blocks = range(cell.content.first, cell.content.last + 1)
        piece.frames.append(Frame(rect, look.borders, look.background, blocks))
        slack = (rect.height() - content.height) * _SHARE_OF_SLACK[look.vertical_alignment]
        piece.add(content, left + padding, top + slack)
    piece.starts_page = piece.paragraph.style.page_break_before
    _mark_cuts(piece, tops, table.look)
    return piece


def _mark_cuts(piece: Piece, row_tops: list[float], look: TableLook) -> None:
    lines = piece.lines
    lines.sort(key=lambda line: line.top)
    for upper, lower in pairwise(lines):
        if lower.top - upper.top < _EPSILON:
            lower.may_start_page = False
    header_rows = next((index for index, row in enumerate(look.rows) if not row.is_header), 0)
    for row, top in enumerate(row_tops):
        first = bisect_left(lines, top - _EPSILON, key=lambda line: line.top)
        if first < len(lines):
            lines[first].cut = min(lines[first].cut, top)
        if first > 0:
            lines[first - 1].reach = max(lines[first - 1].reach, top)
        if row == header_rows and first < len(lines):
            piece.header_lines = first
    for line in lines[1 : piece.header_lines + 1]:
        line.may_start_page = False
