"""All that Pisar knows of a document beyond its text. None of it is written into the document's file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from editor.case.card.model import Card
from editor.document.flat_text import FlatText

BOOKMARK = "_pisar_"  # how the name of a filled field's bookmark starts; Word hides those with an underscore


class Filled(NamedTuple):
    """A field that has been filled. A bookmark of the document stands around its text."""

    text: str
    field: str


@dataclass(frozen=True)
class CaseFile:
    card: Card = field(default_factory=Card)  # as this document's text follows it
    filled: Mapping[str, Filled] = field(default_factory=dict)  # by the name of the bookmark
    former: Card = field(default_factory=Card)  # the sample's facts, which must not stay in the text
    case_id: str = field(default="", compare=False)  # the same for all the documents of one case
    # Where the filled fields were on saving, for a format that keeps no bookmarks.
    places: Mapping[str, tuple[int, int]] = field(default_factory=dict, compare=False)

    def attached(self, flat: FlatText) -> Iterator[tuple[str, int, int]]:
        """The bookmark and the span of each filled field that the clerk has not retyped."""
        text = flat.text
        for name, (start, _) in {**self.places, **flat.bookmarks()}.items() if self.filled else ():
            if name in self.filled and text.startswith(own := self.filled[name].text, start):
                end = start + len(own)
                is_lengthened = (own[-1].isalnum() and text[end : end + 1].isalnum()) or text[
                    start - 1 : start
                ].isalnum()
                is_a_larger_sum = (
                    own[0].isdigit() and "руб" in own and text[max(0, start - 2) : start].strip().isdigit()
                )
                if not is_lengthened and not is_a_larger_sum:
                    yield name, start, end
