"""A new act, or a template, from an old act."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from editor.case.act import Act
from editor.case.card.case import CaseFile
from editor.case.card.model import Card, Party
from editor.case.card.reading import listed_persons, read_card_from
from editor.document.flat_text import drop_hidden_text
from editor.document.model import Document
from editor.drafting.check.parts import wrong_appeal_terms
from editor.drafting.rewriting.old_facts import address_spots, old_fact_spots, settled_spots
from editor.drafting.rewriting.retelling import Spot, Swap, field_name, retell_person, retell_title
from editor.drafting.rewriting.update import filled_spots, rewrite
from editor.law.terms import appeal_terms, term_fields
from ml.facts.persons import Mention, Person, find_persons
from ml.russian.names import FullName

_MASKED_NAME = re.compile(r"ФИО ?(\d+)(?: [А-ЯЁ]\.[А-ЯЁ]\.)?")


class Sample(Act):
    """An old act. In a published one, «ФИО1» is a person like any other."""

    @cached_property
    def persons(self) -> list[Person]:
        persons = find_persons(self.text)
        ends = {
            each.end + 1: each for person in persons for each in person.mentions if each.style == "surname"
        }
        masked: dict[str, Person] = {}
        for mask in _MASKED_NAME.finditer(self.text):
            if mask.start() in ends:  # «Клепцова ФИО8» hides only the given name and the patronymic
                ends[mask.start()].end = mask.end()
            else:
                person = masked.setdefault(mask[1], Person(FullName(f"ФИО{mask[1]}")))
                person.mentions.append(Mention(*mask.span()))
        return sorted([*persons, *masked.values()], key=lambda person: person.mentions[0].start)

    @cached_property
    def card(self) -> Card:
        return read_card_from(self)

    @cached_property
    def cast(self) -> list[tuple[Party, Person | None]]:
        """Everyone whom the clerk may replace: the court and the bench, the sides, then the rest."""
        people = list(listed_persons(self, everyone=True))
        by_party = {(party.role, party.name): person for person, party in people}
        listed = [(party, by_party.get((party.role, party.name))) for party in self.card.parties]
        return listed + [
            (party, person) for person, party in people if all(person is not each for _, each in listed)
        ]


def _swaps(sample: Sample, successors: Sequence[Party]) -> Iterator[tuple[Swap, Person | None]]:
    for (old, person), new in zip(sample.cast, successors, strict=True):
        name = field_name(new, successors)
        yield Swap(old, new, name, sum(each.role == old.role for each, _ in sample.cast) == 1), person


def _spots(sample: Sample, successors: Sequence[Party], home: Path) -> Iterator[Spot]:
    swaps = list(_swaps(sample, successors))
    yield from (spot for swap, person in swaps if person is None for spot in retell_title(sample, swap))
    yield from settled_spots(sample)
    yield from address_spots(sample)
    yield from (spot for swap, person in swaps if person for spot in retell_person(sample, person, swap))
    for finding in wrong_appeal_terms(sample, appeal_terms(home)):
        yield from [Spot(finding.fix.start, finding.fix.end, text=finding.fix.text)] if finding.fix else []
    yield from old_fact_spots(sample)


def new_from_sample(sample: Sample, successors: Sequence[Party], home: Path) -> tuple[Document, CaseFile]:
    """`successors` stand in the order of `sample.cast`. One without a name leaves fields in the text."""
    former = Card(
        tuple(party for party, person in sample.cast if party.person or person is None), sample.card.values
    )
    result = rewrite(
        sample,
        _spots(sample, successors, home),
        CaseFile(Card(tuple(successors)), former=former),
        term_fields(home),
    )
    return drop_hidden_text(sample.edited(result.edits)), result.case


def as_template(document: Document, case: CaseFile, home: Path) -> Document:
    """The act with fields in place of its case's facts. Fields that were filled come back as they were."""
    sample = Sample(document)
    blank = [replace(party, name="", gender=None, forms={}) for party, _ in sample.cast]
    spots = [*filled_spots(sample, case), *_spots(sample, blank, home)]
    return drop_hidden_text(sample.edited(rewrite(sample, spots, CaseFile(), {}).edits))
