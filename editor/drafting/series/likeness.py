"""Tells when the check would read two acts of a series alike, so that it need not read the same words again.

Two acts are alike when they have one shape, and differ only in what cannot be a slip: a plain name of the same
gender that resembles no other, plain words, sums, dates that lie in the same order, and numbers whose check
digits hold. Anything odd is compared letter for letter, and so gets a reading of its own.
"""

import re
from collections.abc import Callable, Hashable

from rapidfuzz.distance import Levenshtein

from editor.case.card.model import DATE, INN, OGRN, SNILS, UID, Card, Party, name_id
from ml.facts.identifiers import is_valid_inn, is_valid_ogrn, is_valid_snils, is_valid_uid
from ml.russian.morphology import fold

_PLAIN = re.compile(
    r"(?:(?:[А-ЯЁа-яё\d]+(?:[-/\xa0][А-ЯЁа-яё\d]+)*\.?|№),? )*[А-ЯЁа-яё\d]+(?:[-/][А-ЯЁа-яё\d]+)*\.?"
)
_ODD = re.compile(r"(?i:\b([а-яё]+) \1\b)|ИНН|ОГРН|СНИЛС|\d\.\d|[а-яё][А-ЯЁ]|\b(?:ст|руб|коп)\b")
_SUM = re.compile(r"[\d\xa0]+ руб\.(?: \d\d коп\.)?")
_DATE = re.compile(r"(\d\d)\.(\d\d)\.((?:19|20)\d\d)")
_CHECKED: dict[str, tuple[tuple[int, ...], Callable[[str], bool]]] = {
    name_id(INN): ((10, 12), is_valid_inn),
    name_id(OGRN): ((13, 15), is_valid_ogrn),
    name_id(SNILS): ((11,), is_valid_snils),
}
_MOST_SLIPS = 3  # letters in which one surname may differ from another and still be taken for its misspelling
_ANY = "*"


def _value(name: str, value: str) -> Hashable:
    if name_id(name) in _CHECKED:
        (lengths, is_valid), digits = _CHECKED[name_id(name)], re.sub("[ -]", "", value)
        return _ANY if digits.isdecimal() and len(digits) in lengths and is_valid(digits) else value
    if name == UID:
        return (
            _ANY
            if re.fullmatch(r"\d\d[A-Z]{2}\d{4}-\d\d-\d{4}-\d{6}-\d\d", value) and is_valid_uid(value)
            else value
        )
    is_plain = (
        _SUM.fullmatch(value)
        or _DATE.fullmatch(value)
        or (_PLAIN.fullmatch(value) and not _ODD.search(value))
    )
    return _ANY if is_plain else value


def _order_of_dates(own: Card, card: Card) -> tuple[int, ...]:
    values = [
        card.value(DATE),
        *own.values.values(),
        *(each for party in own.parties for each in party.details.values()),
    ]
    days = [date.group(3, 2, 1) for value in values if (date := _DATE.fullmatch(value))]
    ranks = sorted(set(days))
    return tuple(map(ranks.index, days))


def _may_be_confused(first: Party, second: Party) -> bool:
    """Relatives with other initials are told apart by them, if their surname is spelt alike."""
    if not first.person or not second.person:
        return False
    one, other = (
        re.sub("(?:а|ая|ий|ой|ый)$", "", fold(each.surname)) for each in (first.person, second.person)
    )
    shares_an_initial = any(
        a == b for a, b in zip(first.person.initials, second.person.initials, strict=False)
    )
    if one == other:
        return shares_an_initial and first.agrees_as == second.agrees_as
    return shares_an_initial and Levenshtein.distance(one, other) <= _MOST_SLIPS


def likeness(own: Card, card: Card) -> Hashable:
    """`own` is the part of `card` that the row gives."""
    is_confusing = any(
        _may_be_confused(one, other) for one in own.parties for other in card.parties if one is not other
    )
    parties = tuple(
        (
            party.known_gender,
            len(party.person.given) > 1
            if party.person and not is_confusing and not _ODD.search(party.name)
            else party.name,
            party.trade,
            *((name, _value(name, value)) for name, value in party.details.items()),
        )
        for party in own.parties
    )
    values = tuple((name, _value(name, value)) for name, value in own.values.items())
    return parties, values, _order_of_dates(own, card)
