"""Keystrokes saved before and after training, on acts that neither the training nor the index has seen."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ml.completion.completer import Completer
from ml.completion.plan import Prices
from ml.evaluation.clerk import Tally, type_all, type_span, windows
from ml.evaluation.replay import Replay
from ml.evaluation.report import WINDOW, ghost_text_of
from ml.models.folder import STARTER

_PRECISION_SLACK = 0.02  # the noise of a few acts
_SAMPLES = 3
_CAUTIONS = [step / 100 for step in range(11)]


class Figures(NamedTuple):
    saved: float
    precision: float


class Sample(NamedTuple):
    typed: str
    before: str
    after: str


class Comparison(NamedTuple):
    figures: dict[str, Figures]
    """`alone`: the active model without the archive. `archive`: with it. `trained`: the new model with it."""
    samples: list[Sample]
    """Places where the new model rightly offered most beyond the old. They are the acts' text: never stored."""

    @property
    def is_better(self) -> bool:
        old, new = self.figures["archive"], self.figures["trained"]
        return new.saved > old.saved and new.precision >= old.precision - _PRECISION_SLACK


def spans_to_type(acts: list[str], characters: int) -> list[tuple[str, tuple[int, int]]]:
    """One of each act, about `characters` in all, and none shorter than the usual window."""
    return list(windows(acts, max(WINDOW, characters // len(acts))))


def fit_caution(scratch_home: Path, new: Path, acts: list[str], characters: int) -> float:
    """The least rise in the bar for speaking that keeps the new model's precision at the starter's.

    A model that has seen the archive's acts many times is surer of their wording than it should be.
    """
    spans = spans_to_type(acts, characters)
    starter = type_all(spans, ghost_text_of(Completer.open(scratch_home, model=STARTER)))
    # Less one standard error: on a few acts, chance alone would raise the bar and cost keys.
    wanted = starter.precision - math.sqrt(
        starter.precision * (1 - starter.precision) / max(1, starter.shown)
    )
    replay = Replay(Completer.open(scratch_home, model=new))
    enough = (each for each in _CAUTIONS if replay.type(spans, Prices().at(0.5, each)).precision >= wanted)
    return next(enough, _CAUTIONS[-1])


def compare(
    scratch_home: Path,
    old: Path,
    new: Path,
    acts: list[str],
    characters: int,
    report: Callable[[float], None],
) -> Comparison:
    """The archive in `scratch_home` must not hold `acts`. About `characters` are typed with each model."""
    spans = spans_to_type(acts, characters)
    openers = {
        "alone": lambda: Completer.open(scratch_home, model=old, method="document"),
        "archive": lambda: Completer.open(scratch_home, model=old),
        "trained": lambda: Completer.open(scratch_home, model=new),
    }
    figures: dict[str, Figures] = {}
    offers: dict[str, dict[tuple[int, int], str]] = {name: {} for name in openers}
    for name, open_completer in openers.items():
        suggest, tally = ghost_text_of(open_completer()), Tally()
        for number, (text, span) in enumerate(spans):
            report((len(figures) + number / len(spans)) / len(openers))

            def noted(before: str) -> str:
                return offers[name].setdefault((number, len(before)), suggest(before))  # noqa: B023

            type_span(text, span, noted, tally)
        figures[name] = Figures(tally.saved, tally.precision)
    return Comparison(figures, _samples(acts, offers["archive"], offers["trained"]))


def _samples(
    acts: list[str], old: dict[tuple[int, int], str], new: dict[tuple[int, int], str]
) -> list[Sample]:
    samples = [
        Sample(acts[act][:place].rpartition("\n")[2][-70:], old[act, place], offer)
        for (act, place), offer in new.items()
        if (act, place) in old and len(offer) > len(old[act, place]) and acts[act].startswith(offer, place)
    ]
    return sorted(samples, key=lambda sample: len(sample.before) - len(sample.after))[:_SAMPLES]
