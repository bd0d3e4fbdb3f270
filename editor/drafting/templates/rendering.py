"""The text that a card gives a field."""

import re

from editor.case import roles
from editor.case.card.model import CITY, Card, Party, look_up, name_id
from editor.drafting.templates.fields import Field
from ml.facts.amounts import parse_amount, write_amount
from ml.facts.dates import parse_date, write_date
from ml.russian.declension import case_after
from ml.russian.government import PREPOSITIONS
from ml.russian.morphology import inflect, readings
from ml.russian.titles import GENDERS, Gender, in_gender

_IDENTIFIERS = ("ИНН", "СНИЛС", "паспорт", "ОГРН")
_CITY_OF_COURT = re.compile(r"\b(?:г\.|города) ?([А-ЯЁ][\w-]+)$")


def parties_of(field: Field, card: Card) -> list[Party]:
    role, number = field.numbered
    parties = card.in_role(role)
    return parties[number - 1 : number] if number else parties


def render(field: Field, card: Card, before: str = "") -> str | None:
    """None while the card does not say. `before` is the text that precedes the field."""
    parties = parties_of(field, card) if field.name else []
    if not parties:
        value = "" if field.words else card.value(", ".join(filter(None, (field.name, field.detail))))
        return _formatted(value or _implied(field, card), field) or None
    parties = [party for party in parties if party.name]
    if not parties:
        return None
    if field.words:
        return word_for(field.words, parties[0].agrees_as if len(parties) == 1 else "plur")
    if field.detail:
        details = [_formatted(_detail(party, field.detail), field) for party in parties]
        return "; ".join(details) if all(details) else None
    follows_preposition = "".join(before.lower().split()[-1:]) in PREPOSITIONS
    case = field.case or (case_after(before) if follows_preposition else "nomn")
    names = ", ".join(party.written(case, field.style) for party in parties)
    if field.name.isupper():
        return names.upper()
    return names[0].upper() + names[1:] if re.search(r"(?:^|\n|[а-я»)]{3}[.!?] )\s*$", before) else names


def word_for(words: tuple[str, ...], gender: Gender) -> str:
    """`words` lists the masculine, feminine, neuter and plural, or as many of the first as it needs to."""
    index = GENDERS.index(gender)
    return words[index] if index < len(words) else in_gender(words[0], gender)


def _detail(party: Party, name: str) -> str:
    """Any one number serves as the «идентификатор» that a ruling must give."""
    kinds = _IDENTIFIERS if name_id(name) == "идентификатор" else ()
    numbers = (f"{kind} {number}" for kind in kinds if (number := look_up(party.details, kind)))
    return look_up(party.details, name) or next(numbers, "")


def _formatted(value: str, field: Field) -> str:
    """A value that is no date or sum after all is left as typed."""
    if date := parse_date(value):
        return write_date(date, in_words=field.notation != "figures")
    amount = parse_amount(value) if field.notation in ("roubles", "words") else None
    return value if amount is None else write_amount(amount, with_words=field.notation == "words")


def _implied(field: Field, card: Card) -> str:
    """The town of «Заволжский районный суд г. Твери» need not be typed again."""
    courts = card.in_role(roles.COURT) if name_id(field.name) == name_id(CITY) else []
    town = _CITY_OF_COURT.search(courts[0].name) if courts else None
    known = [each for each in readings(town[1]) if {"Geox", "gent"} in each.tag] if town else []
    return f"г. {inflect(town[1], known[0], 'nomn')}" if town and known else ""
