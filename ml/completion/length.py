"""When to speak and how much to say, by the keys that a clerk can expect to save."""

import re
from typing import NamedTuple

import numpy as np

_WORD = re.compile(r"\s*\S+")


class Stop(NamedTuple):
    """A place where a suggestion could end."""

    end: int
    probability: float
    """That the text up to here is right."""


def wasted_keys(words_before: int, kept: float, previous: float) -> float:
    """Expected Ctrl+Right presses if the next word spoils a suggestion that one Tab would have taken."""
    return max(0, words_before - 1) * (previous - kept)


def best_stop(text: str, stops: list[Stop]) -> Stop:
    """The end of the first suggestion, in the cheapest way to offer all of `text` in several.

    A right suggestion costs one Tab. One that goes wrong costs a Ctrl+Right for each right word before the
    fault, and every letter of a word whose punctuation is wrong.
    """
    ends = [0, *(stop.end for stop in stops)]
    chances = [1.0, *(stop.probability for stop in stops)]
    cost, choice = [0.0] * len(ends), 1
    for first in reversed(range(len(stops))):
        options, faults, words, letters = [], 0.0, 0, 0
        for last in range(first + 1, len(ends)):
            if letters and text[ends[last - 1]].isspace():
                words, letters = words + 1, 0
            faults += (chances[last - 1] - chances[last]) * (words + letters)
            letters += ends[last] - ends[last - 1]
            options.append((chances[last] + faults + cost[last], -last))
        cost[first], choice = min(options)
    return stops[-choice - 1]


def usefulness(text: str, stops: list[Stop], stop: Stop) -> float:
    """The chance that the first key on this suggestion takes two characters or more."""
    first_word = _WORD.match(text, 0, stop.end)
    if first_word is None or stop.end < 2:
        return 0.0
    if first_word.end() < 2:
        return stop.probability
    return next(each.probability for each in stops if each.end >= first_word.end())


def least_usefulness(eagerness: float) -> float:
    """The middle is where about two suggestions in three are useful, on acts held out of training."""
    return float(np.interp(eagerness, (0, 0.5, 1), (0.75, 0.39, 0.1)))
