"""Wording from outside this case: the court's past acts, the templates, and common acts that ship with Pisar."""

from collections.abc import Sequence

import numpy as np

from ml.archive.index import ArchiveIndex
from ml.archive.occurrences import WINDOW, Occurrences
from ml.completion.matches import places_in, read_at
from ml.models.vocabulary import Vocabulary, plain
from resources import ROOT

_WORDING_PLACES = 24  # few, so that they do not outvote a large archive


def common_wording() -> list[str]:
    """Passages of justices' common acts, with publishers' masks in place of facts."""
    files = sorted((ROOT / "wording").glob("*.txt"))
    return [passage for file in files for passage in file.read_text("utf-8").split("\n\n")]


class Precedents:
    def __init__(self, vocabulary: Vocabulary, index: ArchiveIndex | None, wording: Sequence[str]) -> None:
        self._index = index if index and index.size else None
        end = np.array([vocabulary.end_of_text], vocabulary.dtype)
        texts = vocabulary.encode_many([plain(text).strip() for text in wording])
        ids = np.concatenate([*(part for text in texts for part in (end, text)), end])
        self._padded = np.concatenate([np.full(WINDOW, vocabulary.padding, vocabulary.dtype), ids])
        self.size = len(ids) + (self._index.size if self._index else 0)
        self.counts = np.bincount(ids, minlength=vocabulary.size) + (self._index.counts if self._index else 0)

    def find(self, context: np.ndarray) -> Occurrences:
        places = places_in(self._padded[:-1], context)
        found = read_at(self._padded, places, places)
        lengths = np.cumprod(found.contexts == context, axis=1).sum(axis=1)
        best = np.argsort(-lengths, kind="stable")[:_WORDING_PLACES]
        wording = Occurrences(found.contexts[best], found.following[best], np.arange(len(best)))
        acts = self._index.find(context) if self._index else None
        return Occurrences(*map(np.concatenate, zip(acts, wording, strict=True))) if acts else wording
