"""The state duty in courts of general jurisdiction."""

import datetime
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import Any, Literal, NamedTuple

from editor.law.files import load
from ml.facts.amounts import write_amount
from ml.refusal import Refusal

ClaimKind = Literal["property", "order", "person", "organisation"]


class Band(NamedTuple):
    over: Decimal
    base: Decimal
    percent: Decimal


class Duty(NamedTuple):
    amount: Decimal
    working: str  # how it was reached, in words for the act
    law: str


@dataclass(frozen=True)
class Scale:
    since: datetime.date
    law: str
    bands: list[Band]
    most: Decimal
    order_percent: Decimal
    fixed: dict[str, Decimal]


def _scale(stored: dict[str, Any]) -> Scale:
    bands = sorted(Band(*(Decimal(band[name]) for name in Band._fields)) for band in stored["bands"])
    if not bands or bands[0].over != 0:
        raise ValueError("шкала должна начинаться с over = 0")
    return Scale(
        datetime.date.fromordinal(stored["since"].toordinal()),
        stored["law"].strip(),
        bands,
        Decimal(stored["most"]),
        Decimal(stored["order_percent"]),
        {payer: Decimal(stored[f"non_property_{payer}"]) for payer in ("person", "organisation")},
    )


def state_duty(home: Path, kind: ClaimKind, claim: Decimal, filed: datetime.date) -> Duty:
    """In whole roubles, as taxes are counted. `claim` is ignored for a non-property claim."""
    scales = load(home, "state_duty.toml", lambda stored: [_scale(each) for each in stored["scales"]])
    scale = max((each for each in scales if each.since <= filed), key=lambda each: each.since, default=None)
    if scale is None:
        raise Refusal("Для исков, поданных {date}, в правовых данных нет шкалы.", date=f"{filed:%d.%m.%Y}")
    if kind in scale.fixed:
        return Duty(scale.fixed[kind], write_amount(scale.fixed[kind]), scale.law)
    if claim <= 0:
        raise Refusal("Укажите цену иска больше нуля.")
    band = [each for each in scale.bands if each.over < claim][-1]
    amount, working = band.base + (claim - band.over) * band.percent / 100, write_amount(band.base)
    if band.percent:
        working += (
            f" + {str(band.percent).replace('.', ',')}% × ({write_amount(claim)} − {write_amount(band.over)})"
        )
    if amount > scale.most:
        amount, working = scale.most, f"{working}, но не более {write_amount(scale.most)}"
    if kind == "order":
        amount, working = amount * scale.order_percent / 100, f"{scale.order_percent}% × ({working})"
    return Duty(amount.quantize(Decimal(1), ROUND_HALF_UP), working, scale.law)
