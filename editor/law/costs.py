"""Costs in proportion to the part of the claim that was granted (ГПК 98, АПК 110)."""

from decimal import Decimal
from typing import NamedTuple

from editor.law.money import as_sentence, to_kopecks, write_figures, write_percent
from ml.facts.amounts import write_amount
from ml.refusal import Refusal


class Costs(NamedTuple):
    total: Decimal
    percent: Decimal
    working: str

    def sentence(self) -> str:
        return as_sentence(
            f"Требования удовлетворены на {write_percent(self.percent)}, поэтому судебные расходы возмещаются "
            f"пропорционально, в размере {write_amount(self.total)} ({self.working})"
        )


def costs_by_percent(costs: Decimal, percent: Decimal) -> Costs:
    if not 0 <= percent <= 100:
        raise Refusal("Доля удовлетворённых требований должна быть от 0 до 100%.")
    return Costs(
        to_kopecks(costs * percent / 100), percent, f"{write_figures(costs)} × {write_percent(percent)}"
    )


def costs_by_award(costs: Decimal, claimed: Decimal, awarded: Decimal) -> Costs:
    """By the exact share: the percentage in the sentence is rounded, and is not what was multiplied."""
    if claimed <= 0 or not 0 <= awarded <= claimed:
        raise Refusal("Заявленная сумма должна быть больше нуля, а присуждённая — не больше заявленной.")
    working = f"{write_figures(costs)} × {write_figures(awarded)} / {write_figures(claimed)}"
    return Costs(to_kopecks(costs * awarded / claimed), to_kopecks(100 * awarded / claimed), working)
