"""Tracked changes and comments that are still in an act."""

from bisect import bisect_left
from collections.abc import Iterator

from editor.case.act import Act
from editor.document.changes.change import Span
from editor.document.changes.comments import threads
from editor.document.changes.revisions import list_revisions
from editor.document.model import BODY
from editor.drafting.check.finding import Finding


def _offsets(act: Act, span: Span) -> tuple[int, int]:
    """A place in a note or a header is shown at the end of the body."""
    if span.story != BODY:
        return act.body_end, act.body_end
    start, end = (
        bisect_left(range(act.body_end), place, key=lambda offset: act.span(offset, offset).start)
        for place in (span.start, span.end)
    )
    return start, end


def unsettled_review(act: Act) -> Iterator[Finding]:
    """The changes make one finding, since one command settles them all."""
    if changes := list_revisions(act.document):
        yield Finding(
            "tracked-change",
            *_offsets(act, changes[0].span),
            "В акте остались исправления, которые не приняты и не отклонены: {count}.",
            {"count": len(changes)},
            words=changes[0].text,
        )
    for thread in threads(act.document) if act.document.comments else ():
        comment = thread.comments[0]
        yield Finding(
            "comment",
            *_offsets(act, thread.span),
            "В акте осталось примечание ({author}).",
            {"author": comment.author or "без автора"},
            words=comment.text(),
        )
