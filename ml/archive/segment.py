"""A suffix array over a batch of acts, in one memory-mapped file.

The tokens are stored backwards, so the neighbours of a context in the array are its longest matches.
"""

import mmap
import os
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from ml.archive.occurrences import AHEAD, WINDOW, Occurrences, read_around
from ml.models.vocabulary import Vocabulary


@cache
def _sample_offsets(count: int) -> np.ndarray:
    """Every close neighbour, then ever sparser ones, which reach the shorter matches."""
    close = np.arange(count // 4)
    far = np.unique(np.geomspace(len(close), 60 * count, count // 4).astype(np.int64))
    return np.concatenate([-1 - far[::-1], -1 - close[::-1], close, far])


def write_segment(path: Path, acts: list[np.ndarray], vocabulary: Vocabulary) -> None:
    """The file is the suffix array (int32), then the tokens, big-endian so that bytes sort as tokens do."""
    from pydivsufsort import divsufsort

    separator = np.array([vocabulary.end_of_text], vocabulary.dtype)
    padding = np.full(WINDOW, vocabulary.padding, vocabulary.dtype)
    parts = (part for act in acts for part in (separator, act))
    forwards = np.concatenate([padding, *parts, separator.repeat(1 + WINDOW)])
    backwards = forwards[::-1].astype(vocabulary.dtype.newbyteorder(">"))
    starts = divsufsort(backwards.view(np.uint8))
    width = vocabulary.dtype.itemsize
    with path.open("wb") as file:
        for chunk in np.array_split(starts, 1 + len(starts) // 2**22):
            file.write((chunk[chunk % width == 0] // width).astype(np.int32).tobytes())
        file.write(backwards.tobytes())
        file.flush()
        os.fsync(file.fileno())


def token_counts(acts: Iterable[np.ndarray], vocabulary: Vocabulary) -> np.ndarray:
    counts = np.zeros(vocabulary.size, np.int64)
    for ids in acts:
        counts += np.bincount(ids, minlength=len(counts))
    return counts


class Segment:
    def __init__(self, path: Path, vocabulary: Vocabulary) -> None:
        with path.open("rb") as file:
            self._bytes = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._dtype = vocabulary.dtype.newbyteorder(">")
        self.size = len(self._bytes) // (4 + self._dtype.itemsize)
        self._order = np.frombuffer(self._bytes, np.int32, self.size)
        self._backwards = np.frombuffer(self._bytes, self._dtype, self.size, 4 * self.size)

    def acts(self, lengths: list[int]) -> list[np.ndarray]:
        forwards = self._backwards[::-1][WINDOW:]
        ends = np.cumsum(np.array(lengths) + 1)
        return [forwards[end - length : end] for end, length in zip(ends, lengths, strict=True)]

    def find(self, context: np.ndarray, count: int) -> Occurrences:
        """Up to `count` places that end as `context` (nearest token first) does, the best matches among them."""
        wanted = context.astype(self._dtype).tobytes()
        data, first, width, length = self._bytes, 4 * self.size, self._dtype.itemsize, len(wanted)
        middle = bisect_left(
            self._order.data, wanted, key=lambda place: data[(at := first + width * place) : at + length]
        )
        offsets = _sample_offsets(count)
        offsets = offsets[slice(*offsets.searchsorted((-middle, self.size - middle)))]
        places = self._order[middle + offsets]
        fits = (self._backwards[places] == context[0]) & (places >= AHEAD)
        return read_around(self._backwards, places[fits], np.abs(offsets[fits]))
