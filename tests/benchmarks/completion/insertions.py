"""Typing inside an old act: a few words are cut out of a real act, and the clerk types them back."""

import re
from random import Random

from ml import Completer
from ml.evaluation.clerk import Tally, type_span
from ml.facts.masks import UNMISTAKABLE_MASK
from tests.benchmarks.completion.bench import show

_MOST_WORDS = 8


def cuts(acts, each=4):
    """Spans of whole words inside a paragraph. In every other one, the caret stands directly before a word."""
    random = Random(0)
    for act in acts:
        spaces = [space.start() for space in re.finditer(r"(?<=\S) (?=\w)", act)]
        first = random.randrange(max(1, len(spaces) - each * 4 * _MOST_WORDS))
        for number, at in enumerate(range(first, len(spaces) - _MOST_WORDS, 4 * _MOST_WORDS)[:each]):
            start, end = (spaces[place] + number % 2 for place in (at, at + random.randint(1, _MOST_WORDS)))
            if "\n" not in act[start:end] and not UNMISTAKABLE_MASK.search(act[start:end]):
                yield act, start, end


def type_back(completer, spans, sees_after):
    """A suggestion that runs past the span is wrong, since those words are there already."""
    tally = Tally()
    for act, start, end in spans:
        after = act[end : end + 300] if sees_after else ""

        def ghost_text(before, after=after):
            return suggestion.text if (suggestion := completer.suggest(before, after)) else ""

        type_span(act[:end], (start, end), ghost_text, tally)
    return tally


def insertions(bench):
    spans, completer = list(cuts(bench.acts("dev"))), Completer.open(bench.home())
    show(f"{len(spans)} spans, with the text after the caret", type_back(completer, spans, True))
    show("without it", type_back(completer, spans, False))
