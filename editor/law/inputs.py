"""Reads a calculator's inputs as a clerk types or pastes them. What is not understood is named, never guessed."""

import datetime
import re
from decimal import Decimal

from editor.law.accrual import Dated
from ml.facts.amounts import parse_amount
from ml.facts.dates import parse_date
from ml.refusal import Refusal

_PERCENT = re.compile(r"(\d{1,4}(?:[.,]\d{1,6})?) ?%?", re.ASCII)
_DATE_THEN_VALUE = re.compile(r"(.{0,30}?\d{4}(?:-\d\d-\d\d)?(?: ?г(?:ода|\.)?)?)[\s=:;]+(.+)")


def read_sum(text: str) -> Decimal:
    if (value := parse_amount(text)) is None:
        raise Refusal("«{text}» — не сумма. Напишите её цифрами, например 1500,50.", text=text)
    return value


def read_day(text: str) -> datetime.date:
    if (day := parse_date(text)) is None:
        raise Refusal("«{text}» — не дата. Напишите её так: 05.03.2027.", text=text)
    return day


def read_percent(text: str) -> Decimal:
    if not (found := _PERCENT.fullmatch(text.strip())):
        raise Refusal("«{text}» — не ставка. Напишите её цифрами, например 14,5.", text=text)
    return Decimal(found[1].replace(",", "."))


def read_dated(text: str) -> Dated:
    """«05.03.2027 1500,50», or the same with «=» or a tab between."""
    if not (found := _DATE_THEN_VALUE.fullmatch(text.strip())):
        raise Refusal("«{text}»: нужны дата и сумма, например 05.03.2027=1500,50.", text=text)
    return Dated(read_day(found[1]), read_sum(found[2]))


def read_rate(text: str) -> tuple[datetime.date | None, Decimal]:
    """A percentage, with or without its first day before it."""
    found = _DATE_THEN_VALUE.fullmatch(text.strip())
    return (read_day(found[1]), read_percent(found[2])) if found else (None, read_percent(text))


def read_cap(text: str, debt: Decimal) -> Decimal | None:
    """Roubles, or a share of the debt such as «10%». None for an empty text."""
    if not text.strip():
        return None
    return debt * read_percent(text) / 100 if "%" in text else read_sum(text)
