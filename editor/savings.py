"""The clerk's own count of keystrokes saved, by day. It holds numbers only."""

import datetime
import json
from pathlib import Path
from typing import NamedTuple

from editor.document.atomic import write_atomically


class Count(NamedTuple):
    characters: int = 0
    keys: int = 0

    @property
    def saved(self) -> int:
        return self.characters - self.keys

    def plus(self, other: "Count") -> "Count":
        return Count(self.characters + other.characters, self.keys + other.keys)


class Savings:
    def __init__(self, home: Path) -> None:
        self._path = home / "savings.json"
        self._unstored = Count()

    def count_key(self, characters: int) -> None:
        self._unstored = self._unstored.plus(Count(characters, 1))

    def _stored(self) -> dict[str, Count]:
        try:
            return {
                day: Count(*map(int, row)) for day, row in json.loads(self._path.read_bytes())["days"].items()
            }
        except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
            return {}

    def days(self) -> dict[str, Count]:
        """By ISO date, with what is not stored yet."""
        days, today = self._stored(), datetime.date.today().isoformat()
        return days | {today: days.get(today, Count()).plus(self._unstored)}

    def store(self) -> None:
        """Adds to the file, so that two windows both count."""
        if self._unstored.keys:
            from filelock import FileLock  # slow to import, and the window's start does not need it

            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock"), timeout=1):
                write_atomically(self._path, json.dumps({"version": 1, "days": self.days()}).encode())
            self._unstored = Count()
