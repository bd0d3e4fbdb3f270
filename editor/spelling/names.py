"""The names that a document introduces, which no dictionary could list."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ml.facts.analysis import Analysis
from ml.russian.morphology import readings
from ml.russian.people import name_key

_CAPITALISED = re.compile(r"[А-ЯЁ][А-ЯЁа-яё]+(?:-[А-ЯЁа-яё]+)*")
_OPENS_A_QUOTATION = '«"“„'


class _Found(NamedTuple):
    introduced: frozenset[str]
    others: tuple[str, ...]


def _find(paragraph: str) -> _Found:
    unknown = [word for word in _CAPITALISED.finditer(paragraph) if not readings(word[0])]
    if not unknown:  # most paragraphs, which spares the tagger
        return _Found(frozenset(), ())
    analysis = Analysis(paragraph)
    # A surname that stands alone may be a misspelling of one that is given in full.
    spans = [(each.start, each.end) for each, _ in analysis.mentions if each.letters]
    spans += [
        (each.start, each.end) for each in analysis.facts("place", "address", "organisation", "belonging")
    ]
    introduced = [name for span in spans for name in _CAPITALISED.findall(paragraph, *span)]
    introduced += [
        word[0] for word in unknown if paragraph.endswith(tuple(_OPENS_A_QUOTATION), 0, word.start())
    ]
    others = (name_key(each.surname) for each, _ in analysis.mentions if not each.letters)
    return _Found(frozenset(map(name_key, introduced)), tuple(others))


class Names:
    """Of one document. It remembers the paragraphs that it was last given, and no others."""

    def __init__(self) -> None:
        self._found: dict[str, _Found] = {}

    def stems(self, paragraphs: Sequence[str], facts: Iterable[str] = ()) -> frozenset[str]:
        """The `name_key`s of the card's names, of places, of organisations and of people.

        A surname that never has initials or a given name counts once it is written twice.
        """
        self._found = {each: self._found.get(each) or _find(each) for each in paragraphs}
        keys = {name_key(name) for fact in facts for name in _CAPITALISED.findall(fact)}
        lone = Counter[str]()
        for introduced, others in map(self._found.__getitem__, paragraphs):
            keys |= introduced
            lone.update(others)
        return frozenset(keys | {key for key, count in lone.items() if count > 1})
