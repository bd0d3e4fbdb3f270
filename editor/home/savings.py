"""The clerk's own count of keystrokes saved, by day. It holds numbers only."""

import datetime
import json
from pathlib import Path
from typing import NamedTuple

from editor.home.stored import json_object, read_stored, write_stored


class Count(NamedTuple):
    characters: int = 0
    keys: int = 0

    @property
    def saved(self) -> int:
        return self.characters - self.keys

    def plus(self, other: "Count") -> "Count":
        return Count(self.characters + other.characters, self.keys + other.keys)


def _parse(data: bytes) -> dict[str, Count]:
    days = {day: Count(*map(int, row)) for day, row in json_object(data)["days"].items()}
    if not all(0 <= number < 10**12 for count in days.values() for number in count):
        raise ValueError("not a day's count")
    return days


class Savings:
    def __init__(self, home: Path) -> None:
        self._path = home / "savings.json"
        self._unstored = Count()

    def count_key(self, characters: int) -> None:
        self._unstored = self._unstored.plus(Count(characters, 1))

    def days(self) -> dict[str, Count]:
        """By ISO date, with what is not stored yet."""
        return self._days_with(self._unstored)

    def _days_with(self, count: Count) -> dict[str, Count]:
        days, today = read_stored(self._path, _parse, dict[str, Count]()), datetime.date.today().isoformat()
        return days | {today: days.get(today, Count()).plus(count)}

    def store(self) -> None:
        """Adds to the file, so that two windows both count."""
        if self._unstored.keys:
            from filelock import FileLock  # slow to import, and the window's start does not need it

            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock"), timeout=1):
                days = self._days_with(taken := self._unstored)  # the window's thread goes on counting
                write_stored(self._path, json.dumps({"version": 1, "days": days}).encode())
            self._unstored = self._unstored.plus(Count(-taken.characters, -taken.keys))
