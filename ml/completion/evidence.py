"""What the network, this document and the archive say about the next token, as numbers for the mixer."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ml.archive.occurrences import WINDOW, Occurrences
from ml.completion.matches import find_in_document
from ml.completion.precedents import Precedents
from ml.completion.tokens import TokenSequence
from ml.models.vocabulary import SHAPES, Vocabulary

PER_SOURCE = 9
_MATCHED = slice(2, 2 + 2 * PER_SOURCE)
TOKEN_FEATURES = _MATCHED.stop + len(SHAPES)
CONTEXT_FEATURES = 4 + 4 * PER_SOURCE + 3 * len(SHAPES)
GROUPS = 6 * 4 * 4
"""Tokens are grouped by their use in the document (6), in the archive (4) and in the language (4)."""

_LIKELY = 0.02
_UNKNOWN = 1e-6  # a lower probability says only that the network has not met the word
_RECOUNT_EVERY = 32
_LENGTHS = np.arange(WINDOW + 1, dtype=np.float64)
_VOTES = np.stack([_LENGTHS >= 1, _LENGTHS >= 2, _LENGTHS >= 4, _LENGTHS**2 / 16])
_NEARNESS = (1 / (1 + np.arange(WINDOW) / 12)).astype(np.float32)
_USE_LEVEL = np.array([0, 2, 3, 3, 4, 4, 4, 4, 5])


class Evidence(NamedTuple):
    candidates: np.ndarray
    """[candidates] tokens that a match proposes or that the network finds likely."""
    features: np.ndarray
    """[candidates, TOKEN_FEATURES]"""
    context: np.ndarray
    """[CONTEXT_FEATURES]: the strength of each source's evidence, their sizes, and the last tokens' shapes."""
    groups: np.ndarray
    """[vocabulary] each token's group."""
    copy: tuple[int, ...]
    """What followed the best long match: a guess worth verifying in one pass."""


class EvidenceGatherer:
    """Gathers evidence. Without `archive`, only the network and the document speak."""

    def __init__(self, vocabulary: Vocabulary, archive: Precedents | None) -> None:
        self._size = vocabulary.size
        self._archive = archive
        ids = np.arange(self._size + 1)
        # BPE learns common tokens first, so an id tells rarity whatever the tokenizer.
        self._rarity = np.log1p(ids / 200).astype(np.float32)
        self._rarity[-1] = 0
        self._stems = vocabulary.stems
        self._shapes = np.eye(len(SHAPES), dtype=np.float32)[np.append(vocabulary.shapes, -1)]
        self._fixed_groups = np.digitize(ids[:-1], (600, 1800, 4500))
        if self._archive:
            rate = self._archive.counts * (ids[:-1] + 300) / self._archive.size
            self._fixed_groups += 4 * np.digitize(rate, (1e-9, 0.05, 0.3))
        self._archive_size = np.log1p(self._archive.size) / 16 if self._archive else 0.0
        self._groups_by_key = lru_cache(maxsize=8)(lambda key: self._count_groups())
        self._counted = ids[:0]

    def _count_groups(self) -> np.ndarray:
        counts = np.bincount(self._counted, minlength=self._size)
        stem_seen = np.bincount(self._stems, counts)[self._stems] > 0
        return 16 * np.maximum(_USE_LEVEL.take(counts, mode="clip"), stem_seen) + self._fixed_groups

    def gather(self, sequence: TokenSequence, network: np.ndarray) -> Evidence:
        context = sequence.padded[: -WINDOW - 1 : -1]
        sources = [find_in_document(sequence.padded)]
        if self._archive:
            sources.append(self._archive.find(context))

        proposed = network > _LIKELY
        proposed[top := network.argmax()] = True
        for source in sources:
            proposed[source.following[:, 0]] = True
        candidates = proposed.nonzero()[0]
        features = np.zeros((TOKEN_FEATURES, len(candidates)), np.float32)
        features[0] = network[candidates]
        features[1] = np.log(features[0] + _UNKNOWN) / 8
        features[_MATCHED.stop :] = self._shapes[candidates].T

        # Shared rare words show a kindred passage even where a name or a date has broken the exact match.
        weights = np.zeros(self._size + 1, np.float32)
        rarity = self._rarity[context]
        weights[context[::-1]] = (rarity * _NEARNESS)[::-1]
        weights /= max(weights[context] @ _NEARNESS, 1e-3)
        copies = [
            _summarise(
                source, context, rarity, weights, candidates, features[2 + PER_SOURCE * i :][:PER_SOURCE]
            )
            for i, source in enumerate(sources)
            if len(source.remoteness)
        ]

        counted = len(sequence) // _RECOUNT_EVERY * _RECOUNT_EVERY
        self._counted = sequence.ids[:counted]
        sizes = (network[top], features[0].sum(), np.log1p(len(sequence)) / 8, self._archive_size)
        matched, last_shapes = features[_MATCHED], self._shapes[context[:3]].ravel()
        strengths = matched.max(axis=1), np.log1p(matched.sum(axis=1)) / 2
        summary = np.concatenate([sizes, *strengths, last_shapes], dtype=np.float32)
        groups = self._groups_by_key(sequence.keys[counted])
        return Evidence(candidates, features.T, summary, groups, max(copies, default=(0, ()))[1])


def _summarise(
    source: Occurrences,
    context: np.ndarray,
    rarity: np.ndarray,
    weights: np.ndarray,
    candidates: np.ndarray,
    out: np.ndarray,
) -> tuple[int, tuple[int, ...]]:
    """Fills `out` [PER_SOURCE, candidates]; returns the longest match's length and what followed it."""
    contexts = source.contexts.astype(np.intp)
    differs = contexts != context
    differs[:, -1] = True
    lengths = differs.argmax(axis=1)
    kinship = np.minimum(weights[contexts] @ _NEARNESS, 1.5)
    slots = candidates.searchsorted(source.following[:, 0])
    count = len(candidates)
    for row, votes in enumerate((*_VOTES[:, lengths], 30 * kinship**4)):
        out[row] = np.bincount(slots, votes, count)
    np.maximum.at(out[5], slots, lengths.astype(np.float32))
    np.maximum.at(out[6], slots, 8 * kinship)
    np.maximum.at(out[7], slots, (400 / (source.remoteness + 8)).astype(np.float32))
    np.maximum.at(out[8], slots, (rarity.cumsum() - rarity)[lengths])
    np.log1p(out, out=out)
    out *= 0.5
    best = lengths.argmax()
    return int(lengths[best]), tuple(source.following[best].tolist()) if lengths[best] >= 5 else ()
