"""The one finder of case facts."""

from collections.abc import Collection

from ml.facts.fact import Fact
from ml.facts.masks import find_masks
from ml.facts.numbers import find_numbers
from ml.facts.organisations import find_organisations
from ml.facts.places import find_addresses
from ml.russian.people import find_name_pieces


def find_facts(text: str, known_surnames: Collection[str] = ()) -> list[Fact]:
    """Masks, addresses, pieces of people's names, numbers and organisations, by start.

    Facts of different kinds may overlap, as in «ООО "Иванов и К"» or «ул. Ленина».
    """
    people = [Fact("person", *piece[1:]) for piece in find_name_pieces(text, known_surnames)]
    facts = [
        *find_masks(text),
        *find_addresses(text),
        *people,
        *find_numbers(text),
        *find_organisations(text),
    ]
    return sorted(facts, key=lambda fact: fact.start)
