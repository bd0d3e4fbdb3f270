"""All that Pisar knows of a document beyond its text. None of it is written into the document's file."""

from dataclasses import dataclass, field
from typing import NamedTuple

from editor.case.card.model import Card


class Filled(NamedTuple):
    """A field that has been filled, with the words around it, by which it is found again."""

    before: str
    text: str
    after: str
    field: str


@dataclass(frozen=True)
class CaseFile:
    card: Card = field(default_factory=Card)
    filled: tuple[Filled, ...] = ()
    former: Card = field(default_factory=Card)  # the sample's facts, which must not stay in the text
