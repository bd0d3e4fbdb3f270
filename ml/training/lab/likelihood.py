"""Trains a generator of lines by maximum likelihood."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import torch

from ml.evaluation.bleu import Words
from ml.evaluation.rouge import words_of
from ml.generators.lines import Kind, LineModel, as_blocks
from ml.refusal import Refusal
from ml.russian.sentences import split_sentences
from ml.training.lab.once import train_once
from ml.training.loop import Progress, Recipe, shuffled_rows
from ml.training.next_token import NextTokenLoss
from ml.training.pseudonyms import Act, pseudonymise

_WORDS = 5000
_LONGEST, _SHORTEST_SENTENCE = 20, 6
_FEWEST_LINES = 100
_BATCH = 128
EPOCHS = {"lstm": 4, "transformer": 3}


def court_lines(acts: Iterable[str]) -> list[list[str]]:
    """The acts' distinct short sentences, with invented facts and, as in the paper, without punctuation."""
    sentences = {
        " ".join(words_of(sentence)): sentence
        for act in acts
        for sentence in split_sentences(act)
        if sentence.endswith(".") and _SHORTEST_SENTENCE <= len(words_of(sentence)) <= _LONGEST
    }
    return [
        words_of(pseudonymise(Act.analyse(sentence, every_fact=True), key))
        for key, sentence in sentences.items()
    ]


def train_lines(
    lines: Sequence[Words], kind: Kind, epochs: float, seed: int, report: Callable[[Progress], None]
) -> LineModel:
    torch.manual_seed(seed)
    words = [word for word, _ in Counter(word for line in lines for word in line).most_common(_WORDS)]
    model = LineModel(kind, words, min(_LONGEST, max(map(len, lines), default=1)))
    rows = np.random.default_rng(seed).permutation(as_blocks(torch.from_numpy(model.encode(lines))).numpy())
    if len(rows) < _FEWEST_LINES:
        raise Refusal(
            "Слишком мало строк: {count}. Нужно не меньше {fewest}.", count=len(rows), fewest=_FEWEST_LINES
        )
    validation, training = np.split(rows, [min(1000, len(rows) // 20)])
    rate, muon_rate = (0.01, 0) if kind == "lstm" else (0.005, 0.01)
    recipe = Recipe(
        steps=max(1, epochs * len(training) / _BATCH),
        batch=_BATCH,
        rate=rate,
        muon_rate=muon_rate,
        weight_decay=0.1,
        validations=4,
    )
    train_once(NextTokenLoss(model.network), shuffled_rows(training), validation, recipe, report)
    return model
