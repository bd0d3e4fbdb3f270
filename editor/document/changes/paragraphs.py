"""Offsets within one paragraph. See `Place` for what they count."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from editor.document.model import Inline, Mark, Paragraph, Run, is_deleted
from editor.document.styles import CharStyle, ParagraphStyle

OBJECT = "\ufffc"
Style = TypeVar("Style", CharStyle, ParagraphStyle)


def size(item: Inline) -> int:
    return len(item.text) if isinstance(item, Run) else 0 if isinstance(item, Mark) else 1


def length(paragraph: Paragraph) -> int:
    return sum(map(size, paragraph.inlines))


def spelled(paragraph: Paragraph) -> str:
    """One character for each offset: the text, deleted text too, with OBJECT for each object."""
    return "".join(
        [item.text if isinstance(item, Run) else OBJECT * size(item) for item in paragraph.inlines]
    )


def placed(inlines: Iterable[Inline]) -> Iterator[tuple[int, Inline]]:
    offset = 0
    for item in inlines:
        yield offset, item
        offset += size(item)


def inline_at(paragraph: Paragraph, offset: int) -> Inline | None:
    """The run or object that holds the character after an offset."""
    return next((item for at, item in placed(paragraph.inlines) if at <= offset < at + size(item)), None)


def sliced(paragraph: Paragraph, start: int, end: int) -> list[Inline]:
    """With the marks inside the range, and those at its edges that open or close into it."""
    found: list[Inline] = []
    for at, item in placed(paragraph.inlines):
        if isinstance(item, Run):
            if text := item.text[max(0, start - at) : max(0, end - at)]:
                found.append(replace(item, text=text))
        elif start <= at < end or (
            isinstance(item, Mark) and at == end and item.edge in ("end", "reference")
        ):
            found.append(item)
    return found


def unrevised(style: Style) -> Style:
    return replace(style, revision=None, former=None) if style.revision else style


def style_at(paragraph: Paragraph, offset: int, is_selected: bool = False) -> CharStyle:
    """The style of text typed here: that of the letter before, or of the first one selected."""
    before, after = inline_at(paragraph, offset - 1), inline_at(paragraph, offset)
    item = (after or before) if is_selected else (before or after)
    if item is None:
        return unrevised(paragraph.mark)
    if (
        item.style.link
        and not is_selected
        and not (before and after and before.style.link == after.style.link)
    ):
        plain = (each.style for each in (before, after) if each and not each.style.link)
        return unrevised(next(plain, paragraph.mark))  # typing beside a link does not lengthen it
    if isinstance(item, Run):
        return unrevised(item.style)
    # The mark of a note has a raised style of its own, which the words after it must not take.
    letters = [each for at, each in placed(paragraph.inlines) if isinstance(each, Run) and at < offset]
    return unrevised(letters[-1].style if letters else paragraph.mark)


class FinalOffsets:
    """Turns offsets in `paragraph.text()`, which has no objects or deleted text, into the paragraph's own."""

    def __init__(self, paragraph: Paragraph) -> None:
        self._gaps: list[int] = []  # where in the final text something is left out
        self._skipped = [0]  # how much has been left out before each gap, and in all
        for at, item in placed(paragraph.inlines):
            if not isinstance(item, Mark) and (not isinstance(item, Run) or is_deleted(item.within)):
                self._gaps.append(at - self._skipped[-1])
                self._skipped.append(self._skipped[-1] + size(item))

    def span(self, start: int, end: int) -> tuple[int, int]:
        last = end + self._skipped[bisect_left(self._gaps, end)]
        return min(last, start + self._skipped[bisect_right(self._gaps, start)]), last
