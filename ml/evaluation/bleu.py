"""Sentence BLEU with smoothing 1 (Chen and Cherry, 2014), as nltk computes it, with the references counted once."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

Words = Sequence[str]
ORDERS = (2, 3, 4, 5)
_EPSILON = 0.1
_FILLER = "\0"


def ngrams(words: Words, order: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(words[start:] for start in range(order)), strict=False))


class References:
    def __init__(self, lines: Sequence[Words]) -> None:
        self._lengths = Counter(map(len, lines))
        # The two highest counts in one line, so that a line can be scored against all the others.
        self._most: dict[tuple[str, ...], tuple[int, int]] = {}
        for words in lines:
            for order in range(1, ORDERS[-1] + 1):
                for gram, count in ngrams(words, order).items():
                    first, second = self._most.get(gram, (0, 0))
                    self._most[gram] = (count, first) if count > first else (first, max(count, second))

    def score(self, words: Words, is_among_them: bool = False) -> list[float]:
        """BLEU-2 to BLEU-5 of one line."""
        logarithms = []
        for order in range(1, ORDERS[-1] + 1):
            matches = 0
            for gram, count in ngrams(words, order).items():
                first, second = self._most.get(gram, (0, 0))
                matches += min(count, second if is_among_them and count == first else first)
            if order == 1 and not matches:
                return [0.0] * len(ORDERS)
            logarithms.append(math.log((matches or _EPSILON) / max(1, len(words) - order + 1)))
        lengths = self._lengths - Counter([len(words)] * is_among_them)
        closest = min(lengths, key=lambda length: (abs(length - len(words)), length), default=0)
        brevity = min(0.0, 1 - closest / len(words))
        return [math.exp(brevity + math.fsum(logarithms[:order]) / order) for order in ORDERS]


def padded(lines: Sequence[Words], length: int) -> list[Words]:
    """Each line filled to `length` with one filler word, as Krivosheev et al. scored theirs."""
    return [[*words, *[_FILLER] * (length - len(words))] for words in lines]


def mean_bleu(samples: Sequence[Words], references: References) -> list[float]:
    return list(np.mean([references.score(words) for words in samples], axis=0).tolist())


def self_bleu(samples: Sequence[Words]) -> list[float]:
    """Each sample against the others: the higher, the less variety."""
    others = References(samples)
    return list(np.mean([others.score(words, is_among_them=True) for words in samples], axis=0).tolist())


def copied_share(samples: Sequence[Words], training: Sequence[Words]) -> float:
    known = set(map(tuple, training))
    return sum(tuple(words) in known for words in samples) / len(samples)
