"""Divides the time that the clerk was promised among the steps of a training."""

import time
from collections.abc import Iterable, Iterator
from typing import Literal, TypeVar

Step = Literal["train", "mix", "caution", "compare"]
Item = TypeVar("Item")

_ENDS: dict[Step, float] = {"train": 0.66, "mix": 0.74, "caution": 0.82, "compare": 0.94}
"""As shares of the whole. The rest is for storing and trying the new model."""
_LEAST_TRAINING = 0.25


class Timetable:
    """A step that ends early leaves its time to the next."""

    def __init__(self, minutes: float) -> None:
        self.minutes, self._began = minutes, time.monotonic()

    def seconds_for(self, step: Step) -> float:
        return self._began + 60 * self.minutes * _ENDS[step] - time.monotonic()

    def training_minutes(self) -> float:
        return max(self.seconds_for("train") / 60, _LEAST_TRAINING * self.minutes)

    def in_time(self, items: Iterable[Item], step: Step, share: float = 1) -> Iterator[Item]:
        """The first item, and then as many as can be dealt with in this share of the step's time."""
        began, seconds = time.monotonic(), share * self.seconds_for(step)
        for number, item in enumerate(items, 1):
            yield item
            if (time.monotonic() - began) * (number + 1) / number > seconds:
                return
