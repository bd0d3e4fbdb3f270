"""Walks through a finished text as the network would read it."""

from collections.abc import Iterator

import numpy as np

from ml.completion.devices import PlacedNetwork
from ml.completion.predictor import fit_width
from ml.completion.tokens import TokenSequence
from ml.models.vocabulary import Vocabulary, plain


def read_along(
    text: str, placed: PlacedNetwork, vocabulary: Vocabulary, span: tuple[int, int] | None = None
) -> Iterator[tuple[TokenSequence, np.ndarray, int]]:
    """For each token of the text, or of its characters in `span`: what precedes it, the network's answer, itself."""
    start, end = span or (0, len(text))
    start, end = (max(text.rfind(" ", 0, place), 0) if place < len(text) else place for place in (start, end))
    lead = [vocabulary.end_of_text, *vocabulary.encode(plain(text[:start]).strip())]
    ids = lead + vocabulary.encode(plain(text[start:end]).rstrip())
    sequence = TokenSequence(vocabulary)
    sequence.replace_from(0, lead)
    stride = placed.network.context * 3 // 8
    for first in range(len(lead), len(ids), stride):
        targets = ids[first : first + stride]
        rows = placed.predict(np.array(ids[: first + len(targets) - 1]), len(targets))
        for row, target in zip(fit_width(rows, vocabulary.size), targets, strict=True):
            yield sequence, row, target
            sequence.replace_from(len(sequence), (target,))
