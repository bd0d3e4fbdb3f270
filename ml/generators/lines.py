"""A word-level generator of short lines."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import numpy as np
import torch

from ml.completion.devices import best_device
from ml.generators.lstm import Generator
from ml.generators.sampling import sample
from ml.generators.stored import restoring, store

Kind = Literal["lstm", "transformer"]
END = 0
"""Starts a line, ends it, and fills it to the full length."""


class LineModel:
    def __init__(self, kind: Kind, words: list[str], length: int) -> None:
        self.kind, self.words, self.length = kind, words, length
        self.network: torch.nn.Module
        if kind == "lstm":
            self.network = Generator(len(words) + 1)
        else:
            from ml.generators.transformer import Shape, new_model

            self.network = new_model(len(words) + 1, END, Shape(2, 128, 352, heads=2, key_heads=2))

    @classmethod
    def load(cls, path: Path) -> "LineModel":
        with restoring(path) as (about, weights):
            model = cls(about["kind"], about["words"], about["length"])
            model.network.load_state_dict(weights)
        model.network.to(best_device()).eval()
        return model

    def save(self, path: Path) -> None:
        store(self.network, {"kind": self.kind, "words": self.words, "length": self.length}, path)

    def encode(self, lines: Sequence[Sequence[str]]) -> np.ndarray:
        """[lines, length]. As in the paper, a long line is cut, and one with an unknown word is left out."""
        ids = {word: index for index, word in enumerate(self.words, 1)}
        rows = ([ids.get(word, -1) for word in line[: self.length]] for line in lines)
        kept = [row + [END] * (self.length - len(row)) for row in rows if -1 not in row]
        return np.array(kept, np.int64).reshape(-1, self.length)

    def draw(self, count: int, power: float = 1.0) -> torch.Tensor:
        """[count, length] ids."""
        starts = torch.full((count, 1), END, device=next(self.network.parameters()).device)
        ids = torch.cat([sample(self.network, part, self.length, power) for part in starts.split(500)])
        return ids * (ids != END).cumprod(1)

    def write(self, count: int, power: float = 1.0) -> list[list[str]]:
        return [[self.words[index - 1] for index in row if index] for row in self.draw(count, power).tolist()]


def as_blocks(ids: torch.Tensor) -> torch.Tensor:
    """Lines as `NextTokenLoss` takes them: after a start, and with the filling beyond the end not predicted."""
    blocks = torch.nn.functional.pad(ids, (1, 0), value=END)
    blocks[:, 2:][ids[:, :-1] == END] = ~END
    return blocks
