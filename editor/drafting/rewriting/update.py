"""Makes the text follow the card."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from editor.case.act import Act
from editor.case.card.case import CaseFile, Filled
from editor.case.card.model import CITY, DATE, Card, Party, look_up, name_id
from editor.case.card.places import persons_named
from editor.case.card.reading import find_city
from editor.case.card.sums import head_of
from editor.document.flat_text import Edit
from editor.drafting.rewriting.retelling import Spot, Swap, field_names, retell_person, retell_title
from editor.drafting.templates.fields import Field, find_fields, parse_field
from editor.drafting.templates.rendering import PREPOSITION, render, with_preposition
from ml.facts.amounts import parse_amount
from ml.facts.dates import parse_date

_CONTEXT = 30
_SHORTEST_VALUE = 5  # a shorter one, such as «12», would be found by chance


class Rewrite(NamedTuple):
    edits: list[Edit]
    case: CaseFile


def apply_card(act: Act, case: CaseFile, card: Card, standing: Mapping[str, str]) -> Rewrite:
    """Fills the fields that `card` can, and changes whatever the text took from `case.card`.

    `standing` holds the values that are not the card's own, such as appeal terms.
    """
    filled = list(filled_spots(act, case))
    ends = {at for spot in filled for at in range(spot.start, spot.end + 1)}
    spots = [*filled, *(Spot(*each) for each in find_fields(act.text))]
    replaced, names = [], dict(zip(map(id, card.parties), field_names(card.parties), strict=True))
    for old, new in _changed_parties(case.card, card):
        swap = Swap(old, new, names[id(new)], len(case.card.in_role(old.role)) == 1)
        if old.name != new.name or old.forms != new.forms or new.known_gender not in (None, old.known_gender):
            for person in persons_named(act, old):
                # Where only a template has named the party, a pronoun that may mean a thing is the template's.
                is_templates = all(each.end in ends for each in person.mentions)
                retold = retell_person(act, person, swap)
                spots += (
                    each for each in retold if not (is_templates and each.field and not each.field.name)
                )
            spots += retell_title(act, swap) if not old.person else ()
        for name, value in old.details.items():
            spots += _same_text(act, value, look_up(new.details, name))
        replaced += [old] * (old.name != new.name)
    bound = {name_id(spot.field.name) for spot in filled if spot.field}
    for name, value in case.card.values.items():
        if card.value(name) not in ("", value) and name_id(name) not in bound:
            spots += _places_of_value(act, name, value, case.card)
    former = replace(case.former, parties=(*case.former.parties, *replaced))
    return rewrite(act, spots, CaseFile(card, former=former), standing)


def rewrite(act: Act, spots: Iterable[Spot], case: CaseFile, standing: Mapping[str, str]) -> Rewrite:
    """Of overlapping spots, the one given first counts. Fields that get their text are remembered."""
    card = case.card.over(Card(values=standing))
    edits, done, position, filled = [], "", 0, []
    for spot in _without_overlaps(spots):
        done += act.text[position : spot.start]
        rendered = spot.text if spot.field is None else render(spot.field, card, done[-80:])
        written = act.text[spot.start : spot.end]
        about = PREPOSITION.search(act.text, max(position, spot.start - 4), spot.start)
        if about and spot.field and rendered:
            preposition, rendered = with_preposition(about[0], rendered)
            edits += [Edit(*about.span(), preposition)] * (preposition != about[0])
            done = done.removesuffix(about[0]) + preposition
        if rendered is None and written.startswith("["):
            edit = Edit(spot.start, spot.end, written)
        else:
            edit = act.fitted(spot.start, spot.end, str(spot.field) if rendered is None else rendered)
        plain = edit.text.replace("\xa0", " ")
        if plain != act.text[edit.start : edit.end]:
            edits.append(edit)
        if spot.field and rendered:
            filled.append((len(done), len(done) + len(rendered), spot.field))
        done, position = done + plain, edit.end
    done += act.text[position:]
    remembered = tuple(
        Filled(
            done[max(0, start - _CONTEXT) : start], done[start:end], done[end : end + _CONTEXT], str(field)
        )
        for start, end, field in filled
    )
    return Rewrite(edits, replace(case, filled=remembered))


def _without_overlaps(spots: Iterable[Spot]) -> list[Spot]:
    kept: list[Spot] = []
    for spot in spots:
        at = bisect_left(kept, spot.start, key=lambda each: each.start)
        if (at == 0 or kept[at - 1].end <= spot.start) and (at == len(kept) or spot.end <= kept[at].start):
            kept.insert(at, spot)
    return kept


def filled_spots(act: Act, case: CaseFile) -> Iterator[Spot]:
    """The filled fields that the clerk has not retyped. Editing the words on one side does not lose them."""
    for each in dict.fromkeys(case.filled):
        places = [
            (
                act.text.endswith(each.before, 0, match.start())
                + act.text.startswith(each.after, match.end()),
                match,
            )
            for match in re.finditer(
                rf"(?<!\w){re.escape(each.text)}(?!\w)" if each.text[-1].isalnum() else re.escape(each.text),
                act.text,
            )
        ]
        best = max((sides for sides, _ in places), default=0)
        for sides, match in places:
            if sides == best > 0:
                yield Spot(*match.span(), parse_field(each.field[1:-1]))


def _changed_parties(old: Card, new: Card) -> Iterator[tuple[Party, Party]]:
    """A party is the same by name, or else by role. One that was only added or removed is in no pair."""
    gone = [party for party in old.parties if party.name and party not in new.parties]
    come = [party for party in new.parties if party not in old.parties]
    for alike in (lambda party: party.name, lambda party: name_id(party.role)):
        for party in list(gone):
            successor = next((each for each in come if alike(each) == alike(party)), None)
            if successor:
                gone.remove(party)
                come.remove(successor)
                yield party, successor


def _same_text(act: Act, old: str, new: str) -> Iterator[Spot]:
    if new and new != old and len(old) >= _SHORTEST_VALUE:
        for match in re.finditer(rf"(?<![\w-]){re.escape(old)}(?![\w/])", act.text):
            yield Spot(*match.span(), text=new)


def _places_of_value(act: Act, name: str, old: str, card: Card) -> Iterator[Spot]:
    """Where an opened act states a value that the card read from it.

    The same figure may also be a price or what was claimed, so a sum changes only where it is awarded.
    """
    if date := parse_date(old):
        for each in act.dates:
            if each.value == date and (
                name != DATE or not act.layout.heading_end < each.start < act.layout.ruling_start
            ):
                yield Spot(*each.span, Field(name, notation=None if each.in_words else "figures"))
    elif "руб" in old and (value := parse_amount(old)) is not None:
        is_shared = sum(parse_amount(each) == value for each in card.values.values()) > 1
        for amount in act.amounts:
            sentence = act.sentence_at(amount.start).lower() if amount.value == value else ""
            is_award = sentence and (
                act.in_ruling(amount.start)
                or ("взыск" in sentence and not re.search("прос[ия]|обрат", sentence))
            )
            if is_award and (not is_shared or name.startswith(head_of(act, amount))):
                yield Spot(
                    amount.start, amount.end, Field(name, notation="words" if amount.in_words else "roubles")
                )
    elif name == CITY:
        yield from [Spot(*city.span(), Field(name))] if (city := find_city(act)) else []
    else:
        yield from (Spot(each.start, each.end, Field(name)) for each in _same_text(act, old, name))
