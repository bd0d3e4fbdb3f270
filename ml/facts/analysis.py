"""The one analysis of a text. Each kind of fact is found once, when it is first asked for."""

from collections.abc import Collection
from functools import cached_property

from ml.facts.amounts import Amount, find_amounts
from ml.facts.dates import WrittenDate, find_dates
from ml.facts.fact import DETAILS, QUANTITIES, Fact, Kind
from ml.facts.identifiers import Identifier, find_identifiers
from ml.facts.masks import find_masks
from ml.facts.numbers import find_numbers
from ml.facts.organisations import find_organisations
from ml.facts.persons import Mention, Person, find_persons
from ml.facts.places import find_addresses
from ml.facts.postal import find_postal_addresses
from ml.russian.people import name_key


class Analysis:
    """`known_surnames` are the `name_key`s of surnames that the text alone may not give away."""

    def __init__(self, text: str, known_surnames: Collection[str] = ()) -> None:
        self.text = text
        self._known_surnames = known_surnames
        self._found: dict[Kind, list[Fact]] = {}

    def facts(self, *kinds: Kind) -> list[Fact]:
        """The spans of these kinds, by start. Spans of different kinds may overlap."""
        for kind in kinds:
            if kind not in self._found:
                self._found[kind] = self._find(kind)
        return sorted((fact for kind in kinds for fact in self._found[kind]), key=lambda fact: fact.start)

    @cached_property
    def persons(self) -> list[Person]:
        """Everyone named, each with all their mentions."""
        return find_persons(self.text, self._known_surnames)

    @cached_property
    def mentions(self) -> list[tuple[Mention, Person]]:
        pairs = [(mention, person) for person in self.persons for mention in person.mentions]
        return sorted(pairs, key=lambda pair: pair[0].start)

    @cached_property
    def amounts(self) -> list[Amount]:
        return find_amounts(self.text)

    @cached_property
    def dates(self) -> list[WrittenDate]:
        return find_dates(self.text)

    @cached_property
    def identifiers(self) -> list[Identifier]:
        return find_identifiers(self.text)

    @cached_property
    def _quantities(self) -> list[Fact]:
        return find_numbers(self.text)

    def _find(self, kind: Kind) -> list[Fact]:
        if kind in QUANTITIES:
            return [fact for fact in self._quantities if fact.kind == kind]
        if kind in DETAILS or kind == "conclusion":
            return []
        if kind == "person":
            return [
                Fact(kind, each.start, each.end, name_key(person.name.surname or person.name.given))
                for each, person in self.mentions
            ]
        if kind == "address":
            return [Fact(kind, *span, self.text[slice(*span)]) for span in find_postal_addresses(self.text)]
        if kind == "place":
            return [fact._replace(kind=kind) for fact in find_addresses(self.text)]
        return find_organisations(self.text) if kind == "organisation" else find_masks(self.text)
