"""Learns which wording follows which citation: `python -m ml.training.cited_wording CORPUS`."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from ml.completion import cited_wording as wording
from ml.refusal import Refusal
from ml.storage.atomic import write_atomically
from ml.storage.corpus import scan_corpus

_MOST_OWNERS = (
    3  # a phrase that has followed more citations, such as «если иное не предусмотрено», is nobody's
)
_LEAST_ACTS = 2


def learn(acts: Iterable[str]) -> np.ndarray:
    keys: set[int] = set()
    owners: dict[tuple[str, ...], set[str]] = defaultdict(set)
    firsts: dict[tuple[str, ...], set[str]] = defaultdict(set)
    counts: Counter[tuple[str, ...]] = Counter()
    for text in acts:
        phrases = set()
        for citation, words in wording.said_after_citations(text):
            keys |= wording.opening_keys(citation, words)
            articles = wording.articles_of(citation)
            for phrase in wording.phrases_of(words):
                phrases.add(phrase)
                owners[phrase].update(articles)
                firsts[phrase].add(articles[0])
        counts.update(phrases)
    for phrase in (each for each, count in counts.items() if count >= _LEAST_ACTS):
        names = [wording.COMMON] if len(firsts[phrase]) > _MOST_OWNERS else [wording.OWNED, *owners[phrase]]
        keys.update(wording.key(name, phrase) for name in names)
    return np.array(sorted(keys), dtype=np.uint32)


if __name__ == "__main__":
    rows = scan_corpus(Path(sys.argv[1]))
    learned = learn(row.text for row in rows if not isinstance(row, Refusal))
    write_atomically(wording.WEIGHTS, save({"keys": learned}))
