"""Finds the likeliest next words, a word at a time, from wherever in a word the caret stands."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ml.completion.predictor import Path, Predictor
from ml.models.vocabulary import Vocabulary

_BRANCHES = 4
_NEGLIGIBLE = 0.02
_MOST_STEPS = 40


class Step(NamedTuple):
    """A continuation. Sorts likeliest first."""

    doubt: float
    """Minus the probability of this text, or, once it is `whole`, of this text and a word boundary after it."""
    path: Path
    text: bytes
    """What it adds after the caret."""
    probability: float
    whole: bool = False
    guess: Path = ()


def _in_word(byte_string: bytes) -> bool:
    """Whether these bytes are a letter or a digit, or a broken part of a character."""
    character = byte_string.decode(errors="replace")[:1]
    return character.isalnum() or character == "\ufffd"


class WordSearch:
    def __init__(self, vocabulary: Vocabulary, predictor: Predictor) -> None:
        self._vocabulary = vocabulary
        self._predictor = predictor
        spellings = vocabulary.spellings
        printable = np.array([bool(each) and min(each) >= 32 for each in spellings])
        self._continues = (np.array([_in_word(each) for each in spellings]) & printable).astype(np.float32)
        self._any = printable.astype(np.float32)
        self._begins = self._any - self._continues

    def first_words(self, unfinished: str, floor: float) -> Iterator[Step]:
        """Ways to finish the current word or begin the next one, likeliest first, down to `floor`."""
        return self._words(self._heal(unfinished, floor), floor, known=0)

    def likeliest_of(self, unfinished: str, odds: dict[str, float], like: Step | None = None) -> Step | None:
        """The best of these continuations, by the mix and by their odds under grammar.

        One of them is taken to be meant; or, given one of them as `like`, they are as likely together as the mix says.
        """
        paths = {text: tuple(self._vocabulary.encode(unfinished + text)) for text in odds}
        chances = {}
        for text, path in paths.items():
            if probability := self._probability(path, 0):
                chances[text] = probability * max(0, 1 - self._goes_on(path))
        # Set on held-out acts. The mix all but rules out a form that the draft has not used yet, hence the floor.
        floor = 0.01 * sum(chances.values())
        votes = {text: (chance + floor) ** 0.3 * odds[text] ** 0.8 for text, chance in chances.items()}
        if not any(votes.values()):
            return like
        together = 1.0
        if like and (own := self._probability(like.path, 0)):
            together = min(1.0, sum(chances.values()) * like.probability / own)
        best = max(votes, key=votes.__getitem__)
        probability = together * votes[best] / sum(votes.values())
        return Step(-probability, paths[best], best.encode(), probability, whole=True)

    def _goes_on(self, path: Path) -> float:
        """The chance that the word is not finished after `path`."""
        return float(self._predictor.after(path).probabilities @ self._continues)

    def next_word(self, word: Step, floor: float) -> Step | None:
        """The likeliest word or punctuation after `word`, if it is at least `floor` likely given `word`."""
        floor *= word.probability
        mask = self._begins if _ends_in_word(word.text) else self._any
        return next(self._words(self._branches(word, mask, floor), floor, len(word.text)), None)

    def glimpse(self, word: Step) -> str:
        """The likeliest token after `word`, however unlikely: it helps the guard tell what `word` is."""
        probabilities = self._predictor.after(word.path).probabilities
        token = (
            probabilities * (1 - self._continues) if _ends_in_word(word.text) else probabilities
        ).argmax()
        return self._vocabulary.spellings[token].decode(errors="ignore") or "\n"

    def _heal(self, unfinished: str, floor: float) -> list[Step]:
        """The tokens of a whole word need not end where the typed letters do, so try every split of those."""
        starts, total = [], 0.0
        for split in range(len(unfinished) + 1):
            rest = unfinished[split:].encode()
            fitting = self._vocabulary.starting_with(rest) if rest else None
            if fitting is not None:
                fitting = fitting[int(len(fitting) > 0 and self._vocabulary.spellings[fitting[0]] == rest) :]
                if not len(fitting):
                    continue
            path = tuple(self._vocabulary.encode(unfinished[:split])) if split else ()
            probability = self._probability(path, _NEGLIGIBLE * total)
            if probability and fitting is None:
                starts.append(Step(0, path, b"", probability))
                total += probability
            elif probability and fitting is not None:
                shares = self._predictor.after(path).probabilities[fitting].astype(np.float64) * probability
                total += shares.sum()
                for index in (shares > floor * _NEGLIGIBLE * total + floor * shares.sum()).nonzero()[0]:
                    token = int(fitting[index])
                    if self._any[token]:
                        text = self._vocabulary.spellings[token][len(rest) :]
                        starts.append(Step(0, (*path, token), text, shares[index]))
        return [
            step._replace(doubt=-step.probability / total, probability=step.probability / total)
            for step in starts
        ]

    def _probability(self, path: Path, floor: float) -> float:
        """Of the draft going on with `path`; zero as soon as it falls below `floor`."""
        probability = 1.0 if len(path) < self._predictor.room else 0.0
        for length, token in enumerate(path):
            if probability <= floor:
                break
            probability *= float(self._predictor.after(path[:length], path[length:]).probabilities[token])
        return probability if probability > floor else 0.0

    def _branches(self, step: Step, mask: np.ndarray, floor: float) -> list[Step]:
        if len(step.path) >= self._predictor.room:
            return []
        probabilities, copy = self._predictor.after(step.path, step.guess)
        likely = (probabilities >= floor / step.probability).nonzero()[0].tolist()
        branches = []
        for token in likely:
            if mask[token]:
                probability = step.probability * float(probabilities[token])
                text = step.text + self._vocabulary.spellings[token]
                guess = copy[1:] if copy[:1] == (token,) else ()
                branches.append(Step(-probability, (*step.path, token), text, probability, guess=guess))
        return sorted(branches)[: _BRANCHES * (1 if step.text else 3)]

    def _words(self, waiting: list[Step], floor: float, known: int) -> Iterator[Step]:
        """Best-first search. Text up to `known` bytes belongs to earlier words."""
        heapq.heapify(waiting)
        for _ in range(_MOST_STEPS):
            if not waiting or -waiting[0].doubt < floor:
                return
            step = heapq.heappop(waiting)
            if step.whole:
                yield step
                continue
            if not step.text[known:].strip():
                branches = self._branches(step, self._any, floor)
            elif not _ends_in_word(step.text):
                branches = [step._replace(whole=True)]
            else:
                branches = self._branches(step, self._continues, floor)
                if not step.text.decode(errors="replace").endswith("\ufffd"):
                    branches.append(
                        step._replace(doubt=step.doubt * (1 - self._goes_on(step.path)), whole=True)
                    )
            for branch in branches:
                heapq.heappush(waiting, branch)


def _ends_in_word(text: bytes) -> bool:
    return _in_word(text[-4:].decode(errors="replace")[-1:].encode())
