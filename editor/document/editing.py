"""Small changes to paragraphs and tables that court formatting and pasting share."""

import os
import re
from dataclasses import replace

from editor.document.model import Block, Inline, Paragraph, Picture, Run, Table, paragraphs_in
from editor.document.styles import CharStyle

OBJECT = "\ufffc"


def spelled(paragraph: Paragraph) -> str:
    """The paragraph's text with OBJECT for each picture, footnote and page number."""
    return "".join(item.text if isinstance(item, Run) else OBJECT for item in paragraph.inlines)


def substitute(paragraph: Paragraph, pattern: str, replacement: str) -> None:
    """Replaces matches that may cross runs; the new text takes the style of a match's first letter."""
    matches = list(re.finditer(pattern, spelled(paragraph)))
    if not matches:
        return
    inlines: list[Inline] = []
    start = following = done = 0  # `done` is how far the text has been copied or replaced
    for item in paragraph.inlines:
        end = start + (len(item.text) if isinstance(item, Run) else 1)
        if isinstance(item, Run):
            pieces = []
            while following < len(matches) and (match := matches[following]).start() < end:
                pieces += [item.text[max(done - start, 0) : match.start() - start], replacement]
                done, following = match.end(), following + 1
            item = Run("".join(pieces) + item.text[max(done - start, 0) :], item.style)
        inlines.append(item)
        start = end
    paragraph.inlines = merged(inlines)


def merged(inlines: list[Inline]) -> list[Inline]:
    """Without empty runs, and with neighbours of one style joined."""
    result: list[Inline] = []
    for item in inlines:
        last = result[-1] if result else None
        if isinstance(item, Run) and isinstance(last, Run) and last.style == item.style:
            result[-1] = replace(last, text=last.text + item.text)
        elif not isinstance(item, Run) or item.text:
            result.append(item)
    return result


def restyle(paragraph: Paragraph, base: CharStyle, *kept: str) -> None:
    """Puts the text in `base`, keeping emphasis and the `kept` fields. Links and their look go."""

    def plain(style: CharStyle) -> CharStyle:
        return replace(
            base,
            bold=base.bold or style.bold,
            italic=base.italic or style.italic,
            underline=base.underline or (style.underline and not style.link),
            strike=style.strike,
            script=style.script,
            caps=style.caps,
            link="",
            **{name: getattr(style, name) for name in kept},
        )

    paragraph.mark = plain(paragraph.mark)
    paragraph.inlines = merged(
        [
            item if isinstance(item, Picture) else replace(item, style=plain(item.style))
            for item in paragraph.inlines
        ]
    )


def fit_width(table: Table, width: float) -> None:
    scale = min(1.0, width / sum(table.column_widths))
    table.column_widths = [max(1.0, round(column * scale, 1)) for column in table.column_widths]
    table.indent = 0.0


def give_lists_new_ids(blocks: list[Block]) -> None:
    """For blocks on their way into another document, whose own lists they must not continue."""
    offset = 10**6 + int.from_bytes(os.urandom(3)) * 100
    for each in paragraphs_in(blocks):
        if numbering := each.style.numbering:
            each.style = replace(each.style, numbering=replace(numbering, list_id=numbering.list_id + offset))
