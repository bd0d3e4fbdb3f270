"""A text with labels, some of which may be unknown."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ml.facts.fact import Kind

Span = tuple[int, int, Kind]


@dataclass
class Example:
    """A token is of a kind inside `spans`, may be either way inside `unsure`, and otherwise is not."""

    text: str = ""
    spans: list[Span] = field(default_factory=list)
    unsure: list[Span] = field(default_factory=list)

    def append(self, other: "Example") -> None:
        shift = len(self.text)
        self.text += other.text
        self.spans += [(start + shift, end + shift, kind) for start, end, kind in other.spans]
        self.unsure += [(start + shift, end + shift, kind) for start, end, kind in other.unsure]

    def doubt(self, start: int, end: int, kinds: Iterable[Kind]) -> None:
        self.unsure += [(start, end, kind) for kind in kinds]
