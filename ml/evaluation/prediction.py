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
    rank: float
    """The 0.75 quantile of the true token's rank, counting from 1."""
    bits_per_character: float


def rank_scores(passages: list[list[int]]) -> dict[str, float]:
    """prob1, prob2 and rank, from the true token's rank at each position of each passage."""
    ranks = np.array([rank for passage in passages for rank in passage] or [0])
    pairs = [first == second == 1 for passage in passages for first, second in pairwise(passage)]
    return {
        "prob1": float(np.mean(ranks == 1)),
        "prob2": float(np.mean(pairs or [False])),
        "rank": int(np.quantile(ranks, 0.75, method="inverted_cdf")),
    }


def score_predictions(completer: Completer, spans: Iterable[tuple[str, tuple[int, int]]]) -> PredictionScores:
    vocabulary = completer.model.vocabulary
    passages: list[list[int]] = []
    bits, characters = 0.0, 0
    for text, span in spans:
        ranks, targets = [], []
        for sequence, network, target in read_along(text, completer.network, vocabulary, span):
            probabilities = completer.mixer(sequence, network).probabilities
            ranks.append(1 + int(np.count_nonzero(probabilities > probabilities[target])))
            bits -= float(np.log2(max(probabilities[target], 1e-30)))
            targets.append(target)
        characters += len(vocabulary.spell(targets).decode(errors="replace"))
        passages.append(ranks)
    return PredictionScores(**rank_scores(passages), bits_per_character=bits / max(1, characters))
