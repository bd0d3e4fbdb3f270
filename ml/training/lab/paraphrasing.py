"""Trains the paraphraser on pairs of sentences."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import torch

from ml.generators.rephraser import SHIPPED
from ml.generators.seq2seq import PAD, START, Seq2Seq
from ml.refusal import Refusal
from ml.training.lab.mining import Pair
from ml.training.lab.once import train_once
from ml.training.loop import Draw, Examples, Objective, Progress, Recipe

_WORDS, _LONGEST = 2000, 56
_FEWEST_PAIRS = 50
_BATCH, _MOST_EPOCHS = 48, 12


class PairLoss(Objective):
    model: Seq2Seq

    def forward(self, pairs: torch.Tensor) -> torch.Tensor:  # [batch, source and target, length]
        given, wanted = (side[:, : int((side != PAD).sum(1).max())] for side in pairs.unbind(1))
        source, state = self.model.read(given)
        previous = torch.nn.functional.pad(wanted[:, :-1], (1, 0), value=START)
        written, copied, _ = self.model.step(source, previous, state)
        chances = written.gather(2, self.model.listed(wanted)[..., None])[..., 0]
        if self.model.copying:
            chances = chances * (wanted < self.model.size) + (
                copied * (wanted[..., None] == given[:, None])
            ).sum(-1)
        return -(chances + 1e-9).log()[wanted != PAD].mean()


def _of_like_length(rows: np.ndarray) -> Examples:
    """Batches with little padding."""

    def examples(seed: str, shard: slice) -> Draw:
        random, mine = np.random.default_rng(list(seed.encode())), rows[shard]
        lengths = (mine[:, 0] != PAD).sum(1)
        batches: list[np.ndarray] = []

        def draw(count: int, done: float) -> np.ndarray:
            if not batches:
                order = np.argsort(lengths + 3 * random.random(len(mine)))
                parts = np.array_split(order, max(1, len(order) // count))
                batches.extend(parts[index] for index in random.permutation(len(parts)))
            return mine[batches.pop()]

        return draw

    return examples


def train_new(
    pairs: list[Pair], copying: bool, minutes: float, report: Callable[[Progress], None]
) -> Seq2Seq:
    """A name or a number never enters the word list. The words that a wording brings in come first."""
    counts = Counter(piece.text for _, target in pairs for piece in target if piece.kind == "word")
    brought = {piece.text for source, target in pairs for piece in set(target).difference(source)}
    torch.manual_seed(0)
    words = sorted(counts, key=lambda word: (word not in brought, -counts[word]))[:_WORDS]
    return _train(Seq2Seq(words, copying), pairs, Recipe(minutes, rate=0.008), report)


def tune_shipped(pairs: list[Pair], minutes: float, report: Callable[[Progress], None]) -> Seq2Seq:
    """Gently, so that a small archive shifts which wordings come first and erases none."""
    return _train(Seq2Seq.load(SHIPPED), pairs, Recipe(minutes, rate=0.0005), report)


def _train(
    network: Seq2Seq, pairs: list[Pair], recipe: Recipe, report: Callable[[Progress], None]
) -> Seq2Seq:
    pairs = [pair for pair in pairs if max(map(len, pair)) < _LONGEST]
    if len(pairs) < _FEWEST_PAIRS:
        raise Refusal(
            "Слишком мало пар предложений: {count}. Нужно не меньше {fewest}.",
            count=len(pairs),
            fewest=_FEWEST_PAIRS,
        )
    rows = np.full((len(pairs), 2, _LONGEST), PAD, np.int64)
    for row, pair in zip(rows, pairs, strict=True):
        for side, pieces in zip(row, pair, strict=True):
            side[: len(pieces) + 1] = network.to_ids(pieces, pair[0])
    # By source, so that no sentence is on both sides of the split.
    is_held_out = rows[:, 0].sum(1) % 50 == rows[0, 0].sum() % 50
    training = rows[~is_held_out] if not is_held_out.all() else rows
    recipe = replace(recipe, steps=_MOST_EPOCHS * len(training) / _BATCH, batch=_BATCH, validations=10)
    train_once(PairLoss(network), _of_like_length(training), rows[is_held_out][:500], recipe, report)
    return network
