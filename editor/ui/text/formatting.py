"""Changes the look of what is selected."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from PySide6.QtGui import QTextBlock, QTextCursor

from editor.document.changes.change import Place, Span
from editor.document.changes.draft import TextEdit
from editor.document.changes.paragraphs import placed
from editor.document.lists import BULLETED
from editor.document.model import Run, is_deleted
from editor.document.styles import MM, CharStyle, ListLevel, Numbering, ParagraphStyle
from editor.ui.text.rich_text import RichText
from editor.ui.text.selection import selected_spans, touched_paragraphs

_NEW_LISTS = 10_000  # past the numbers of any lists that the file defines and has not used yet
INDENT_STEP = round(12.5 * MM, 2)


def change_characters(text: RichText, cursor: QTextCursor, change: Callable[[CharStyle], CharStyle]) -> None:
    with text.one_step():
        for span in selected_spans(text, cursor):
            text.draft.format_characters(span, change)


def change_paragraphs(
    text: RichText, cursor: QTextCursor, change: Callable[[ParagraphStyle], ParagraphStyle]
) -> None:
    text.draft.format_paragraphs(text.name, touched_paragraphs(text, cursor), change)


def _lettered_runs(text: RichText, span: Span) -> Iterator[tuple[Span, str]]:
    for number in range(span.start.paragraph, span.end.paragraph + 1):
        for at, item in placed(text.paragraph_at(number).inlines):
            if isinstance(item, Run) and not is_deleted(item.within):
                start, end = (
                    max(span.start, Place(number, at)),
                    min(span.end, Place(number, at + len(item.text))),
                )
                letters = item.text[start.offset - at : end.offset - at] if start < end else ""
                if letters.lower() != letters.upper():
                    yield Span(text.name, start, end), letters


def cycle_case(text: RichText, cursor: QTextCursor) -> None:
    runs = [run for span in selected_spans(text, cursor) for run in _lettered_runs(text, span)]
    whole = "".join(letters for _, letters in runs)
    if whole.islower():
        edits = [
            TextEdit(span, re.sub(r"[^\W\d_]", lambda first: first[0].upper(), letters, count=1))
            for span, letters in runs[:1]
        ]
    else:
        edits = [
            TextEdit(span, letters.lower() if whole.isupper() else letters.upper()) for span, letters in runs
        ]
    text.draft.edit_text(edits)


def indented(style: ParagraphStyle, steps: int) -> ParagraphStyle:
    """Moves a paragraph right or left. An item of a list changes its level too."""
    numbering = style.numbering
    if numbering is not None:
        numbering = replace(numbering, level=min(max(numbering.level + steps, 0), len(numbering.levels) - 1))
    left = max(style.left + steps * INDENT_STEP, -min(style.first_line, 0), min(style.left, 0))
    return replace(style, left=round(left, 2), numbering=numbering)


def without_list(style: ParagraphStyle) -> ParagraphStyle:
    if style.numbering is None:
        return style
    if style.first_line < 0:
        return replace(style, numbering=None, left=0.0, first_line=INDENT_STEP)
    return replace(style, numbering=None)


def is_bulleted(numbering: Numbering) -> bool:
    return numbering.levels[numbering.level].format == "bullet"


def toggle_list(text: RichText, cursor: QTextCursor, levels: tuple[ListLevel, ...]) -> None:
    """Makes the paragraphs a list, which carries on from one of its kind just above, or unmakes it."""

    def of_this_kind(block: QTextBlock) -> Numbering | None:
        numbering = text.paragraph_at(block.blockNumber()).style.numbering if block.isValid() else None
        return numbering if numbering and is_bulleted(numbering) == (levels is BULLETED) else None

    first = text.findBlock(cursor.selectionStart())
    if of_this_kind(first):
        change_paragraphs(text, cursor, without_list)
    else:
        numbering = of_this_kind(first.previous()) or Numbering(unused_list_id(text), levels)
        change_paragraphs(text, cursor, lambda style: replace(style, numbering=numbering))


def restart_list(text: RichText, cursor: QTextCursor) -> None:
    """Counts anew from the paragraph at the cursor."""
    block = text.findBlock(cursor.selectionStart())
    if (current := text.paragraph_at(block.blockNumber()).style.numbering) is None:
        return
    list_id = unused_list_id(text)

    def renumbered(style: ParagraphStyle) -> ParagraphStyle:
        if style.numbering is None or style.numbering.list_id != current.list_id:
            return style
        return replace(style, numbering=replace(style.numbering, list_id=list_id, restarts=()))

    change_paragraphs(text, text.between(block.position(), text.characterCount() - 1), renumbered)


def unused_list_id(text: RichText) -> int:
    used = (each.style.numbering for each in text.snapshot().all_paragraphs())
    return max((numbering.list_id for numbering in used if numbering), default=0) + _NEW_LISTS
