"""The small interface that decoding is written over."""

from abc import ABC, abstractmethod

import numpy as np


def shared_length(first: np.ndarray, second: np.ndarray) -> int:
    length = min(len(first), len(second))
    differs = first[:length] != second[:length]
    return int(differs.argmax()) if differs.any() else length


class Network(ABC):
    """A causal language model with a KV cache indexed by position, so that going back is a rewind."""

    device = "cpu"

    def __init__(self, context: int) -> None:
        self.context = context
        self._cached = np.empty(0, np.int64)

    def predict(self, ids: np.ndarray, count: int = 1) -> np.ndarray:
        """Next-token probabilities after each of the last `count` of `ids`: [count, vocabulary]."""
        ids = ids.astype(np.int64)
        kept = min(shared_length(ids, self._cached), len(ids) - count)
        self._cached = ids[:kept]
        probabilities = self._extend(kept, ids[kept:], count)
        self._cached = ids
        return probabilities

    @abstractmethod
    def _extend(self, kept: int, new: np.ndarray, count: int) -> np.ndarray:
        """Keeps `kept` positions of the cache and runs `new` after them."""
