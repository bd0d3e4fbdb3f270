"""A piece of text that belongs to one case."""

from typing import Literal, NamedTuple

Kind = Literal["person", "address", "organisation", "date", "sum", "term", "identifier", "number", "mask"]


class Fact(NamedTuple):
    kind: Kind
    start: int
    end: int
    key: str
    """Equal for two spellings of one fact: a name in any case, a sum in figures or in words."""
