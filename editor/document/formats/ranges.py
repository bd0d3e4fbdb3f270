"""Ranges must be whole in a file, however their text has been cut, copied and repeated."""

from collections import Counter
from collections.abc import Iterator

from editor.document.model import Block, Document, Footnote, Inline, Mark, PageField, Paragraph, TextBox
from editor.document.styles import Revision


class WholeRanges:
    """Says which marks to write: those of a range that has both ends, and each only once."""

    def __init__(self, document: Document) -> None:
        self._edges: Counter[tuple[str, str, str]] = Counter()
        self._written: set[tuple[str, str, str]] = set()
        self.moves: dict[str, Revision] = {}
        for blocks in (
            document.blocks,
            *document.margin_stories(),
            *(each.blocks for each in document.comments),
        ):
            for item in _inlines(blocks):
                if isinstance(item, Mark):
                    self._edges[item.kind, item.name, item.edge] += 1
                elif item.within and isinstance(revision := item.within[-1], Revision) and revision.move:
                    self.moves[revision.move] = revision
        names = {each.name for each in document.comments}
        self.comments = {
            name
            for name in names
            if self._edges["comment", name, "reference"] or self.has_ends("comment", name)
        }

    def has_ends(self, kind: str, name: str) -> bool:
        return bool(self._edges[kind, name, "start"] and self._edges[kind, name, "end"])

    def admits(self, mark: Mark) -> bool:
        kind, name = mark.kind, mark.name
        if kind == "field":
            return self._edges[kind, name, "start"] == self._edges[kind, name, "end"] > 0
        if kind not in ("bookmark", "comment", "move"):
            return True
        if (kind, name, mark.edge) in self._written:
            return False
        self._written.add((kind, name, mark.edge))
        return mark.edge == "reference" or self.has_ends(kind, name)


def _inlines(blocks: list[Block]) -> Iterator[Inline]:
    for block in blocks:
        yield from block.before + block.after
        if isinstance(block, Paragraph):
            for item in block.inlines:
                yield item
                if isinstance(item, (Footnote, TextBox)):
                    yield from _inlines(item.blocks)
                elif isinstance(item, PageField):
                    yield from item.spelling
            continue
        for row in block.rows:
            yield from row.before + row.after
            for cell in (each for owner in row.cells for each in (owner, *owner.covered)):
                yield from cell.before + cell.after
                yield from _inlines(cell.blocks)
