"""Pairs the sentences of two parallel texts, such as two translations of one book."""

import math
from collections import Counter

from ml.evaluation.rouge import words_of
from ml.russian.morphology import lemma
from ml.russian.sentences import split_sentences

_MOVES = ((1, 1), (1, 2), (2, 1), (1, 0), (0, 1))
_BAND = 60
_WORTH_PAIRING, _WORTH_KEEPING = 0.08, 0.2


def align(first_text: str, second_text: str) -> list[tuple[str, str]]:
    """In order, one sentence to one or two, by the rare words that they share. A sentence may go unpaired."""
    sentences = split_sentences(first_text), split_sentences(second_text)
    first, second = ([frozenset(map(lemma, words_of(each))) for each in side] for side in sentences)
    bags = first + second
    counts = Counter(word for bag in bags for word in bag)
    weight = {word: math.log(1 + len(bags) / count) for word, count in counts.items()}.__getitem__

    def likeness(row: int, column: int, rows: int, columns: int) -> float:
        ours = frozenset().union(*first[row : row + rows])
        theirs = frozenset().union(*second[column : column + columns])
        shared = sum(map(weight, ours & theirs))
        return shared and 2 * shared / (sum(map(weight, ours)) + sum(map(weight, theirs)))

    # For each pair of positions: the best total, and the move that led there. The band follows the best path.
    best: dict[tuple[int, int], tuple[float, tuple[int, int]]] = {(0, 0): (0.0, (0, 0))}
    centre = 0
    for row in range(len(first) + 1):
        columns = range(max(0, centre - _BAND), min(len(second), centre + _BAND) + 1)
        for column in columns:
            options = [
                (best[start][0] + (likeness(*start, *move) - _WORTH_PAIRING if all(move) else 0), move)
                for move in _MOVES
                if (start := (row - move[0], column - move[1])) in best
            ]
            if options:
                best[row, column] = max(options)
        centre = max(
            (column for column in columns if (row, column) in best), key=lambda each: best[row, each][0]
        )

    pairs, row, column = [], len(first), centre
    while row or column:
        rows, count = best[row, column][1]
        row, column = row - rows, column - count
        if rows and count and likeness(row, column, rows, count) >= _WORTH_KEEPING:
            pairs.append(
                (" ".join(sentences[0][row : row + rows]), " ".join(sentences[1][column : column + count]))
            )
    return pairs[::-1]
