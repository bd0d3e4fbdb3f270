"""Copies of blocks and documents in which some paragraphs are others. What did not change is shared."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from operator import is_
from typing import TypeVar

from editor.document.model import (
    MARGIN_STORIES,
    Block,
    Document,
    Footnote,
    Inline,
    Paragraph,
    Row,
    Section,
    Table,
    TextBox,
    new_key,
)

T = TypeVar("T")
S = TypeVar("S", Section, Document)
ParagraphChange = Callable[[Paragraph], Paragraph]


def or_same(old: list[T], new: list[T]) -> list[T]:
    """The old list itself when the new one holds the same objects."""
    return old if len(old) == len(new) and all(map(is_, old, new)) else new


def with_inlines(paragraph: Paragraph, inlines: list[Inline]) -> Paragraph:
    is_same = or_same(paragraph.inlines, inlines) is paragraph.inlines
    return paragraph if is_same else replace(paragraph, inlines=inlines)


def with_cell_blocks(table: Table, change: Callable[[list[Block]], list[Block]]) -> Table:
    def changed(row: Row) -> Row:
        cells = [
            cell if (blocks := change(cell.blocks)) is cell.blocks else replace(cell, blocks=blocks)
            for cell in row.cells
        ]
        return row if or_same(row.cells, cells) is row.cells else replace(row, cells=cells)

    rows = or_same(table.rows, [changed(row) for row in table.rows])
    return table if rows is table.rows else replace(table, rows=rows)


def with_paragraphs(blocks: list[Block], change: ParagraphChange) -> list[Block]:
    """Calls `change` for each paragraph of one story, in reading order."""
    return or_same(
        blocks,
        [
            change(block)
            if isinstance(block, Paragraph)
            else with_cell_blocks(block, lambda inner: with_paragraphs(inner, change))
            for block in blocks
        ],
    )


def with_inner_stories(paragraph: Paragraph, change: Callable[[list[Block]], list[Block]]) -> Paragraph:
    """Changes the paragraph's notes and text boxes, and the headers of the section that it ends."""
    inlines = [
        replace(item, blocks=blocks)
        if isinstance(item, (Footnote, TextBox)) and (blocks := change(item.blocks)) is not item.blocks
        else item
        for item in paragraph.inlines
    ]
    paragraph = with_inlines(paragraph, inlines)
    if paragraph.section and (section := with_margins(paragraph.section, change)) is not paragraph.section:
        return replace(paragraph, section=section)
    return paragraph


def with_margins(section: S, change: Callable[[list[Block]], list[Block]]) -> S:
    stories = {name: getattr(section, name) for name in MARGIN_STORIES}
    changed = {name: new for name, old in stories.items() if old and (new := change(old)) is not old}
    return replace(section, **changed) if changed else section  # type: ignore[arg-type]


def with_nested_paragraphs(blocks: list[Block], change: ParagraphChange) -> list[Block]:
    """As `with_paragraphs`, and for the stories inside them too."""
    return with_paragraphs(
        blocks,
        lambda each: change(with_inner_stories(each, lambda inner: with_nested_paragraphs(inner, change))),
    )


def with_all_paragraphs(document: Document, change: ParagraphChange) -> Document:
    """Calls `change` for the paragraphs of every story."""
    result = with_margins(document, lambda story: with_nested_paragraphs(story, change))
    blocks = with_nested_paragraphs(document.blocks, change)
    return result if blocks is document.blocks else replace(result, blocks=blocks)


def copied(blocks: list[Block]) -> list[Block]:
    """A copy that may be changed in place, or stand in one document with the original."""
    return [
        _copied_paragraph(each) if isinstance(each, Paragraph) else _copied_table(each) for each in blocks
    ]


def copied_document(document: Document) -> Document:
    return with_margins(replace(document, blocks=copied(document.blocks), losses=set()), copied)


def _copied_paragraph(paragraph: Paragraph) -> Paragraph:
    inlines: list[Inline] = [
        replace(item, blocks=copied(item.blocks), key=new_key())
        if isinstance(item, (Footnote, TextBox))
        else copy(item)
        for item in paragraph.inlines
    ]
    return replace(
        paragraph, inlines=inlines, section=paragraph.section and with_margins(paragraph.section, copied)
    )


def _copied_table(table: Table) -> Table:
    table = with_cell_blocks(table, copied)
    return replace(table, column_widths=list(table.column_widths))
