"""Which characters of a text some spans cover, asked in constant time."""

from collections.abc import Iterable, Sequence
from typing import Any


class Cover:
    def __init__(self, text: str, spans: Iterable[Sequence[Any]] = ()) -> None:
        """Each of `spans` begins with its start and its end."""
        self._covered = bytearray(len(text))
        for span in spans:
            self.add(span[0], span[1])

    def add(self, start: int, end: int) -> None:
        self._covered[start:end] = b"\1" * (end - start)

    def touches(self, start: int, end: int) -> bool:
        return self._covered.find(1, start, end) >= 0

    def holds(self, start: int, end: int) -> bool:
        return self._covered.find(0, start, end) < 0
