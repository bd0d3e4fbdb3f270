"""An award above the claim."""

import re
from collections.abc import Iterator
from decimal import Decimal

from editor.case.card.model import FINE, MORAL_HARM
from editor.case.card.sums import TOTAL
from editor.drafting.check.finding import Finding
from editor.drafting.check.money import ACCRUING, ALL_COSTS, Money, does_not_follow
from editor.drafting.check.totals import some_add_up

_OWN_HEADS = (*ACCRUING, MORAL_HARM)
_STILL_ACCRUING = r"(?:по|на)\s+(?:день|дату|момент)|до\s+(?:дня|даты|момента|полного|фактическ)|перерасч"
_RECOUNTED = Decimal("1.001")
_MISREAD = 12  # a claim so many times less than the award is some other figure, such as a daily rate


def above_the_claim(money: Money) -> Iterator[Finding]:
    """The court decides within the claim (ГПК 196 ч. 3). A fine and the duty it awards unasked."""
    act = money.act
    if act.layout.procedure in ("УПК", "КоАП") or not money.is_readable or money.says("встречн[а-я]+ иск"):
        return
    demands = [act.text[slice(*span)] for span in money.demands]
    if any(re.match("уточн|увелич", each, re.I) and "руб" not in each for each in demands):
        return
    everything = list(dict.fromkeys(each.value for each in money.claims))
    for award in (each for each in money.awards if each.head not in (*ALL_COSTS, FINE, TOTAL)):
        asked = [each.value for each in money.claims if each.head == award.head]
        if award.head not in _OWN_HEADS:
            asked = [each.value for each in money.claims if each.head not in (*_OWN_HEADS, *ALL_COSTS, FINE)]
        elif award.head in ACCRUING and re.search(_STILL_ACCRUING, " ".join(demands)):
            continue
        is_asked = award.value in everything or some_add_up(award.value, everything, 4)
        if asked and max(asked) * _RECOUNTED < award.value < _MISREAD * max(asked) and not is_asked:
            yield does_not_follow(
                "above-claim", award.amount, "Взыскано больше, чем заявлено: {right}.", max(asked)
            )
