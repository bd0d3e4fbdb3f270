"""What interest and every penalty share: debts that grow and are paid off, and rows of days at one tariff."""

import calendar
import datetime
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from editor.law.money import as_sentence, to_kopecks, write_figures, write_percent
from ml.facts.amounts import write_amount
from ml.facts.dates import write_date
from ml.refusal import Refusal

DAY = datetime.timedelta(1)
_FIRST_YEAR, _LAST_YEAR = 1992, 2200


class Dated(NamedTuple):
    """A debt with its first day of delay, or a payment with its day. Both days are charged."""

    day: datetime.date
    amount: Decimal


class Portion(NamedTuple):
    """A part of one debt that was paid, or is still owed, as a whole."""

    amount: Decimal
    since: datetime.date
    until: datetime.date


class Pause(NamedTuple):
    since: datetime.date
    until: datetime.date
    law: str
    spares_later_debts: bool = False

    def covers(self, portion: Portion, day: datetime.date) -> bool:
        return self.since <= day <= self.until and (self.spares_later_debts or portion.since <= self.since)


class Tariff(NamedTuple):
    """A day costs `percent` of the debt, divided by `divisor`: the days of a year, 300, or 1."""

    percent: Decimal
    divisor: int = 1

    @classmethod
    def yearly(cls, percent: Decimal, day: datetime.date) -> "Tariff":
        return cls(percent, 365 + calendar.isleap(day.year))


class Period(NamedTuple):
    since: datetime.date
    until: datetime.date
    debt: Decimal
    tariff: Tariff

    @property
    def days(self) -> int:
        return (self.until - self.since).days + 1

    @property
    def amount(self) -> Decimal:
        return to_kopecks(self.debt * self.days * self.tariff.percent / (100 * self.tariff.divisor))

    def formula(self) -> str:
        divisor = f" / {self.tariff.divisor}" * (self.tariff.divisor != 1)
        return f"{write_figures(self.debt)} × {self.days} × {write_percent(self.tariff.percent)}{divisor}"


@dataclass(frozen=True)
class Accrual:
    subject: str  # in the genitive: «процентов по ст. 395 ГК РФ»
    since: datetime.date
    until: datetime.date
    periods: list[Period]
    remarks: Sequence[str] = ()  # sentences on what was left out or limited
    most: Decimal | None = None

    @property
    def accrued(self) -> Decimal:
        return sum((period.amount for period in self.periods), Decimal("0.00"))

    @property
    def total(self) -> Decimal:
        return self.accrued if self.most is None else min(self.accrued, to_kopecks(self.most))

    def sentence(self) -> str:
        since, until = (write_date(day, in_words=False) for day in (self.since, self.until))
        working = f" ({self.periods[0].formula()})" if len(self.periods) == 1 else ""
        sentences = [
            f"Размер {self.subject} за период с {since} по {until} составляет {write_amount(self.accrued)}{working}"
        ]
        sentences += self.remarks
        if self.total < self.accrued:
            sentences.append(f"С учётом предельного размера неустойка составляет {write_amount(self.total)}")
        return " ".join(map(as_sentence, sentences))

    def table(self) -> list[list[str]]:
        """With a heading and a total."""
        rows = [
            [
                f"{each.since:%d.%m.%Y} – {each.until:%d.%m.%Y}",
                str(each.days),
                each.formula(),
                write_figures(each.amount),
            ]
            for each in self.periods
        ]
        return [
            ["Период", "Дней", "Расчёт", "Сумма, руб."],
            *rows,
            ["Итого", "", "", write_figures(self.accrued)],
        ]


def portions(debts: Sequence[Dated], payments: Sequence[Dated], until: datetime.date) -> list[Portion]:
    """A payment goes to the oldest debt (ГК 319.1). One made before a debt is late leaves nothing to charge."""
    if not debts or any(each.amount <= 0 for each in (*debts, *payments)):
        raise Refusal("Укажите сумму больше нуля.")
    if not all(
        _FIRST_YEAR <= day.year <= _LAST_YEAR for day in (until, *(each.day for each in (*debts, *payments)))
    ):
        raise Refusal(
            "Даты расчёта должны лежать между {first} и {last} годами.", first=_FIRST_YEAR, last=_LAST_YEAR
        )
    if until < min(debts).day:
        raise Refusal("Последний день расчёта раньше первого.")
    if sum(each.amount for each in payments) > sum(each.amount for each in debts):
        raise Refusal("Платежи больше долга: проверьте суммы.")
    owed, found = deque(sorted(debts)), []
    for paid_on, paid in sorted(payments):
        while paid:
            since, debt = owed.popleft()
            found.append(Portion(part := min(debt, paid), since, min(paid_on, until)))
            paid -= part
            if part < debt:
                owed.appendleft(Dated(since, debt - part))
    found += [Portion(debt, since, until) for since, debt in owed]
    return [each for each in found if each.since <= each.until]


def charge(
    owed: Sequence[Portion],
    tariff_on: Callable[[datetime.date], Tariff | None],
    changes: Iterable[datetime.date] = (),
    pauses: Sequence[Pause] = (),
) -> list[Period]:
    """`changes` are the days on which the tariff may change, besides New Year's Day."""
    if not owed:
        return []
    first, end = min(each.since for each in owed), max(each.until for each in owed) + DAY
    days = {*changes, *(datetime.date(year, 1, 1) for year in range(first.year, end.year + 1))}
    for since, until in [(each.since, each.until) for each in owed] + [pause[:2] for pause in pauses]:
        days |= {since, min(until, end) + DAY}
    periods: list[Period] = []
    for since, following in pairwise(sorted(day for day in days if first <= day <= end)):
        running = [each for each in owed if each.since <= since <= each.until]
        debt = sum(each.amount for each in running if not any(pause.covers(each, since) for pause in pauses))
        if debt and (tariff := tariff_on(since)):
            period = Period(since, following - DAY, debt, tariff)
            if (
                periods
                and (last := periods[-1]).until + DAY == since
                and (last.debt, last.tariff) == (debt, tariff)
            ):
                period = period._replace(since=periods.pop().since)
            periods.append(period)
    return periods


def pauses_met(owed: Sequence[Portion], pauses: Sequence[Pause]) -> list[Pause]:
    return [
        pause
        for pause in pauses
        if any(
            (day := max(each.since, pause.since)) <= each.until and pause.covers(each, day) for each in owed
        )
    ]


def pause_remarks(owed: Sequence[Portion], pauses: Sequence[Pause]) -> list[str]:
    return [
        f"За период с {pause.since:%d.%m.%Y} по {pause.until:%d.%m.%Y} начисление"
        f"{' на долг, возникший ранее,' * (not pause.spares_later_debts)} не производилось ({pause.law})"
        for pause in pauses_met(owed, pauses)
    ]
