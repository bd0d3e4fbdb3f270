"""Interest and penalties that the act's own debt, rate and period do not give."""

import calendar
import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from editor.case.act import Act
from editor.case.card.model import INTEREST, PENALTY
from editor.drafting.check.finding import Finding
from editor.drafting.check.money import ACCRUING, ROUBLE, Money, Sum, does_not_follow, price_parts
from editor.drafting.check.nearby import sentence_around, sentence_text, sums_between
from editor.law.key_rate import UnknownRate
from editor.law.late_payment import Delay, interest
from ml.facts.amounts import Amount

_DEBT_CHANGED = (
    r"морат|частичн[а-я]+\s+(?:о?плат|погаш|возвр)|(?:оплат|погас|погаш|возвра|верну|вн[её]с)[а-я]*\s+"
    r"(?:\S+\s+){0,3}(?:частично|часть\s+(?:долга|суммы|займа|задолж))|кредитн|график|1/130|накладны[мех]|счетам|\bактам|ежемесячн[а-я]+\s+плат"
)
_ACCRUAL = r"просроч|неустойк|\bпен[иея]|процент"
_COMES_TO = re.compile(
    r"(?:(?P<interest>[Пп]роцент(?:ы|ов)\b)|[Нн]еустойк|\b[Пп]ен[ия]\b)[^;]*состав(?:ля[ею]т|ит|ят)\s\Z"
)
_LOWERED = r"сни[жз]|уменьш|ограничи|не\s+может\s+превышать|не\s+более"
_RATE = re.compile(
    r"(?<![\d,.])(\d{1,3}(?:[,.]\d{1,3})?)\s*(?:\([^()]{1,40}\)\s*)?(?:%|процент[а-я]*)"
    r"(?:(?P<year>\s*годовых)|[^.%]{0,90}?(?:(?P<day>(?:каждый|в)\s+(?:\S+\s+)?день)|(?P<month>в\s+месяц|ежемесячно)))"
)
_KEY_RATE = re.compile(r"ставк[^.%]{0,80}?(?<![\d,.])(\d{1,2}(?:[,.]\d{1,2})?)\s*(?:%|процент)")
_PART_OF_THE_RATE = re.compile(r"\b1/(150|300)\b")
_STATED_DAYS = re.compile(
    r"[\s,]*(?:включительно)?[\s,]*(?:\(|[-–—]|то есть|т\.е\.|(?:что )?составля[ею]т|за)\s*(\d{1,4})\s+(?:дн|день)"
)
_BEFORE_LENGTH = re.compile(r"(?:\bза|просрочк[а-я]+(?:\s+[а-я]+){0,2}|\()\s*\Z", re.I)
_CONSUMER_RATES = (Decimal("0.01"), Decimal("0.03"), Decimal("0.005"))
_DAYS_IN_MONTH = Decimal("30.4")
_MISREAD = 12
_MOST = 40  # periods or rates that are read


class _Period(NamedTuple):
    start: int
    end: int
    days: Decimal
    dates: tuple[datetime.date, datetime.date] | None = None


def _dated_periods(act: Act) -> Iterator[_Period]:
    for first, second in pairwise(act.dates):
        is_period = act.text.endswith(("с ", "С ", "со "), 0, first.start) and second.start - first.end < 8
        is_period = is_period and act.text[first.end : second.start].strip() == "по"
        if is_period and first.value and second.value and first.value <= second.value:
            days = Decimal((second.value - first.value).days + 1)
            yield _Period(first.start, second.end, days, (first.value, second.value))


def _counted_periods(act: Act) -> Iterator[_Period]:
    """«за 45 дней», «за шесть месяцев»."""
    for term in act.facts("term"):
        count, _, unit = term.key.partition(" ")
        length = {"дней": Decimal(1), "месяцев": _DAYS_IN_MONTH}.get(unit)
        if (
            length
            and count.isdigit()
            and _BEFORE_LENGTH.search(act.text, max(0, term.start - 40), term.start)
        ):
            yield _Period(term.start, term.end, int(count) * length)


def wrong_day_counts(act: Act) -> Iterator[Finding]:
    """Either end of the period may be left out of the count."""
    for _, end, days, _ in _dated_periods(act):
        stated = _STATED_DAYS.match(act.text, end)
        if stated and not days - 2 <= int(stated[1]) <= days and "рабоч" not in act.text[end : end + 60]:
            yield Finding("interest", *stated.span(1), "Дней в этом периоде: {days}.", {"days": days})


def wrong_accruals(money: Money, home: Path) -> Iterator[Finding]:
    """Judged only where one debt ran unchanged over one period at a known rate."""
    awards = [each for each in money.awards if each.head in ACCRUING]
    debts = price_parts(each for each in money.awards if each.head not in ACCRUING)
    if not money.is_readable or len(debts) > 2:
        return
    for award in {each.value: each for each in (*_worked_out(money), *awards)}.values():
        period = _period_of(money, award)
        factors = _factors(money, home, award.head, period) if period and period.days else []
        if not (period and factors) or award.value in debts:
            continue
        is_right = any(
            abs(base * factor * (period.days + shift) / period.days - award.value)
            <= award.value / 500 + ROUBLE
            for base in (*money.values, sum(debts, Decimal()))
            for factor in factors
            for shift in (0, -1, 1)
        )
        if not (is_right or money.says(_DEBT_CHANGED)):
            base = max(debts or set(money.values) - {award.value} or money.values)
            beside = sums_between(money.act, *sentence_around(money.act, award.amount.start))
            bases = {base, *(each.value for each in beside)} - {award.value}
            nearest = min(
                (one * each for one in bases or {base} for each in factors),
                key=lambda each: abs(each - award.value),
            )
            template = "Сумма не следует из долга, ставки и периода, указанных в акте: выходит {right}."
            # A round, lower sum is the court's or the claimant's choice, and a far one has another base.
            is_chosen = award.value < nearest and award.value % 1000 == 0 and money.says(_LOWERED)
            if not is_chosen and nearest / _MISREAD < award.value < nearest * _MISREAD:
                yield does_not_follow("interest", award.amount, template, nearest)


