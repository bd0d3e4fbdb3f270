"""Prepares examples in other processes: a GPU reads faster than one core can invent pseudonyms."""

import multiprocessing
from collections.abc import Iterator
from typing import Any

import numpy as np
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from ml.training.loop import Draw, Examples

_AT_A_TIME = 8


class _Stream(IterableDataset[np.ndarray]):
    def __init__(self, examples: Examples, seed: str, shard: slice, done: Any) -> None:
        self._examples, self._seed, self._shard, self._done = examples, seed, shard, done

    def __iter__(self) -> Iterator[np.ndarray]:
        worker, shard = get_worker_info(), self._shard
        assert worker
        own = slice(shard.start + shard.step * worker.id, None, shard.step * worker.num_workers)
        draw = self._examples(self._seed, own)
        while True:
            yield draw(_AT_A_TIME, self._done.value)


def in_workers(examples: Examples, workers: int) -> Examples:
    """The same examples, with the shard shared among forked processes."""

    def shared(seed: str, shard: slice) -> Draw:
        progress = multiprocessing.Value("d", 0.0)
        loader = DataLoader(
            _Stream(examples, seed, shard, progress),
            batch_size=None,
            num_workers=workers,
            prefetch_factor=16,
            multiprocessing_context="fork",
        )
        rows = (row for batch in loader for row in batch.numpy())

        def draw(count: int, done: float) -> np.ndarray:
            progress.value = done
            return np.stack([next(rows) for _ in range(count)])

        return draw

    return shared if workers else examples
