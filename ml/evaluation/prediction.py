"""Menchukov's measures of next-token prediction, and bits per character."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ml.completion.completer import Completer
from ml.completion.scoring import read_along


class PredictionScores(NamedTuple):
    prob1: float
    """The share of positions where the top token is right."""
    prob2: float
    """The share where the top two in a row are right."""
    rank: int
    """The 0.75 quantile of the true token's rank, counting from 1."""
    bits_per_character: float


def score_predictions(completer: Completer, spans: Iterable[tuple[str, tuple[int, int]]]) -> PredictionScores:
    vocabulary = completer.model.vocabulary
    ranks: list[int] = []
    pairs: list[bool] = []
    bits, characters = 0.0, 0
    for text, span in spans:
        own, targets = [], []
        for sequence, network, target in read_along(text, completer.network, vocabulary, span):
            probabilities = completer.mixer(sequence, network).probabilities
            own.append(1 + int(np.count_nonzero(probabilities > probabilities[target])))
            bits -= float(np.log2(max(probabilities[target], 1e-30)))
            targets.append(target)
        characters += len(vocabulary.spell(targets).decode(errors="replace"))
        ranks += own
        pairs += [first == second == 1 for first, second in pairwise(own)]
    return PredictionScores(
        float(np.mean(np.array(ranks or [0]) == 1)),
        float(np.mean(pairs or [0])),
        int(np.quantile(ranks or [0], 0.75, method="inverted_cdf")),
        bits / max(1, characters),
    )
