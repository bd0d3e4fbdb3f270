"""Keystrokes saved before and after training, on acts that neither the training nor the index has seen."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ml.completion.completer import Completer
from ml.completion.plan import Prices
from ml.evaluation.clerk import Span, Tally, type_span, windows
from ml.evaluation.replay import Replay
from ml.evaluation.report import WINDOW, ghost_text_of
from ml.models.folder import STARTER
from ml.training.court.timetable import Timetable

_PRECISION_SLACK = 0.02  # the noise of a few acts
_SAMPLES = 3
_CAUTIONS = [0, 0.01, 0.02, 0.04, 0.07, 0.1]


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


def spans_to_type(acts: list[str], characters: int, size: int = 2 * WINDOW) -> list[Span]:
    """About `characters` in all, in pieces that go round the acts: time may run out before the last."""
    rounds = range(max(1, characters // size // len(acts)))
    stretches = list(windows(acts, size * len(rounds)))
    pieces = ((text, start + size * turn, end) for turn in rounds for text, (start, end) in stretches)
    return [(text, (start, min(end, start + size))) for text, start, end in pieces if start < end]


def fit_caution(scratch_home: Path, new: Path, spans: list[Span], timetable: Timetable) -> float:
    """The least rise in the bar for speaking that keeps the new model's precision at the starter's.

    A model that has seen the archive's acts many times is surer of their wording than it should be.
    """
    suggest, starter, typed = ghost_text_of(Completer.open(scratch_home, model=STARTER)), Tally(), []
    for text, span in timetable.in_time(spans, "caution", 0.3):  # the new model is slower, and types more
        type_span(text, span, suggest, starter)
        typed.append((text, span))
    # Less one standard error: on a few acts, chance alone would raise the bar and cost keys.
    wanted = starter.precision - math.sqrt(
        starter.precision * (1 - starter.precision) / max(1, starter.shown)
    )
    replay = Replay(Completer.open(scratch_home, model=new))
    enough = (each for each in _CAUTIONS if replay.type(typed, Prices().at(0.5, each)).precision >= wanted)
    return next(enough, _CAUTIONS[-1])


def compare(
    scratch_home: Path,
    old: Path,
    new: Path,
    spans: list[Span],
    timetable: Timetable,
    report: Callable[[float], None],
) -> Comparison:
    """The archive in `scratch_home` must not hold these acts. Each span is typed with every model, or with none."""
    completers = {
        "alone": Completer.open(scratch_home, model=old, method="document"),
        "archive": Completer.open(scratch_home, model=old),
        "trained": Completer.open(scratch_home, model=new),
    }
    tallies, samples = {name: Tally() for name in completers}, []
    seconds = max(1.0, timetable.seconds_for("compare"))
    for number, (text, span) in enumerate(timetable.in_time(spans, "compare")):
        report(min(1.0, max(number / len(spans), 1 - timetable.seconds_for("compare") / seconds)))
        offers = {
            name: _offers(text, span, completer, tallies[name]) for name, completer in completers.items()
        }
        samples += _samples(text, offers["archive"], offers["trained"])
    samples.sort(key=lambda sample: len(sample.before) - len(sample.after))
    figures = {name: Figures(tally.saved, tally.precision) for name, tally in tallies.items()}
    return Comparison(figures, samples[:_SAMPLES])


def _offers(text: str, span: tuple[int, int], completer: Completer, tally: Tally) -> dict[int, str]:
    """Types the span, and returns what was offered at each place."""
    offers: dict[int, str] = {}
    suggest = ghost_text_of(completer)
    type_span(text, span, lambda before: offers.setdefault(len(before), suggest(before)), tally)
    return offers


def _samples(text: str, old: dict[int, str], new: dict[int, str]) -> list[Sample]:
    return [
        Sample(text[:place].rpartition("\n")[2][-70:], old[place], offer)
        for place, offer in new.items()
        if place in old and len(offer) > len(old[place]) and text.startswith(offer, place)
    ]
