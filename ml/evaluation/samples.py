"""The quality and the variety of generated lines."""

from collections.abc import Sequence
from typing import NamedTuple

from ml.evaluation.bleu import References, Words, copied_share, mean_bleu, padded, self_bleu

_REFERENCES = 5000


class Scores(NamedTuple):
    """BLEU-2 to BLEU-5 in each list."""

    bleu: list[float]
    padded_bleu: list[float]
    self_bleu: list[float]
    copied: float


class Judge:
    def __init__(self, training: Sequence[Words], test: Sequence[Words]) -> None:
        self._training, test = training, test[:_REFERENCES]
        self._length = max(map(len, test))
        self._plain, self._padded = References(test), References(padded(test, self._length))

    def score(self, samples: Sequence[Words]) -> Scores:
        return Scores(
            mean_bleu(samples, self._plain),
            mean_bleu(padded(samples, self._length), self._padded),
            self_bleu(samples),
            copied_share(samples, self._training),
        )
