"""Shrinks navec's word vectors to one short vector a lemma, and sorts its words by what they name."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from ml.facts.tagger.network import VECTOR_SCALE
from ml.facts.tagger.words import key_of
from ml.russian.morphology import analyzer, fold

LEMMAS, WIDTH = 88_000, 96  # 8.8 MB
_LEGAL_BONUS = 30  # a word that acts use is kept before a news word this many times as frequent


def _word_class(word: str) -> tuple[str, str]:
    """The lemma, and the list of `lexicon.json` that it goes to."""
    if word.isascii():
        return word, "latin"
    reading = analyzer().parse(word)[0]
    tag = reading.tag
    if not reading.is_known:
        return reading.normal_form, "rare"
    kind = "surname" if "Surn" in tag else "town" if "Geox" in tag else ""
    if "Name" in tag:
        kind = "given_f" if tag.gender == "femn" else "given_m"
    return reading.normal_form, kind or ("noun" if tag.POS == "NOUN" else "other")


def make_vectors(legal_words: Collection[str], vectors_path: Path, lexicon_path: Path) -> None:
    from natasha import NewsEmbedding  # of the `dev` extra, which an installed Pisar lacks

    navec = NewsEmbedding()
    rows: dict[str, list[int]] = defaultdict(list)
    worth: Counter[str] = Counter()
    lexicon: dict[str, set[str]] = defaultdict(set)
    for row, (word, count) in enumerate(zip(navec.vocab.words, navec.vocab.counts, strict=True)):
        if re.fullmatch("[а-яё]+|[a-z]+", word):
            lemma, kind = _word_class(word)
            rows[fold(lemma)].append(row)
            worth[fold(lemma)] += int(count) * (_LEGAL_BONUS if word in legal_words else 1)
            lexicon[kind].add(word if kind == "rare" else lemma)
    kept = dict(sorted((key_of(lemma), lemma) for lemma, _ in worth.most_common(LEMMAS)))
    forms = navec.pq.unpack()
    weights = np.sqrt(np.array(navec.vocab.counts, np.float32))
    vectors = np.array([weights[rows[lemma]] @ forms[rows[lemma]] for lemma in kept.values()])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(axis=0)
    _, axes = np.linalg.eigh(vectors.T @ vectors)
    vectors = vectors @ axes[:, -WIDTH:]
    steps = np.clip(np.round(vectors / vectors.std() * VECTOR_SCALE), -127, 127)
    save_file({"lemmas": np.array(list(kept), np.uint32), "vectors": steps.astype(np.int8)}, vectors_path)
    lists = {kind: sorted(word for word in words if len(word) > 2) for kind, words in lexicon.items()}
    lexicon_path.write_text(json.dumps(lists, ensure_ascii=False), encoding="utf-8")
