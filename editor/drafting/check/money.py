"""What an act says was claimed, and what it awards."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from editor.case.act import Act
from editor.case.card.model import COSTS, DUTY, FINE, INTEREST, MORAL_HARM, PENALTY
from editor.case.card.sums import TOTAL, head_of
from editor.drafting.check.finding import Finding, Kind
from editor.drafting.check.nearby import list_end, list_start, sentence_text, sums_between
from editor.drafting.check.totals import in_figures, is_masked, is_rate
from ml.facts.amounts import Amount

_AWARDING = re.compile(r"взыскать|присудить|выплатить", re.I)
_DEMANDING = re.compile(
    r"\bпрос(?:ил[аи]?|ит|ят)\b[^\n]{0,600}?(?:взыска|:)|(?:иск|заявлени|требовани)[^\n]{0,300}?о\s+взыскании"
    r"|уточн[а-я]+|увелич[а-я]+\s+(?:\S+\s+){0,2}(?:иск|требован|размер)|цен[аеуы]\s+иска|о\s+взыскании(?=\s+\d)",
    re.I,
)
ACCRUING = (PENALTY, INTEREST)
ROUBLE = Decimal("1.01")  # sums that differ by less are one sum, rounded
ALL_COSTS = (DUTY, COSTS)
OUTSIDE_THE_PRICE = (*ALL_COSTS, FINE, MORAL_HARM, TOTAL)
_MOST_SUMS = 40  # an act with more is a table of periods or of persons, which these checks do not read
_MOST_COMBINED = 7


class Sum(NamedTuple):
    amount: Amount
    head: str

    @property
    def value(self) -> Decimal:
        return self.amount.value


class Money:
    def __init__(self, act: Act) -> None:
        self.act = act

    @cached_property
    def awarded(self) -> list[Amount]:
        act, start = self.act, self.act.layout.ruling_start
        return [
            each
            for each in sums_between(act, start, act.body_end)
            if _AWARDING.search(act.text, list_start(act, each.start, start), each.start)
        ]

    @cached_property
    def awards(self) -> list[Sum]:
        return self._headed(self.awarded)

    @cached_property
    def demands(self) -> list[tuple[int, int]]:
        """Spans of the sentences that say what is asked for."""
        spans, end = [], 0
        while match := _DEMANDING.search(self.act.text, end, self.act.layout.ruling_start):
            end = max(match.end(), min(list_end(self.act, match.end() - 1), self.act.layout.ruling_start))
            spans.append((match.start(), end))
        return spans

    @cached_property
    def claims(self) -> list[Sum]:
        return self._headed([each for span in self.demands for each in sums_between(self.act, *span)])

    @cached_property
    def values(self) -> list[Decimal]:
        """Every distinct sum of the act."""
        return list(dict.fromkeys(each.value for each in self.act.amounts if each.is_money))

    @cached_property
    def is_readable(self) -> bool:
        """Whether the figures are all there, and few enough to try against each other."""
        return 0 < len(self.values) <= _MOST_SUMS and not is_masked(self.act.text, 0, self.act.body_end)

    def _headed(self, amounts: list[Amount]) -> list[Sum]:
        if len(amounts) > 2 * _MOST_SUMS:
            return []
        return [Sum(each, head_of(self.act, each)) for each in amounts if not is_rate(self.act, each)]

    def says(self, pattern: str, near: Amount | None = None) -> bool:
        text = sentence_text(self.act, near.start) if near else self.act.text
        return re.search(pattern, text, re.I) is not None


def totals_of(values: Iterable[Decimal]) -> Iterator[Decimal]:
    """All of them added up, then every smaller choice."""
    some = list(values)[:_MOST_COMBINED]
    return (sum(each, Decimal()) for count in range(len(some), 0, -1) for each in combinations(some, count))


def does_not_follow(kind: Kind, amount: Amount, template: str, right: Decimal, **values: object) -> Finding:
    return Finding(kind, amount.start, amount.end, template, {"right": in_figures(right), **values})


def price_parts(sums: Iterable[Sum]) -> list[Decimal]:
    return list(dict.fromkeys(each.value for each in sums if each.head not in OUTSIDE_THE_PRICE))
