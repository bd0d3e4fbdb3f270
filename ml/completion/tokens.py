"""The document as token ids, kept up to date as the clerk types."""

import re
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from ml.archive.occurrences import WINDOW
from ml.completion.passages import Passages
from ml.models.vocabulary import Vocabulary

_UNFINISHED = re.compile(r"(?: ?[^\W\d_]+| ?\d| ?(?:[^\w\s]|_)+| )\Z")
LONGEST_WORD = 48


class TokenSequence:
    """Ids after a window of padding, and for each length a key that identifies the ids up to it."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._buffer = np.full(4096, vocabulary.padding, vocabulary.dtype)
        self.keys = [0]

    def __len__(self) -> int:
        return len(self.keys) - 1

    @property
    def padded(self) -> np.ndarray:
        return self._buffer[: WINDOW + len(self)]

    @property
    def ids(self) -> np.ndarray:
        return self._buffer[WINDOW : WINDOW + len(self)]

    def replace_from(self, length: int, ids: list[int] | tuple[int, ...]) -> None:
        end = WINDOW + length + len(ids)
        if end > len(self._buffer):
            self._buffer = np.resize(self._buffer, 2 * end)
        self._buffer[WINDOW + length : end] = ids
        self.keys[length:] = accumulate(ids, lambda key, token: hash((key, token)), initial=self.keys[length])


class Draft:
    """Texts of the case, an end-of-text token, then the document up to its last, unfinished word.

    The network reads the document alone; matches are found in all of it.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.passages = Passages()
        self.sequence = TokenSequence(vocabulary)
        self.document_start = 0
        self.unfinished = ""
        self._case: list[str] | None = None
        self._case_tokens: dict[str, list[int]] = {}
        self._lengths: list[int] = []  # of the sequence, before the first passage and after each

    def update(self, before: str, case: Sequence[str] = ()) -> None:
        encode, sequence = self._vocabulary.encode, self.sequence
        kept = self.passages.update(before.lstrip())
        if (case := list(case)) != self._case:
            self._case_tokens = {text: self._case_tokens.get(text) or encode(text) for text in case}
            ids = [token for text in case for token in self._case_tokens[text]]
            sequence.replace_from(0, [*ids, self._vocabulary.end_of_text])
            self._case, self.document_start, self._lengths, kept = case, len(ids), [len(sequence)], 0
        del self._lengths[kept + 1 :]
        for passage in self.passages.closed[kept:]:
            sequence.replace_from(self._lengths[-1], encode(passage))
            self._lengths.append(len(sequence))
        rest = self.passages.open
        unfinished = _UNFINISHED.search(rest, max(0, len(rest) - LONGEST_WORD))
        self.unfinished = unfinished[0] if unfinished else ""
        sequence.replace_from(self._lengths[-1], encode(rest.removesuffix(self.unfinished)))
