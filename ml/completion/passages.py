"""Cuts a text into short passages, so that a keystroke re-reads only the last one."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from ml.models.vocabulary import plain

# Before a paragraph break, or before a space after a clause: no name, number or token spans such a place.
_CUT = re.compile(r"(?<=[^\s\x00-\x1f])(?=[^\S\n]{0,40}\n)|(?<=[а-яё]{4}[,.;])(?= [^\s\d])")
_ANY_SPACE = re.compile(r"(?<=\w)(?= )")
_SHORTEST, _LONGEST = 120, 1500
_LOOKAHEAD = 64


def _shared_length(first: str, second: str) -> int:
    """A lower bound that is exact for typing and Backspace, and close for an edit elsewhere."""
    low, high = 0, min(len(first), len(second))
    if second.startswith(first) or first.startswith(second):
        return high
    while high - low > _SHORTEST:
        middle = (low + high) // 2
        low, high = (middle, high) if first[low:middle] == second[low:middle] else (low, middle)
    return low


class Passages:
    """`closed` passages and an `open` last one, without layout. The cuts depend on the text alone."""

    def __init__(self) -> None:
        self.closed: list[str] = []
        self.open = ""
        self._text = ""
        self._ends: list[int] = []
        self._read_up_to: list[int] = []

    def update(self, text: str) -> int:
        """Returns how many closed passages stayed as they were."""
        kept = bisect_left(self._read_up_to, _shared_length(self._text, text) + 1)
        del self.closed[kept:], self._ends[kept:], self._read_up_to[kept:]
        self._text = text
        start = self._ends[-1] if kept else 0
        while True:
            span = start + _SHORTEST, start + _LONGEST
            cut = _CUT.search(text, *span)
            end = cut.start() if cut else span[1]
            read_up_to = end + _LOOKAHEAD
            if read_up_to > len(text):
                break
            if not cut and (space := _ANY_SPACE.search(text, span[1] - _SHORTEST, span[1])):
                end = space.start()
            self.closed.append(plain(text[start:end]))
            self._ends.append(end)
            self._read_up_to.append(read_up_to)
            start = end
        self.open = plain(text[start:])
        return kept


def passages_of(texts: Iterable[str]) -> list[str]:
    """Finished texts, each on lines of its own."""
    found: list[str] = []
    for text in texts:
        (passages := Passages()).update(f"{text.strip()}\n")
        found += [*passages.closed, passages.open]
    return found
