"""Weighs continuations by how well the text after the caret would follow them.

By Bayes' rule, a continuation that leads into that text gains as much as it makes that text likelier than it is
anywhere in this document.
"""

import heapq
import re
from itertools import count

import numpy as np
from rapidfuzz.distance import Prefix

from ml.completion.search import Forecast, Line, Search
from ml.models.vocabulary import Vocabulary, plain
from ml.russian.morphology import readings

_HEAD_TOKENS = 3
_PRIOR = 0.05
"""The odds that an insertion ends at a given word. Set on spans cut out of held-out acts."""
_SURE_ODDS = 4
_OTHER_LINES = 3
_LEAST_CHANCE = 0.01
_SMOOTHING = 2000  # tokens of an imaginary text, in which each has been seen half a time


def is_inside_word(before: str, after: str) -> bool:
    """As against typing a new word directly before an old one, where letters stand on both sides too."""
    begun, rest = re.search(r"\w*\Z", before[-60:]), re.match(r"\w*", after[:60])
    if not (begun and rest and begun[0] and rest[0]):
        return False
    if rest[0][0].isdigit() or rest[0][0].isupper():
        return begun[0][-1].isdigit() == rest[0][0].isdigit() and not begun[0][-1].islower()
    whole = begun[0] + rest[0]
    return bool(readings(whole)) or whole in before or not readings(rest[0])


class Insertion:
    """The text that follows the caret in its paragraph."""

    def __init__(
        self, search: Search, vocabulary: Vocabulary, ids: np.ndarray, before: str, after: str
    ) -> None:
        following = plain(after[:80]).partition("\n")[0]
        self._search = search
        self._space = " " if following[0].isalnum() or following[0] in "«(№" else ""
        self._head = self._space + following
        self._tokens = vocabulary.encode(self._head)[:_HEAD_TOKENS]
        self._typed = int(before.endswith(" ") and self._head.startswith(" "))
        self._usual = [
            (np.count_nonzero(ids == each) + 0.5) / (len(ids) + _SMOOTHING) for each in self._tokens
        ]

    @staticmethod
    def is_needed(after: str) -> bool:
        return bool(plain(after[:80]).partition("\n")[0].strip())

    def forecasts(self, lines: list[Line]) -> list[tuple[Line, Forecast]]:
        """The walked line and the line that best leads into the following text, with their chances given it."""
        ends = [(line, self._odds(line)) for line in lines[:-1] if not self._repeats(line)]
        if sum(odds for _, odds in ends) < _SURE_ODDS:
            ends += self._explore(lines)
        total = 1 + sum(odds for _, odds in ends)
        best, odds = max(ends, key=lambda end: end[1], default=(lines[0], 0.0))
        text, chances = lines[-1].forecast()
        text = self.without_repeat(text)
        options = [(lines[-1], Forecast(text, chances[: len(text) + 1]))]
        if best.text and odds > best.probability:
            text, chances = best.forecast()
            options.append((best, Forecast(text + self._space, np.append(chances, [0] * len(self._space)))))
        for _, (text, chances) in options:
            for line, odds in ends:
                chances[: 1 + Prefix.similarity(text, line.letters + self._space)] += odds
            chances /= total
        return options

    def without_repeat(self, text: str) -> str:
        end = self._repeat(text)
        return text[: end + bool(self._space and text.startswith(" ", end))]

    @property
    def takes_a_space(self) -> bool:
        """Whether a suggestion may end with one: not where a space or punctuation stands next."""
        return bool(self._space)

    def _odds(self, line: Line) -> float:
        odds = _PRIOR * line.probability
        if line.text.endswith(b" "):
            return 0.0
        for chance, usual in zip(
            self._search.chances_after(line, self._tokens, self._typed), self._usual, strict=False
        ):
            odds *= chance / usual
            if chance < 0.1:  # a further token would cost a pass of the network
                break
        return odds

    def _explore(self, walked: list[Line]) -> list[tuple[Line, float]]:
        """The likeliest lines beside the walked one."""
        order, seen = count(), {line.text for line in walked[:-1]}
        waiting: list[tuple[float, int, Line]] = []
        found: list[tuple[Line, float]] = []

        def branch(line: Line) -> None:
            for each in self._search.branches(line, 5):
                if each.text not in seen and each.probability >= _LEAST_CHANCE and not self._repeats(each):
                    seen.add(each.text)
                    heapq.heappush(waiting, (-each.probability, next(order), each))

        for line in walked[: max(1, len(walked) - 1)][:4]:
            branch(line)
        while waiting and len(found) < _OTHER_LINES and sum(each for _, each in found) < _SURE_ODDS:
            line = heapq.heappop(waiting)[2]
            found.append((line, self._odds(line)))
            branch(line)
        return found

    def _repeats(self, line: Line) -> bool:
        return self._repeat(line.letters) < len(line.letters)

    def _repeat(self, text: str) -> int:
        """Where `text` starts to repeat the word or the sign that follows the caret."""
        first = re.search(r"\w+|\S", self._head)[0]  # type: ignore[index]
        pattern = rf"\s*\b{first}\b" if first[0].isalnum() else rf"\s*{re.escape(first)}"
        repeat = re.search(pattern, text, re.IGNORECASE)
        return repeat.start() if repeat else len(text)
