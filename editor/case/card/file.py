"""The card as JSON. This is a stored format: keys may be added, and none may change its meaning."""

import json
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any

from editor.case import roles
from editor.case.card.model import CITY, DATE, NUMBER, UID, Card, Party, name_id
from editor.document.characters import clean, composed
from ml.facts.amounts import parse_amount, write_amount
from ml.facts.dates import parse_date, write_date
from ml.refusal import Refusal
from ml.russian.declension import CASES
from ml.russian.titles import GENDERS, Gender
from ml.storage.reading import decode_text, read_bytes

_BENCH = {
    "court": roles.COURT,
    "judge": roles.JUDGE,
    "secretary": roles.SECRETARY,
    "appeal_court": roles.APPEAL_COURT,
}
_VALUES = {"number": NUMBER, "uid": UID, "date": DATE, "city": CITY}
_DETAILS = {"address": "адрес", "birth_date": "дата рождения", "birth_place": "место рождения", "inn": "ИНН"}
_GENDERS: dict[str, Gender] = {
    **{gender: gender for gender in GENDERS},
    **dict.fromkeys(("м", "муж", "мужской", "m", "male"), "masc"),
    **dict.fromkeys(("ж", "жен", "женский", "f", "female"), "femn"),
}


def read_card(path: Path) -> Card:
    return parse_card(read_bytes(path), path.name)


def parse_card(data: bytes, name: str) -> Card:
    try:
        stored = json.loads(
            decode_text(data),
            parse_float=Decimal,
            parse_constant=str,
            object_pairs_hook=_unique_keys,
        )
    except json.JSONDecodeError as error:
        raise Refusal(
            "Карточка «{name}» — не JSON: ошибка в строке {line}, знак {column}.",
            name=name, line=error.lineno, column=error.colno,
        ) from error  # fmt: skip
    except (RecursionError, ValueError) as error:
        raise Refusal(
            "Карточка «{name}» не читается: слишком длинное число или вложенность.", name=name
        ) from error
    return card_from_json(stored)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    seen: set[str] = set()
    for key, _ in pairs:
        if name_id(key) in seen:
            raise Refusal("В карточке дважды указано «{key}».", key=key)
        seen.add(name_id(key))
    return dict(pairs)


def _wrong(key: str, value: object, template: str) -> Refusal:
    return Refusal(template, key=key, value=str(value)[:80])


def _object(key: str, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _wrong(
            key, value, "В карточке «{key}» должно быть объектом JSON в фигурных скобках, а не {value}."
        )
    return {composed(clean(name)).strip(): each for name, each in value.items() if each is not None}


def _text(key: str, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        raise _wrong(key, value, "В карточке «{key}» должно быть строкой, а не {value}.")
    if "\ufffd" in str(value):
        raise _wrong(key, value, "В карточке «{key}» есть нечитаемый знак: {value}")
    return " ".join(composed(clean(str(value))).replace("\xa0", "\0").split()).replace("\0", "\xa0").strip()


def _date(key: str, value: object) -> str:
    text = _text(key, value)
    date = parse_date(text)
    if text and date is None:
        raise _wrong(key, value, "В карточке «{key}»: «{value}» — не дата. Напишите её как 31.12.2027.")
    return write_date(date, in_words=False) if date else ""


def _sum(key: str, value: object) -> str:
    text = _text(key, value)
    is_number = isinstance(value, Decimal) and value.adjusted() < 15 and value == round(value, 2)
    amount = (
        None
        if isinstance(value, Decimal) and not is_number
        else parse_amount(f"{value:.2f}" if is_number else text)
    )
    if text and amount is None:
        raise _wrong(key, value, "В карточке «{key}»: «{value}» — не сумма. Напишите её как 1500,50.")
    return "" if amount is None else write_amount(amount)


def _party(key: str, value: object, role: str = "") -> Party:
    stored = {"name": value} if role and isinstance(value, str) else _object(key, value)
    stored = {name.lower() if name.isascii() else name: each for name, each in stored.items()}
    role, name = role or _text("role", stored.pop("role", "")), _text("name", stored.pop("name", ""))
    gender = _text("gender", stored.pop("gender", "")).lower().rstrip(".")
    if gender and gender not in _GENDERS:
        raise _wrong(
            "gender", gender, "В карточке «{key}» может быть masc, femn, neut или plur, а не «{value}»."
        )
    forms = _object("forms", stored.pop("forms", {}))
    if unknown := set(forms) - set(CASES):
        raise _wrong(
            "forms",
            min(unknown),
            "В карточке «{key}»: нет падежа «{value}»; есть gent, datv, accs, ablt, loct.",
        )
    details = {
        **_object("details", stored.pop("details", {})),
        **{_DETAILS.get(each, each): stored[each] for each in stored},
    }
    return Party(
        name_id(role),
        " ".join(name.split()),
        _GENDERS.get(gender),
        {case: _text(case, forms[case]) for case in CASES if case in forms},
        {each: _text(each, detail) for each, detail in details.items()},
    )


def card_from_json(stored: object) -> Card:
    """Every key is optional. A key that is not listed here names a template's field."""
    groups: dict[str, Callable[[str, object], str]] = {"dates": _date, "sums": _sum, "values": _text}
    parties, values = list[Party](), dict[str, str]()
    for written, value in _object("содержимое", stored).items():
        key = written.lower()
        if key in _BENCH:
            parties += [
                _party(key, each, _BENCH[key]) for each in (value if isinstance(value, list) else [value])
            ]
        elif key == "parties" and isinstance(value, list):
            parties += [_party(key, each) for each in value]
        elif key == "parties":
            raise _wrong(
                key, value, "В карточке «{key}» должно быть списком в квадратных скобках, а не {value}."
            )
        elif key in groups:
            values |= {name: groups[key](name, each) for name, each in _object(key, value).items()}
        else:
            values[_VALUES.get(key, written)] = (_date if key == "date" else _text)(written, value)
    return Card(tuple(parties), values)


def card_to_json(card: Card) -> dict[str, Any]:
    def party_json(party: Party) -> dict[str, Any]:
        extras = {"gender": party.gender, "forms": dict(party.forms), "details": dict(party.details)}
        return {"role": party.role, "name": party.name} | {
            key: value for key, value in extras.items() if value
        }

    return {"parties": [party_json(party) for party in card.parties], "values": dict(card.values)}
