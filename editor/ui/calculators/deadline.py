"""The dialog for the last day of a term and the day of entry into force."""

import datetime
from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QSpinBox

from editor.case import roles
from editor.case.card.model import DATE, NUMBER, Card
from editor.law.deadlines import Code, Unit, deadline
from editor.law.inputs import read_day
from editor.ui.calculators.form import Calculator, Result
from editor.ui.translation import tr
from ml.facts.dates import write_date

_USUAL_TERMS: dict[Code, tuple[int, Unit]] = {"koap": (10, "days"), "upk": (15, "full_days")}


def _code_of(card: Card) -> Code:
    on_card = {party.role for party in card.parties}
    if card.court_kind == "arbitrazh":
        return "apk"
    if roles.ACCUSED in on_card:
        return "upk"
    if roles.OFFENDER in on_card:
        return "koap"
    return "kas" if card.value(NUMBER).startswith("2а") else "gpk"


class DeadlineCalculator(Calculator):
    def add_fields(self) -> None:
        code = _code_of(self.card)
        count, unit = _USUAL_TERMS.get(code, (1, "months"))
        since = self.card.value(DATE) or f"{datetime.date.today():%d.%m.%Y}"
        self.line("since", tr("День, после которого течёт срок"), since).setFocus()
        codes = {"gpk": tr("ГПК"), "kas": tr("КАС"), "apk": tr("АПК"), "koap": tr("КоАП"), "upk": tr("УПК")}
        self.choice("code", tr("Кодекс"), codes, code)
        length = QSpinBox(minimum=1, maximum=1000, value=count)
        length.valueChanged.connect(self.recount)
        self.field("count", tr("Срок"), length, length.value)
        units = {
            "months": tr("месяцах"),
            "days": tr("днях, как их считает кодекс"),
            "calendar_days": tr("календарных днях"),
            "full_days": tr("сутках"),
        }
        self.choice("unit", tr("Исчисляется в"), units, unit)
        wanted = {"last_day": tr("последний день срока"), "in_force": tr("день вступления в силу")}
        self.choice("wanted", tr("Нужен"), wanted, "last_day")

    def calculate(self, values: Mapping[str, Any]) -> Result:
        found = deadline(
            self.home, read_day(values["since"]), values["count"], values["unit"], values["code"]
        )
        if values["wanted"] == "in_force":
            return Result(write_date(found.in_force), f"{found.sentence()} {found.force_sentence()}")
        return Result(write_date(found.last_day), found.sentence())
