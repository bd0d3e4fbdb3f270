"""ROUGE F-measures (Lin, 2004) over words of any alphabet."""

import re
from collections import Counter

from ml.evaluation.bleu import Words, ngrams
from ml.russian.morphology import fold
from ml.russian.sentences import split_sentences


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


def _f_measure(hits: int, generated: int, reference: int) -> float:
    return 2 * hits / (generated + reference) if hits else 0.0


def _common_subsequence(reference: Words, generated: Words) -> list[int]:
    """Indices into `reference` of a longest one."""
    table = [[0] * (len(generated) + 1)]
    for word in reference:
        row = [0]
        for column, other in enumerate(generated):
            row.append(table[-1][column] + 1 if word == other else max(row[-1], table[-1][column + 1]))
        table.append(row)
    indices, line, column = [], len(reference), len(generated)
    while line and column:
        if reference[line - 1] == generated[column - 1]:
            indices.append(line - 1)
            line, column = line - 1, column - 1
        elif table[line][column - 1] > table[line - 1][column]:
            column -= 1
        else:
            line -= 1
    return indices


def rouge(generated: str, reference: str) -> dict[str, float]:
    ours, theirs = words_of(generated), words_of(reference)
    scores = {}
    for order in (1, 2):
        first, second = ngrams(ours, order), ngrams(theirs, order)
        scores[f"rouge{order}"] = _f_measure((first & second).total(), first.total(), second.total())
    scores["rougeL"] = _f_measure(len(_common_subsequence(theirs, ours)), len(ours), len(theirs))
    our_sentences = list(map(words_of, split_sentences(generated)))
    united = Counter(
        sentence[index]
        for sentence in map(words_of, split_sentences(reference))
        for index in {index for other in our_sentences for index in _common_subsequence(sentence, other)}
    )
    return scores | {"rougeLsum": _f_measure((united & Counter(ours)).total(), len(ours), len(theirs))}
