"""From the fields of a text back to the card: what it still needs, and what the clerk typed over a field."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from editor.case.card.model import Card, Party, is_role, name_id
from editor.drafting.templates.choices import PARTICIPANT
from editor.drafting.templates.fields import Field
from editor.drafting.templates.rendering import ingredients, parties_of
from editor.drafting.templates.tags import parse_tag
from ml.facts.amounts import parse_amount
from ml.facts.dates import parse_date
from ml.facts.persons import find_mentions, names_for
from ml.russian.titles import decline_title


def _is_party(field: Field, card: Card) -> bool:
    role = field.numbered[0]
    declines = bool(field.name) and bool(field.case or field.words or field.style != "full")
    return is_role(role) or bool(card.in_role(role)) or declines


def _value_name(field: Field) -> str:
    """Empty for a choice, and for a prompt such as «доводы истца», which is written in the text."""
    return field.title if field.name[:1].isupper() else ""


def with_blanks(card: Card, fields: Iterable[Field], standing: Mapping[str, str]) -> Card:
    """The card with an empty entry for each party, detail and value that the fields ask for."""
    # A template that is open for editing holds tags too, and a loop's «Участник».
    asking = (each for each in fields if not parse_tag(str(each)[1:-1]) and name_id(each.name) != PARTICIPANT)
    for field in dict.fromkeys(part for each in asking for part in ingredients(each)):
        if not _is_party(field, card):
            known = {name_id(name) for name in (*card.values, *standing, "")}
            if name_id(_value_name(field)) not in known:
                card = replace(card, values={**card.values, _value_name(field): ""})
            continue
        role, number = field.numbered
        present = card.in_role(role)
        missing = [Party(present[0].role if present else name_id(role), "")] * (max(number, 1) - len(present))
        card = replace(card, parties=(*card.parties, *missing))
        if field.detail:
            card = _with_detail(card, field, "")
    return card


def _with_detail(card: Card, field: Field, value: str) -> Card:
    asked = parties_of(field, card)

    def detailed(party: Party) -> Party:
        name = next((each for each in party.details if name_id(each) == name_id(field.detail)), field.detail)
        return replace(party, details={**party.details, name: party.details.get(name) or value})

    return replace(card, parties=tuple(detailed(each) if each in asked else each for each in card.parties))


def with_typed(card: Card, field: Field, typed: str) -> Card | None:
    """The card with what was typed over a field, so that its other places fill too. None if it may not suit them."""
    card, typed = with_blanks(card, [field], {}), typed.strip()
    if field.words or not typed or "[" in typed or ingredients(field) != [field]:
        return None
    if not _is_party(field, card):
        name = next((each for each in card.values if name_id(each) == name_id(_value_name(field))), "")
        is_sum, is_date = field.notation in ("roubles", "words"), name.startswith("Дата") or field.notation
        suits = parse_amount(typed) is not None if is_sum else parse_date(typed) if is_date else True
        return (
            replace(card, values={**card.values, name: typed})
            if name and suits and not card.value(name)
            else None
        )
    party, *others = parties_of(field, card)
    if others:
        return None
    if field.detail:
        return _with_detail(card, field, typed)
    name = "" if party.name else _nominative(typed, field) or ""
    index = next(index for index, each in enumerate(card.parties) if each is party)
    parties = (*card.parties[:index], replace(party, name=name), *card.parties[index + 1 :])
    return replace(card, parties=parties) if name else None


def _nominative(typed: str, field: Field) -> str | None:
    """The name that reads as `typed` in the field's case, or failing that, in the nominative."""
    if "," in typed:  # several names, or more than a name
        return None
    for case in (field.case or "nomn", "nomn"):
        candidates = [decline_title(typed, "nomn", (case,))]
        for mention in find_mentions(typed)[:1]:
            trade = decline_title(typed[: mention.start], "nomn", (case,))
            candidates = [trade + name.written() for name in names_for(mention, case)] + candidates
        for party in (Party("", name) for name in candidates):
            if typed in (party.written(case), party.written(case, field.style)):
                return party.name
    return None
