"""Finds what an edit has changed on a page, so that a key press repaints a paragraph and not the window."""

from editor.ui.pages.geometry import slices_on
from editor.ui.pages.page import Slice, with_floating
from editor.ui.pages.pagination import Pages
from editor.ui.text.formats import UNIT

# All that a page shows, each thing with its top and bottom. A paragraph that is set again has new lines, so
# they compare by identity.
PageImage = set[tuple[object, float, float]]


_OVERHANG = 6 * UNIT  # of letters beyond their line


def _has_squeezed_lines(part: Slice) -> bool:
    """Their letters may stick out by any amount."""
    return any(line.text.ascent + line.text.descent > line.text.height + _OVERHANG / 2 for line in part.lines)


def image_of(pages: Pages, index: int) -> PageImage:
    image: PageImage = {(pages.setup(index), 0.0, 1e5)}
    for part in with_floating(slices_on(pages, index)):
        # The body's pieces are kept too, and a page may have hundreds of cells.
        if part.blocks and not part.piece.floats and not _has_squeezed_lines(part):
            top, bottom = (
                part.top + part.shift - part.piece.space_before - _OVERHANG,
                part.bottom + part.shift + part.piece.space_after + _OVERHANG,
            )
            image.add(((part.piece, part.first, part.end, part.x), top, bottom))
            continue
        for line in part.lines:
            text, top = line.text, line.top + part.shift
            baseline = top + text.baseline  # with room for letters that stick out
            image.add(
                (
                    (text, line.x + part.x),
                    min(top, baseline - 1.5 * text.ascent),
                    baseline + text.descent + text.height,
                )
            )
        for frame, rect in part.frames():
            image.add(
                (
                    (rect.left(), rect.right(), frame.borders, frame.background),
                    rect.top() - 8,
                    rect.bottom() + 8,
                )
            )
        for each in part.floats():
            rect = each.rect
            image.add(((rect.left(), rect.right(), each.anchor), rect.top() - 16, rect.bottom() + 16))
    return image


def changed_band(old: PageImage, new: PageImage) -> tuple[float, float] | None:
    """From the first changed thing to the last."""
    if changed := old ^ new:
        return min(top for _, top, _ in changed), max(bottom for _, _, bottom in changed)
    return None
