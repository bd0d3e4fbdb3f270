"""Marking content as inserted, deleted or reformatted by an author."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from editor.document.changes.paragraphs import Style, unrevised
from editor.document.model import Block, Inline, Mark, Paragraph, Row, Table, Within, is_deleted
from editor.document.stories import with_cell_blocks
from editor.document.styles import Revision


def now() -> str:
    """Word writes the local time, to the minute, and calls it Z."""
    return datetime.now().strftime("%Y-%m-%dT%H:%M:00Z")


@dataclass
class Tracker:
    author: str
    date: str = field(default_factory=now)

    @cached_property
    def insertion(self) -> Revision:
        return Revision("insert", self.author, self.date)

    @cached_property
    def deletion(self) -> Revision:
        return Revision("delete", self.author, self.date)

    def inserted_it(self, within: Within) -> bool:
        """An author who changes their own insertion just changes it."""
        return any(
            isinstance(each, Revision) and each.kind == "insert" and each.author == self.author
            for each in within
        )

    def reformatted(self, old: Style, new: Style) -> Style:
        former, new = old.former or unrevised(old), unrevised(new)
        if replace(new, source=None) == replace(former, source=None):
            return former
        return replace(new, revision=Revision("format", self.author, self.date), former=former)


def restyled(old: Style, new: Style, tracker: Tracker | None, within: Within = ()) -> Style:
    """The new look, with the tracked change that the old one had or that this makes."""
    new = replace(new, revision=old.revision, former=old.former)
    if new == old:
        return old
    return tracker.reformatted(old, new) if tracker and not tracker.inserted_it(within) else new


def tracked_inline(item: Inline, revision: Revision) -> Inline:
    """Of marks, only a field's and hidden text are content. The rest stay where they are either way."""
    if is_deleted(item.within) or (isinstance(item, Mark) and item.kind not in ("field", "hidden")):
        return item
    return replace(item, within=(*item.within, revision))


def tracked_end(paragraph: Paragraph, revision: Revision) -> Paragraph:
    if is_deleted(paragraph.revisions):
        return paragraph
    return replace(paragraph, revisions=(*paragraph.revisions, revision))


def tracked_block(block: Block, revision: Revision) -> Block:
    if isinstance(block, Table):
        return replace(block, rows=[tracked_row(row, revision) for row in block.rows])
    inlines = [tracked_inline(item, revision) for item in block.inlines]
    return tracked_end(replace(block, inlines=inlines), revision)


def tracked_row(row: Row, revision: Revision) -> Row:
    if is_deleted(row.revisions):
        return row
    table = with_cell_blocks(
        Table([row], []), lambda blocks: [tracked_block(each, revision) for each in blocks]
    )
    return replace(table.rows[0], revisions=(*row.revisions, revision))


def with_last_end_kept(blocks: list[Block]) -> list[Block]:
    """The last paragraph end cannot go, so whole paragraphs that do take the end before them instead."""
    at = len(blocks) - 1
    while at >= 0 and isinstance(each := blocks[at], Paragraph) and _is_tracked_whole(each):
        at -= 1
    if at in (-1, len(blocks) - 1) or isinstance(blocks[at], Table) or blocks[at].revisions:
        return blocks
    ends = [each.revisions for each in blocks[at + 1 :]] + [()]
    return blocks[:at] + [replace(each, revisions=end) for each, end in zip(blocks[at:], ends, strict=True)]


def _is_tracked_whole(paragraph: Paragraph) -> bool:
    kinds = {each.kind for each in paragraph.revisions}
    return bool(kinds) and all(
        isinstance(item, Mark)
        or any(isinstance(each, Revision) and each.kind in kinds for each in item.within)
        for item in paragraph.inlines
    )
