"""A story of a template as a tree: its text, with the conditions and loops that enclose parts of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple, cast

from editor.document.model import Block, Inline, Paragraph, Row, Run, Table, is_deleted
from editor.drafting.templates.fields import Field, field_spans, parse_field
from editor.drafting.templates.tags import OPENING, STANDALONE, Tag, Test, parse_tag
from ml.refusal import Refusal

_DEEPEST = 20  # far more than anyone can read, and far less than Python's stack holds


class Words(NamedTuple):
    inlines: list[Inline]
    field: Field | None = None  # when the words are one field


class End(NamedTuple):
    """Where a paragraph ends. As in Word, the end carries the paragraph's look."""

    paragraph: Paragraph


@dataclass
class Enclosure:
    """A condition with its branches, or a loop with its body and what stands between the turns."""

    branches: list[tuple[Tag, list[Node]]] = field(default_factory=list)


Piece = Words | End | Table | Row | Test  # a test on its own is a question, with its options
Node = Piece | Enclosure


def _is_text(item: Inline) -> bool:
    return isinstance(item, Run) and not is_deleted(item.within)


def without_text(inlines: Iterable[Inline]) -> list[Inline]:
    return [item for item in inlines if not _is_text(item)]


def retyped(inlines: list[Inline], text: str) -> list[Inline]:
    """`text` in the look of the first letter. Bookmarks and the like stay."""
    first = next(item for item in inlines if isinstance(item, Run) and _is_text(item))
    return [replace(first, text=text, source=None), *without_text(inlines)]


def cut(inlines: list[Inline], offsets: list[int]) -> list[list[Inline]]:
    """The inlines in one more group than there are offsets, which count the letters of the final text."""
    groups: list[list[Inline]] = [[] for _ in range(len(offsets) + 1)]
    position = index = 0
    for item in inlines:
        if not (isinstance(item, Run) and _is_text(item)):
            groups[index].append(item)
            continue
        start, end = position, position + len(item.text)
        while position < end:
            while index < len(offsets) and offsets[index] <= position:
                index += 1
            stop = min(end, offsets[index]) if index < len(offsets) else end
            groups[index].append(replace(item, text=item.text[position - start : stop - start]))
            position = stop
    return groups


def _pieces(paragraph: Paragraph, has_blocks: bool) -> Iterator[Piece | Tag]:
    matches = list(field_spans(paragraph.text()))
    first, *groups = cut(paragraph.inlines, [edge for match in matches for edge in match.span()])
    yield Words(first)
    for match, inside, after in zip(matches, groups[::2], groups[1::2], strict=True):
        tag = parse_tag(match[1])
        if tag and (has_blocks or tag.kind in STANDALONE):
            if tag.kind != "only":
                yield tag.tests[0] if tag.kind == "question" else tag
            yield Words(without_text(inside))
        else:
            yield Words(inside, parse_field(match[1]))
        yield Words(after)
    yield End(paragraph)


def _nested(pieces: Iterable[Piece | Tag]) -> list[Node]:
    top: list[Node] = []
    opened: list[Enclosure] = []
    for piece in pieces:
        nodes = opened[-1].branches[-1][1] if opened else top
        if not isinstance(piece, Tag):
            nodes.append(piece)
        elif piece.kind in OPENING:
            if len(opened) == _DEEPEST:
                raise Refusal("В шаблоне больше {limit} вложенных условий и повторов.", limit=_DEEPEST)
            opened.append(Enclosure([(piece, [])]))
            nodes.append(opened[-1])
        elif not opened or not _may_follow(piece, opened[-1].branches[-1][0]):
            raise Refusal(
                "В шаблоне {tag} стоит не на месте: перед ним нет подходящего начала.", tag=piece.written
            )
        elif piece.kind == "end":
            opened.pop()
        else:
            opened[-1].branches.append((piece, []))
    if opened:
        raise Refusal("В шаблоне после {tag} нет слова [конец].", tag=opened[-1].branches[0][0].written)
    return top


def _may_follow(tag: Tag, last: Tag) -> bool:
    return tag.kind == "end" or last.kind in (("each",) if tag.kind == "between" else ("if", "else_if"))


def outline(blocks: list[Block], has_blocks: bool) -> list[Node]:
    """Without `has_blocks`, a bracket such as «[если явился, его объяснения]» is a prompt like any other."""
    return _nested(
        piece
        for block in blocks
        for piece in (_pieces(block, has_blocks) if isinstance(block, Paragraph) else [block])
    )


def _tags_in(blocks: list[Block]) -> list[tuple[int, int, int, Tag]]:
    """Each with the index of its paragraph and its span there."""
    return [
        (index, *match.span(), tag)
        for index, block in enumerate(blocks)
        if isinstance(block, Paragraph)
        for match in field_spans(block.text())
        if (tag := parse_tag(match[1])) and tag.kind in (*OPENING, "end")
    ]


def dropped(paragraph: Paragraph, start: int, end: int) -> Paragraph:
    before, inside, after = cut(paragraph.inlines, [start, end])
    return replace(paragraph, inlines=[*before, *without_text(inside), *after])


def row_outline(row: Row) -> list[Node]:
    """A condition or a loop that opens in a row's first cell and ends in its last one takes the whole row."""
    cells = list(row.cells)
    tags = _tags_in(cells[0].blocks) if len(cells) > 1 else []
    closing = _tags_in(cells[-1].blocks)[-1:] if tags else []
    if (
        not closing
        or closing[0][-1].kind != "end"
        or sum(each[-1].kind == "end" for each in tags) * 2 >= len(tags)
    ):
        return [row]
    for at, (index, start, end, _) in ((0, tags[0]), (-1, closing[0])):
        blocks = list(cells[at].blocks)
        blocks[index] = dropped(cast(Paragraph, blocks[index]), start, end)
        cells[at] = replace(cells[at], blocks=blocks)
    return _nested([tags[0][-1], replace(row, cells=cells), closing[0][-1]])
