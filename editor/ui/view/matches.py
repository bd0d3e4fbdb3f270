"""Going from one found range to the next, through all the stories."""

from bisect import bisect_left
from collections.abc import Sequence

from editor.document.model import stories_of
from editor.ui.text.rich_text import RichText
from editor.ui.view.caret import CaretSheets

Match = tuple[RichText, int, int]


def next_match(view: CaretSheets, matches: Sequence[Match], origin: int, direction: int) -> int | None:
    """The index of the first that starts at or after a position of the caret's story, or of the last before it.

    The matches are in the order of `stories_of`. It goes round at the ends, and skips stories that no page shows.
    """
    stories = stories_of(view.text.snapshot(), with_deleted=True)
    order = {name: index for index, (name, _) in enumerate(stories)}
    here = (order.get(view.editor.text.name, 0), origin)
    first = bisect_left(matches, here, key=lambda match: (order[match[0].name], match[1])) - (direction < 0)
    for step in range(len(matches)):
        index = (first + (step if direction >= 0 else -step)) % len(matches)
        if (story := matches[index][0]) is view.text or view.shows(story):
            return index
    return None