def _worked_out(money: Money) -> Iterator[Sum]:
    """What the reasons say that the interest or the penalty comes to."""
    act = money.act
    for amount in sums_between(act, 0, act.layout.ruling_start)[: 2 * _MOST]:
        if stated := _COMES_TO.search(_before(act, amount)[-300:]):
            yield Sum(amount, INTEREST if stated["interest"] else PENALTY)


def _period_of(money: Money, award: Sum) -> _Period | None:
    """The one period that stands beside the sum wherever it is named. None if the court has lowered the sum."""
    act = money.act
    mentions = [each for each in act.amounts if each.value == award.value][:_MOST]
    if any(re.search(rf"(?:{_LOWERED})[^;]*\Z", _before(act, each)) for each in mentions):
        return None
    dated = list(islice(_dated_periods(act), _MOST))
    counted = list(islice(_counted_periods(act), _MOST))
    for periods in (dated, counted):
        near = {each[2:]: each for mention in mentions if (each := _beside(act, mention, periods))}
        if near:
            return next(iter(near.values())) if len(near) == 1 else None
    only = {
        each[2:]: each
        for each in dated or counted
        if re.search(_ACCRUAL, sentence_text(act, each.start), re.I) and not _is_taken(act, each)
    }
    return next(iter(only.values())) if len(only) == 1 else None


def _is_taken(act: Act, period: _Period) -> bool:
    """Whether its sentence works out a sum of its own."""
    sums = sums_between(act, period.end, sentence_around(act, period.start)[1])
    return any(_COMES_TO.search(_before(act, each)[-300:]) for each in sums)


def _before(act: Act, amount: Amount) -> str:
    return act.text[sentence_around(act, amount.start)[0] : amount.start]


def _beside(act: Act, amount: Amount, periods: list[_Period]) -> _Period | None:
    start, end = sentence_around(act, amount.start)
    if after := next((each for each in periods if amount.end < each.start < min(end, amount.end + 20)), None):
        return after
    before = [each for each in periods if start <= each.start < amount.start]
    between = sums_between(act, before[-1].end, amount.start) if before else []
    is_other_award = any(
        not re.search(r"(?:сумм|цен|долг|от|на)\S*\s(?:\S+\s){0,3}\Z", _before(act, each)) for each in between
    )
    return before[-1] if before and not is_other_award else None


def _factors(money: Money, home: Path, head: str, period: _Period) -> list[Decimal]:
    """What one rouble earns over the period, by each rate that the act gives for this head."""
    days, months, factors = period.days, round(period.days / _DAYS_IN_MONTH), []
    is_by_key_rate = head == INTEREST and money.says(r"\b395\b|чужими")
    if is_by_key_rate and period.dates:
        with suppress(UnknownRate):  # the act's own rate is then all there is to go by
            factors.append(interest(home, Delay.of(Decimal(10**9), *period.dates)).total / 10**9)
    stated = {
        Decimal(each[1].replace(",", ".")) / 100 for each in islice(_KEY_RATE.finditer(money.act.text), _MOST)
    }
    fraction = _PART_OF_THE_RATE.search(money.act.text)
    if len(stated) > 1 and (fraction or (is_by_key_rate and not factors)):
        return []  # the rate changed, and the act has a table of periods
    if fraction:
        return [each / int(fraction[1]) * days for each in stated]
    factors += [each * _years(period) for each in stated if is_by_key_rate]
    for rate in islice(_RATE.finditer(money.act.text), _MOST):
        percent = Decimal(rate[1].replace(",", ".")) / 100
        if rate["year"]:
            factors += [
                percent * _years(period),
                *(percent * days / each for each in (365, 366, 360)),
                percent * months / 12,
            ]
        elif rate["month"]:
            factors += [percent * days / 30, percent * months, percent * 12 * days / 365]
        elif head == PENALTY or money.says("микро"):
            factors.append(percent * days)
    if (
        head == PENALTY
        and money.says("потребител")
        and (factors or money.says(r"(?:одного|тр[её]х)\s+процент"))
    ):
        factors += [each * days for each in _CONSUMER_RATES]
    return factors


def _years(period: _Period) -> Decimal:
    if period.dates is None:
        return period.days / 365
    since, until = period.dates
    spans = (
        (max(since, datetime.date(year, 1, 1)), min(until, datetime.date(year, 12, 31)))
        for year in range(since.year, until.year + 1)
    )
    return sum(
        (Decimal((last - first).days + 1) / (365 + calendar.isleap(first.year)) for first, last in spans),
        Decimal(),
    )
