"""The dates, sums, numbers and addresses of an old act, each as a field. One fact is one field throughout."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from editor.case.act import Act
from editor.case.card.model import CITY, DATE, NUMBER, UID
from editor.case.card.reading import COURT_NAME, find_city, free_name, head_of
from editor.drafting.rewriting.retelling import Spot
from editor.drafting.templates.fields import Field, Notation, find_fields
from ml.facts.fact import Fact
from ml.facts.identifiers import find_document_numbers
from ml.facts.masks import MASK
from ml.facts.numbers import find_numbers
from ml.facts.organisations import find_organisations

_IDENTIFIERS = {
    "uid": UID,
    "inn": "ИНН",
    "ogrn": "ОГРН",
    "snils": "СНИЛС",
    "email": "Электронная почта",
    "phone": "Телефон",
    "cadastral": "Кадастровый номер",
    "vin": "Номер кузова",
    "plate": "Госномер",
    "passport": "Паспорт",
    "account": "Счет",
    "link": "Ссылка",
}
_MASKS = {"ДД.": "дата", "дата": "дата", "адрес": "адрес", "фио": "имя", "организаци": "организация"}
_RANGE_OF_LAW = re.compile(r"(?:\bот|\bдо|не менее|не более|свыше|превыша[а-я]+) $")
_CODE_OF_LAW = re.compile(r"[\d\s,.–-]{0,60}(?:ч\.|п\.|[А-Я]{2,3} РФ|КоАП|[А-Яа-я -]{0,40}[Кк]одекса)")
_MEASURED = ("часов", "минут", "граммов")
_TERMS_OF_LAW = ("45", "60", "90", "180", "365")


class _Names:
    def __init__(self) -> None:
        self._by_fact: dict[tuple[str, object], str] = {}
        self._taken = dict.fromkeys((DATE, NUMBER), "")

    def field(self, name: str, fact: object, notation: Notation | None = None) -> Field:
        if (name, fact) not in self._by_fact:
            self._by_fact[name, fact] = free_name(name, self._taken)
            self._taken[self._by_fact[name, fact]] = ""
        return Field(self._by_fact[name, fact], notation=notation)


def settled_spots(act: Act) -> Iterator[Spot]:
    """What must stay as it is though it looks like a fact: fields, courts' names and the letterhead."""
    spans = [each[:2] for each in find_fields(act.text)] + [
        each.span() for each in COURT_NAME.finditer(act.text)
    ]
    spans += [
        span
        for span in (
            *act.addresses,
            *(each[1:] for each in act.identifiers if each.kind in ("phone", "email", "link")),
        )
        if act.in_letterhead(span[0])
    ]
    return (Spot(start, end, text=act.text[start:end]) for start, end in spans)


def address_spots(act: Act) -> Iterator[Spot]:
    """Apart from the rest, since they go before people: a street may bear somebody's name."""
    names = _Names()
    for start, end in act.addresses:
        if not act.in_letterhead(start):
            yield Spot(start, end, names.field("Адрес", re.sub(r"\W", "", act.text[start:end])))


def _sum_spots(act: Act, names: _Names) -> Iterator[Spot]:
    """A sum is named after what the ruling awards it for. Two awards of one size stay two fields."""
    sums = [each for each in act.amounts if each.is_money]
    heads: dict[Decimal, list[str]] = defaultdict(list)
    for amount in (each for each in sums if act.in_ruling(each.start)):
        heads[amount.value].append(head_of(act, amount))
    for amount in sums:
        awarded, own = heads.get(amount.value), head_of(act, amount)
        if awarded or not _RANGE_OF_LAW.search(act.text, max(0, amount.start - 15), amount.start):
            head = "Сумма" if not awarded else own if own in awarded else awarded[0]
            yield Spot(
                *amount[:2], names.field(head, amount.value, "words" if amount.in_words else "roubles")
            )


def old_fact_spots(act: Act) -> Iterator[Spot]:
    text, names = act.text, _Names()
    figures = find_numbers(text)
    dated = {each.end for each in figures if each.kind == "date"}
    if city := find_city(act):
        yield Spot(*city.span(), Field(CITY))
    for number in act.case_numbers:
        is_own = act.own_number and number[0] == act.own_number[0]
        yield Spot(*number.span(), Field(NUMBER) if is_own else names.field("Номер", number[0]))
    for kind, start, end in act.identifiers:
        if not text.endswith((".arbitr.ru", ".sudrf.ru"), start, end):
            yield Spot(start, end, names.field(_IDENTIFIERS.get(kind, "Номер"), text[start:end]))
    for date in act.dates:
        if not dated.isdisjoint(range(date.start, date.end + 1)):  # else it is a statute's
            notation: Notation | None = None if date.in_words else "figures"
            is_own = date == act.own_date
            yield Spot(
                *date.span,
                Field(DATE, notation=notation) if is_own else names.field(DATE, date[2:5], notation),
            )
    yield from _sum_spots(act, names)
    for start, end in find_document_numbers(text):
        yield Spot(start, end, names.field("Номер", text[start:end]))
    for fact in find_organisations(text):
        yield Spot(fact.start, fact.end, names.field("Организация", fact.key))
    for mask in MASK.finditer(text):
        if mask[0].strip("._…") or (len(mask[0]) > 3 and "_" not in mask[0]):
            yield Spot(
                *mask.span(),
                Field(
                    next(
                        (name for word, name in _MASKS.items() if word in mask[0].replace("ФИО", "фио")),
                        "сведения",
                    )
                ),
            )
    yield from (
        Spot(fact.start, fact.end, Field(name)) for fact in figures if (name := _other_figure(text, fact))
    )


def _other_figure(text: str, fact: Fact) -> str | None:
    """What to call a lone year, a month, a time, a weight or a count. Laws' terms and small numbers stay."""
    value, _, unit = fact.key.partition(" ")
    before = text[max(0, fact.start - 15) : fact.start]
    if fact.kind == "date":
        return "месяц" if text[fact.start].isalpha() else "год" if value.isdigit() else "дата"
    if not text[fact.start].isdigit() or _CODE_OF_LAW.match(text, fact.end):
        return None
    if fact.kind == "identifier" or unit in _MEASURED or re.search(r"л\. ?д\.[\d\s,-]*$", before):
        return "число"
    is_count = unit in ("", "дней") and value.replace(".", "", 1).isdigit() and float(value) > 31
    return "число" if is_count and value not in _TERMS_OF_LAW and not _RANGE_OF_LAW.search(before) else None
