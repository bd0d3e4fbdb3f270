"""Between a file's nested elements and the model's flat lists, whose items say what they stand within."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, TypeVar

from editor.document.model import Mark, Within


class Placed(Protocol):
    within: Within
    before: tuple[Mark, ...]
    after: tuple[Mark, ...]


Item = TypeVar("Item", bound=Placed)


def gathered(content: Iterable[Item | Mark]) -> tuple[list[Item], tuple[Mark, ...]]:
    """Blocks, rows or cells with the marks between them attached, and the marks left when there are none."""
    items: list[Item] = []
    waiting: list[Mark] = []
    for found in content:
        if isinstance(found, Mark):
            waiting.append(found)
        else:
            if waiting:
                found.before, waiting = (*waiting, *found.before), []
            items.append(found)
    if not items:
        return items, tuple(waiting)
    items[-1].after += tuple(waiting)
    return items, ()


def surrounded(item: Placed, xml: str, write_mark: Callable[[Mark], str]) -> Iterator[tuple[Within, str]]:
    for mark in item.before:
        yield mark.within, write_mark(mark)
    yield item.within, xml
    for mark in item.after:
        yield mark.within, write_mark(mark)


def shared_start(one: Within, other: Within) -> int:
    differing = (at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(one), len(other)))


def nested(items: Iterable[tuple[Within, str]], tags: Callable[[Any], tuple[str, str]]) -> str:
    """Joins pieces of markup, opening and closing around them what they stand within."""
    pieces: list[str] = []
    closings: list[str] = []
    around: Within = ()
    for within, xml in items:
        if not xml:
            continue
        if within != around:
            same = shared_start(within, around)
            while len(closings) > same:
                pieces.append(closings.pop())
            for each in within[same:]:
                opening, closing = tags(each)
                pieces.append(opening)
                closings.append(closing)
            around = within
        pieces.append(xml)
    return "".join(pieces + closings[::-1])
