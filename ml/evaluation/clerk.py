"""A simulated clerk who types an act with the help of ghost text."""

import re
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from ml.completion.plan import HURRIED_LEAST
from ml.facts.masks import UNMISTAKABLE_MASK

_FIRST_WORD = re.compile(r"\s*\S+")

Span = tuple[str, tuple[int, int]]
"""A text, and the part of it to type."""
Suggest = Callable[[str], str]
"""From the text before the caret to the ghost text, or to an empty string."""


@dataclass
class Tally:
    characters: int = 0
    keys: int = 0
    hurried_keys: int = 0
    """Of a clerk who takes nothing shorter than 8 characters, and types it instead."""
    shown: int = 0
    useful: int = 0
    seconds: list[float] = field(default_factory=list)

    @property
    def saved(self) -> float:
        return 1 - self.keys / self.characters if self.characters else 0.0

    @property
    def hurried_saved(self) -> float:
        return 1 - self.hurried_keys / self.characters if self.characters else 0.0

    @property
    def shown_per_100(self) -> float:
        return 100 * self.shown / self.characters if self.characters else 0.0

    @property
    def precision(self) -> float:
        return self.useful / self.shown if self.shown else 0.0

    def latency_ms(self, percentile: int) -> float:
        return 1000 * float(np.percentile(self.seconds or [0], percentile))


def type_span(text: str, span: tuple[int, int], suggest: Suggest, tally: Tally) -> None:
    """Types `text[start:end]`. A key that takes text past the end counts with all that it took."""
    position, end = span
    masks = [mask.span() for mask in UNMISTAKABLE_MASK.finditer(text) if mask.end() > position][::-1]
    ghost = ""
    while position < end:
        if masks and masks[-1][0] <= position:
            position, ghost = max(position, masks.pop()[1]), ""
            continue
        new = False
        if not ghost:
            before = text[:position]
            began = time.perf_counter()
            ghost = suggest(before)
            tally.seconds.append(time.perf_counter() - began)
            new = bool(ghost)
        taken, ghost = _spend_key(ghost, text[position : position + len(ghost) + 1])
        tally.keys += 1
        tally.shown += new
        tally.useful += new and taken >= 2
        masked = sum(max(0, min(stop, position + taken) - start) for start, stop in masks[-taken:])
        tally.characters += taken - masked
        # Both clerks ask at the same places: where a ghost text ends or goes wrong.
        tally.hurried_keys += 1 if taken >= HURRIED_LEAST else max(1, taken - masked)
        position += taken


def _spend_key(ghost: str, coming: str) -> tuple[int, str]:
    """How many characters one key takes, and the ghost text that stays."""
    if ghost and coming.startswith(ghost):
        return len(ghost), ""
    word = _FIRST_WORD.match(ghost)
    if word and coming.startswith(word[0]):
        return word.end(), ghost[word.end() :]
    return 1, ghost[1:] if ghost[:1] == coming[:1] else ""


def windows(texts: list[str], size: int | None) -> Iterator[Span]:
    """A window of each text, staggered evenly by the golden ratio; with no size, each text whole."""
    for index, text in enumerate(texts):
        length = min(size or len(text), len(text))
        start = int((len(text) - length) * ((index + 1) * 0.6180339887 % 1))
        yield text, (start, start + length)


def type_all(spans: Iterable[Span], suggest: Suggest) -> Tally:
    tally = Tally()
    for text, span in spans:
        type_span(text, span, suggest, tally)
    return tally
