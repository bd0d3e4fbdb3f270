"""The Bank of Russia's key rate. A day that the data does not cover has no rate until the clerk gives one."""

import datetime
from bisect import bisect_right
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from editor.law.files import as_date, load
from ml.refusal import Refusal

GivenRates = Mapping[datetime.date | None, Decimal]
"""Rates by their first day. The one under None starts where the known rates end."""


class UnknownRate(Refusal):
    """The caller asks the clerk for the rate on `day`."""

    def __init__(self, template: str, day: datetime.date, limit: datetime.date) -> None:
        super().__init__(template, day=f"{day:%d.%m.%Y}", limit=f"{limit:%d.%m.%Y}")
        self.day = day


class _Stored(NamedTuple):
    rates: dict[datetime.date, Decimal]
    known_until: datetime.date
    interest_since: datetime.date


def _stored(stored: dict[str, Any]) -> _Stored:
    rates = {as_date(each["since"]): Decimal(each["percent"]) for each in stored["rates"]}
    if not min(rates) <= as_date(stored["interest_since"]) <= max(rates) < datetime.date.max:
        raise ValueError("interest_since")
    return _Stored(rates, max(as_date(stored["as_of"]), *rates), as_date(stored["interest_since"]))


class KeyRate:
    def __init__(self, home: Path, given: GivenRates | None = None) -> None:
        stored = load(home, "key_rate.toml", _stored)
        self._first, self.known_until = stored.interest_since, stored.known_until
        unknown = min(stored.known_until, datetime.date.max - datetime.timedelta(1)) + datetime.timedelta(1)
        self._rates: dict[datetime.date, Decimal | None] = {datetime.date.min: None, unknown: None}
        for since, percent in sorted(stored.rates.items()):
            self._rates[max(since, self._first)] = percent
        self._rates |= {since or unknown: percent for since, percent in (given or {}).items()}
        self.changes = sorted(self._rates)

    def on(self, day: datetime.date) -> Decimal:
        percent = self._rates[self.changes[bisect_right(self.changes, day) - 1]]
        if percent is not None:
            return percent
        if day < self._first:
            raise UnknownRate(
                "До {limit} расчёт вёлся не по ключевой ставке. Укажите ставку на {day}.", day, self._first
            )
        raise UnknownRate(
            "Ключевая ставка известна по {limit}. Укажите ставку на {day}.", day, self.known_until
        )
