"""Changes the look of what is selected."""

import re
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QTextBlock, QTextCursor

from editor.document.lists import BULLETED
from editor.document.styles import MM, CharStyle, ListLevel, Numbering, ParagraphStyle
from editor.ui.text.formats import BlockLook
from editor.ui.text.offsets import qt_length
from editor.ui.text.reading import fragments
from editor.ui.text.rich_text import RichText
from editor.ui.text.selection import touched_blocks

INDENT_STEP = round(12.5 * MM, 2)


def set_look(text: RichText, block: QTextBlock, look: BlockLook) -> None:
    if look != text.look(block):
        QTextCursor(block).setBlockFormat(text.formats.block_format(look))


def change_characters(text: RichText, cursor: QTextCursor, change: Callable[[CharStyle], CharStyle]) -> None:
    formats, touched = text.formats, touched_blocks(text, cursor)
    with text.one_step():
        for block, start, end in touched:
            for position, letters, qt_format in fragments(block, start, end):
                style = formats.char_style(qt_format)
                if (changed := change(style)) != style:
                    run = text.between(position, position + qt_length(letters))
                    run.setCharFormat(formats.restyled(qt_format, changed))
            if start <= block.position() and end >= block.position() + block.length() - 1:
                look = text.look(block)
                set_look(text, block, replace(look, mark=change(look.mark)))


def change_paragraphs(
    text: RichText, cursor: QTextCursor, change: Callable[[ParagraphStyle], ParagraphStyle]
) -> None:
    touched = touched_blocks(text, cursor)
    with text.one_step():
        for block, _, _ in touched:
            look = text.look(block)
            set_look(text, block, replace(look, style=change(look.style)))


def cycle_case(text: RichText, cursor: QTextCursor) -> None:
    runs = [run for block, start, end in touched_blocks(text, cursor) for run in fragments(block, start, end)]
    runs = [run for run in runs if run[1].lower() != run[1].upper()]
    whole = "".join(letters for _, letters, _ in runs)
    with text.one_step():
        for index, (position, letters, qt_format) in reversed(list(enumerate(runs))):
            if whole.islower():
                changed = (
                    letters
                    if index
                    else re.sub(r"[^\W\d_]", lambda first: first[0].upper(), letters, count=1)
                )
            else:
                changed = letters.lower() if whole.isupper() else letters.upper()
            text.between(position, position + qt_length(letters)).insertText(changed, qt_format)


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
        numbering = text.look(block).style.numbering if block.isValid() else None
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
    if (current := text.look(block).style.numbering) is None:
        return
    list_id = unused_list_id(text)

    def renumbered(style: ParagraphStyle) -> ParagraphStyle:
        if style.numbering is None or style.numbering.list_id != current.list_id:
            return style
        return replace(style, numbering=replace(style.numbering, list_id=list_id))

    change_paragraphs(text, text.between(block.position(), text.characterCount() - 1), renumbered)


def unused_list_id(text: RichText) -> int:
    used = (each.style.numbering for each in text.snapshot().all_paragraphs())
    return max((numbering.list_id for numbering in used if numbering), default=0) + 1
