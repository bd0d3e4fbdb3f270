"""Mixes the sources into one next-token distribution. Every mix here is convex."""

from typing import Any, NamedTuple, Protocol

import numpy as np

from ml.completion.evidence import EvidenceGatherer
from ml.completion.tokens import TokenSequence

MIXER_FILE = "mixer.safetensors"


class Prediction(NamedTuple):
    probabilities: np.ndarray
    copy: tuple[int, ...] = ()


class Mixer(Protocol):
    def __call__(self, sequence: TokenSequence, network: np.ndarray) -> Prediction: ...


def document_bigram(ids: np.ndarray, size: int) -> np.ndarray | None:
    """How often each token has followed the last one in this document; None if the last one is new."""
    following = ids[1:][ids[:-1] == ids[-1]]
    return np.bincount(following, minlength=size) / len(following) if len(following) else None


class BigramMixer:
    """Menchukov's mix: the network and this document's bigram model, at one fitted weight."""

    def __init__(self, weight: float) -> None:
        self._weight = weight

    def __call__(self, sequence: TokenSequence, network: np.ndarray) -> Prediction:
        bigram = document_bigram(sequence.ids, len(network)) if self._weight else None
        return Prediction(network if bigram is None else (1 - self._weight) * network + self._weight * bigram)


def score(weights: Any, features: Any, groups: Any, context: Any, owner: Any) -> tuple[Any, Any]:
    """Logarithms: for each candidate, its mass from the network and its mass from the matches; and for each group
    of other tokens, a factor on the network's probabilities.

    Written for both numpy and torch. `context` is [positions, ·]; `owner` gives each candidate's position.
    """
    situation = (context @ weights["context"] + weights["context_bias"]).clip(min=0)
    hidden = (
        features @ weights["features"] + weights["groups"][groups] + (situation @ weights["situation"])[owner]
    )
    hidden = (hidden.clip(min=0) @ weights["hidden"] + weights["hidden_bias"]).clip(min=0)
    proposed = hidden @ weights["candidate"]
    proposed[:, 0] += 8 * features[:, 1]
    proposed[:, 1] -= 6  # so that a new mixer starts near the network
    return proposed, situation @ weights["others"]


class LearnedMixer:
    """A small perceptron gives a convex weight to each proposed token, and to the network's other tokens."""

    def __init__(self, weights: dict[str, np.ndarray], gatherer: EvidenceGatherer) -> None:
        self._weights = weights
        self._gatherer = gatherer

    def __call__(self, sequence: TokenSequence, network: np.ndarray) -> Prediction:
        candidates, features, context, groups, copy = self._gatherer.gather(sequence, network)
        proposed, others = score(self._weights, features, groups[candidates], context[None], 0)
        mixed = network * np.exp(others[0])[groups]
        mixed[candidates] = np.exp(np.minimum(proposed, 60)).sum(1)
        mixed /= mixed.sum()
        return Prediction(mixed, copy)
