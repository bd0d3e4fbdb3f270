"""A state duty that no reading of the act's own figures gives."""

import datetime
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from itertools import chain
from pathlib import Path

from editor.case.card.model import DUTY
from editor.case.card.sums import TOTAL
from editor.drafting.check.finding import Finding
from editor.drafting.check.money import ROUBLE, Money, does_not_follow, price_parts, totals_of
from editor.drafting.check.nearby import sums_between
from editor.drafting.check.totals import in_figures
from editor.law.duty import ClaimKind, Court, state_duty
from ml.refusal import Damage, Refusal

_IS_SPLIT = (
    r"встречн[а-я]+\s+(?:иск|треб)|\bдоплат[^.]{0,60}пошлин|\bзач[её]т|недопла[^.]{0,60}пошлин|инвалид"
    r"|отказ[а-я]*\s+(?:истца\s+)?от\s+(?:части\s+)?иск"
    r"|[37]0\s*(?:%|процент)[^.]{0,80}пошлин|пошлин[^.]{0,200}[37]0\s*%"
)
_CLAIM_CHANGED = r"уточн|уменьши[а-я]+\s+(?:\S+\s+){0,2}(?:иск|требован)|излишне|возвратить[^.]{0,200}пошлин"
_NOT_IN_FULL = rf"частичн|в\s+части|остальн|уменьш|сни[жз]|{_CLAIM_CHANGED}"
_NOT_ONLY_MONEY = (
    r"моральн|расторг|расторжени|призна(?:ть|нии)|обяза(?:ть|нии)|взыскани[ея]\s+на|алимент|брак"
    r"|высел"
)
_FIXED: tuple[ClaimKind, ...] = ("person", "organisation", "divorce", "alimony")
_FILED_WITHIN = datetime.timedelta(
    days=400
)  # few cases last longer, and an old scale in a new act is a likely slip
_BEFORE_THE_NEW_SCALE = datetime.date(2020, 1, 1)


class _Scales:
    """Those that may have held when the claim was filed."""

    def __init__(self, money: Money, home: Path) -> None:
        self._money, self._home, day = money, home, money.act.day
        self._court: Court = "arbitrazh" if money.act.layout.procedure == "АПК" else "general"
        self._kind: ClaimKind = "order" if money.act.layout.kind == "приказ" else "property"
        self._days = (day, day - _FILED_WITHIN) if day else (datetime.date.today(), _BEFORE_THE_NEW_SCALE)

    def _duty(self, kind: ClaimKind, price: Decimal, filed: datetime.date) -> list[Decimal]:
        try:
            return [state_duty(self._home, kind, price, filed, self._court, kopecks=True).amount]
        except Damage:
            raise
        except Refusal:  # no scale for that day, or no such duty in that court
            return []

    @cached_property
    def _extras(self) -> dict[datetime.date, list[Decimal]]:
        """For up to three demands that have no price."""
        kinds = (
            _FIXED[: 4 if self._money.says("брак|алимент") else 2]
            if self._money.says(_NOT_ONLY_MONEY)
            else ()
        )
        return {
            filed: [
                each * count
                for kind in kinds
                for each in self._duty(kind, Decimal(), filed)
                for count in (1, 2, 3)
            ]
            for filed in self._days
        }

    def lawful(self) -> Iterator[Decimal]:
        """Every duty that some reading gives, the likeliest first."""
        money = self._money
        awarded, claimed = price_parts(money.awards), price_parts(money.claims)
        everything = [each.value for each in money.awards if each.head not in (DUTY, TOTAL)]
        yield from self._duty(self._kind, sum(awarded, Decimal()), self._days[0]) if awarded else ()
        is_full = not money.says(_NOT_IN_FULL)
        # Where the court says that it shares the costs out, the duty on the whole claim is no longer lawful.
        is_shared = money.says(r"частично") and money.says(
            r"пошлин[^.]{0,200}пропорциональн|пропорциональн[^.]{0,80}пошлин"
        )
        is_shared = (
            is_shared and bool(awarded) and not money.says(rf"{_CLAIM_CHANGED}|\b333\b(?!\.\d)|добровольно")
        )
        wider = totals_of(everything) if money.says(_NOT_ONLY_MONEY) else [sum(everything, Decimal())]
        prices = chain(totals_of(awarded), totals_of(claimed), wider, () if is_full else money.values)
        if not awarded or money.says("алимент"):
            yield from (each for filed in self._days for each in self._extras[filed])
        for price in (each for each in dict.fromkeys(prices) if each and each >= max(awarded, default=0)):
            for filed in self._days:
                for duty in self._duty(self._kind, price, filed):
                    if not (is_shared and price > sum(everything)):
                        yield from (duty + extra for extra in (Decimal(), *self._extras[filed]))
                    yield from (
                        duty * part / price for part in totals_of(awarded) if part < price and not is_full
                    )


def wrong_duty(money: Money, home: Path) -> Iterator[Finding]:
    act = money.act
    duties = [each for each in money.awards if each.head == DUTY]
    if act.layout.procedure in ("УПК", "КоАП") or not duties or not money.is_readable:
        return
    has_no_price = (
        act.layout.procedure == "ГПК"
        and money.says(_NOT_ONLY_MONEY)
        and all(money.says("пошлин|расход|моральн", each) for each in sums_between(act, 0, act.body_end)[:20])
    )
    if not (price_parts(money.awards) or has_no_price):
        return
    total = sum((each.value for each in duties), Decimal())
    written = {total, *(each.value for each in duties)}
    first = None
    for lawful in _Scales(money, home).lawful():
        first = first or lawful
        if any(abs(lawful - each) < ROUBLE for each in written):
            return
        if any(abs(lawful - duties[0].value * count) < ROUBLE for count in (2, 3)) and money.says(
            "долях|с каждого"
        ):
            return
    if first and not _has_another_ground(money, total):
        template = "Пошлина не следует из сумм акта: при цене иска {price} она равна {right}."
        template = (
            template
            if price_parts(money.awards)
            else "Такой пошлины за требование без цены закон не устанавливает."
        )
        price = in_figures(sum(price_parts(money.awards), Decimal()))
        yield does_not_follow("duty", duties[0].amount, template, first, price=price)


def _has_another_ground(money: Money, total: Decimal) -> bool:
    """What was paid on the first claim, or its share, is awarded even when the claim has changed since."""
    act = money.act
    if money.says(_IS_SPLIT) or re.search(r"(?i)апелляционн|кассационн", act.text[: act.layout.heading_end]):
        return True
    paid = {
        each.value
        for each in sums_between(act, 0, act.layout.ruling_start)[-200:]
        if money.says("пошлин", each)
    }
    wholes = list(filter(None, totals_of(price_parts(money.claims))))
    shares = {
        part / whole for part in totals_of(price_parts(money.awards)) for whole in wholes if part < whole
    }
    is_share = any(abs(each * share - total) < ROUBLE for each in paid for share in shares)
    return (is_share and money.says(_NOT_IN_FULL)) or (total in paid and money.says(_CLAIM_CHANGED))
