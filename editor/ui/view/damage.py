"""Finds what an edit has changed on a page, so that a key press repaints a paragraph and not the window."""

from typing import NamedTuple

from editor.ui.pages.pagination import Pages
from editor.ui.pages.paragraph import TextLine


class PageImage(NamedTuple):
    """What a page showed. A paragraph that is set again has new lines, so they compare by identity."""

    lines: set[tuple[TextLine, float]]  # with their tops
    rest: tuple[object, ...]  # margins, footnotes, borders and shading


def image_of(pages: Pages, index: int) -> PageImage:
    page = pages.get(index)
    if page is None:
        return PageImage(set(), ())
    lines = {(line.text, line.top + part.shift) for part in page.slices for line in part.lines}
    framed = [part for part in page.slices if part.piece.frames]
    return PageImage(lines, (pages.stories, pages.count, page.notes, framed))


def changed_band(old: PageImage, new: PageImage) -> tuple[float, float] | None:
    """From the first changed line to the last, with room for letters that stick out."""
    changed = [(top + line.baseline, line) for line, top in old.lines ^ new.lines]
    if not changed:
        return None
    return (
        min(baseline - 1.5 * line.ascent for baseline, line in changed),
        max(baseline + line.descent + line.height for baseline, line in changed),
    )
