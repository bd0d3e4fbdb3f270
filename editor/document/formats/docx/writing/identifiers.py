"""Ids that must be unique, and ranges that must be whole, after text has been cut, copied and repeated."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import count

from editor.document.formats.docx.opened import OpenedFile
from editor.document.model import Block, Document, Footnote, Inline, Mark, PageField, Paragraph, TextBox
from editor.document.styles import Revision

# Each starts with a fixed word, which keeps the search fast. An empty id asks for a new one.
_IDS = [
    re.compile(rf'({before})([0-9A-Fa-f-]*)"')
    for before in (
        r'<w:(?:ins|del|moveFrom|moveTo|\w{3,9}Change|cellIns|cellDel|cellMerge) (?:[^>]*? )?w:id="',
        r'w14:paraId="',
        r'<wp:docPr (?:[^>]*? )?id="',
        r'<w:id w:val="',
    )
]
_ANY_ID = re.compile(r'[iI]d(?: w:val)?="([0-9]{1,9})"')
_FIRST_PARAGRAPH_ID = 10_000_000  # eight digits, which also read as the hexadecimal that `paraId` wants


class Identifiers:
    def __init__(self, file: OpenedFile) -> None:
        self._file = file
        self._seen: Counter[tuple[int, str]] = Counter()
        self._ranges: dict[tuple[str, str], str] = {}
        self._numbers, self._paragraph_numbers = count(1), count(_FIRST_PARAGRAPH_ID)

    @cached_property
    def _texts(self) -> list[str]:
        return [self._file.package.read(name).decode(errors="replace") for name in self._file.markups]

    @cached_property
    def _taken(self) -> set[str]:
        return {found for text in self._texts for found in _ANY_ID.findall(text)}

    @cached_property
    def _in_file(self) -> Counter[tuple[int, str]]:
        return Counter(
            (kind, each[1])
            for text in self._texts
            for kind, ids in enumerate(_IDS)
            for each in ids.findall(text)
        )

    def new(self, for_paragraph: bool = False) -> str:
        numbers = map(str, self._paragraph_numbers if for_paragraph else self._numbers)
        return next(number for number in numbers if number not in self._taken)

    def of_range(self, mark: Mark) -> str:
        """The id that the two ends of a new range share."""
        if (mark.kind, mark.name) not in self._ranges:
            self._ranges[mark.kind, mark.name] = self.new()
        return self._ranges[mark.kind, mark.name]

    def made_unique(self, xml: str) -> str:
        """An id may come as often as it came in the file, and no more."""
        for kind, ids in enumerate(_IDS):

            def unique(match: re.Match[str], kind: int = kind) -> str:
                self._seen[key := (kind, match[2])] += 1
                if match[2] and (self._seen[key] == 1 or self._seen[key] <= self._in_file[key]):
                    return match[0]
                return f'{match[1]}{self.new(match[1].startswith("w14"))}"'

            xml = ids.sub(unique, xml)
        return xml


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
            if self._edges["comment", name, "reference"] or self._has_ends("comment", name)
        }

    def _has_ends(self, kind: str, name: str) -> bool:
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
        return mark.edge == "reference" or self._has_ends(kind, name)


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
