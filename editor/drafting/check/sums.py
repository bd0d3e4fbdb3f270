"""Sums that disagree with their words or with the reasons."""

import re
from collections.abc import Iterator
from decimal import Decimal

from editor.case.act import Act
from editor.case.card.reading import head_of
from editor.drafting.check.finding import Finding
from editor.drafting.check.totals import (
    ROUNDING,
    find_totals,
    in_figures,
    is_masked,
    is_periodic,
    some_add_up,
)
from ml.facts.amounts import Amount, find_bare_figures, write_amount

_AWARDING = re.compile(r"взыскать|присудить|выплатить", re.IGNORECASE)
_LEFT_TO_THE_RULING = ("Госпошлина", "Штраф")


def words_against_figures(act: Act) -> Iterator[Finding]:
    for amount in act.amounts:
        if amount.in_words is None or amount.in_words == amount.value:
            continue
        elsewhere = {
            each.value for each in act.amounts if each is not amount and each.in_words in (None, each.value)
        }
        confirmed = elsewhere & {amount.value, amount.in_words} if amount.is_money else set()
        fix = (
            act.fitted(amount.start, amount.end, write_amount(min(confirmed), with_words=True))
            if len(confirmed) == 1
            else None
        )
        values: dict[str, object] = {
            "figures": in_figures(amount.value),
            "words": in_figures(amount.in_words),
        }
        yield Finding(
            "sum-in-words",
            amount.start,
            amount.end,
            "Цифрами указано {figures}, а прописью — {words}.",
            values,
            fix,
        )


def unexplained_awards(act: Act) -> Iterator[Finding]:
    """Skips an act that gives no reasons."""
    layout = act.layout
    before = [each for each in act.amounts if each.is_money and each.start < layout.ruling_start]
    if not (layout.facts_marker and layout.ruling_marker) or (
        layout.procedure in ("УПК", "КоАП") and not before
    ):
        return
    known = {each.value for each in before} | find_bare_figures(act.text[: layout.ruling_start])
    totals = {total for total, _, _ in find_totals(act)}
    awards = [each for each in act.amounts if each.is_money and act.in_ruling(each.start)]
    awards = [each for each in awards if _AWARDING.search(act.text, _award_start(act, each), each.start)]
    explained = [each.value for each in awards if each.value in known]
    hides_sums = is_masked(act.text, layout.facts_marker[1], layout.ruling_start)
    for award in {each.value: each for each in reversed(awards)}.values():
        if award in totals or _follows(award.value, known, explained) or is_periodic(act, award):
            continue
        # Reasons often only say that the duty or the fine is due, and leave the figure to the ruling.
        head = head_of(act, award)
        if not (hides_sums or head in _LEFT_TO_THE_RULING) or _is_stated_otherwise(act, head, before, awards):
            yield Finding(
                "unexplained-sum",
                award.start,
                award.end,
                "Взыскана сумма, которой нет в мотивировочной части.",
            )


def _award_start(act: Act, amount: Amount) -> int:
    """The start of the sentence, or of the list, that the sum stands in."""
    start = act.sentences.around(amount.start)[0]
    while start > act.layout.ruling_start and act.text[:start].rstrip().endswith((":", ";", ",")):
        start = act.sentences.around(start - 1)[0]
    return start


def _follows(value: Decimal, known: set[Decimal], explained: list[Decimal]) -> bool:
    """Whether the sum is stated, rounded, a stated one shared between two, or other awards added up."""
    if any(
        abs(value - each) < 1 and (value % 1 == 0 or each % 1 == 0 or abs(value - each) < ROUNDING)
        for each in known
    ):
        return True
    return some_add_up(value, explained)


def _is_stated_otherwise(act: Act, head: str, before: list[Amount], awards: list[Amount]) -> bool:
    """Whether the reasons name some figure under this head. A duty may be split, and only its first part named."""
    stem = {"Госпошлина": "пошлин"}.get(head, head[:5].lower())
    stated = {each.value for each in before if head == "Сумма" or stem in act.sentence_at(each.start).lower()}
    return bool(stated - {each.value for each in awards} if head == "Госпошлина" else stated)
