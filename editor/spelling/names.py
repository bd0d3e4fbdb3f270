"""The names that a document introduces, which no dictionary could list."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from editor.spelling.words import normal

_NAME = r"[А-ЯЁ][А-ЯЁа-яё]+(?:-[А-ЯЁа-яё]+)*"
_INITIALS = r"[А-ЯЁ]\.\s?[А-ЯЁ]\b\.?"
_PATRONYMIC = r"(?:[А-ЯЁ][а-яё]+(?:ич|вн|чн)[а-я]{0,2}|[Оо]глы|[Кк]ызы)\b"
_PLACE = (
    r"(?:гор|пос|дер|пер|мкр|наб|пгт|ул|пр|пл|ст|[гдсхпш])\.|улиц\w+|город\w*|пос[её]л\w+|деревн\w+|сел[оае]"
)
_INTRODUCED = re.compile(
    rf"{_NAME}(?=\s+{_INITIALS})|{_INITIALS}\s?{_NAME}|(?:{_NAME}\s+){{1,2}}{_PATRONYMIC}"
    rf"|[«\"“„]{_NAME}(?:\s+{_NAME})*|\b(?:{_PLACE})\s?{_NAME}|{_NAME}(?=\s+(?:район|городск|межрайон))"
)
_CAPITALISED = re.compile(_NAME)
_MID_SENTENCE = re.compile(rf"(?<=[а-яё,]\s){_NAME}")
_ENDING = re.compile(r"(?<=\w\w)(?:ого|его|ому|ему|[аыи]ми|[оеыи][ймх]|ая|ую|ые|ие|ою|[аяуюеиыоьй])$")


def stem(name: str) -> str:
    """The same for every grammatical case of a name."""
    return _ENDING.sub("", normal(name))


def _candidates(paragraph: str) -> tuple[frozenset[str], tuple[str, ...]]:
    introduced = (name for phrase in _INTRODUCED.findall(paragraph) for name in _CAPITALISED.findall(phrase))
    return frozenset(map(stem, introduced)), tuple(map(stem, _MID_SENTENCE.findall(paragraph)))


class Names:
    """Of one document. It remembers the paragraphs that it was last given, and no others."""

    def __init__(self) -> None:
        self._found: dict[str, tuple[frozenset[str], tuple[str, ...]]] = {}

    def stems(self, paragraphs: Sequence[str], facts: Iterable[str] = ()) -> frozenset[str]:
        """A name stands by initials or a patronymic, in quotes, in an address or in the case card; or it is
        capitalised in mid-sentence more than once."""
        self._found = {each: self._found.get(each) or _candidates(each) for each in paragraphs}
        stems = {stem(name) for fact in facts for name in _CAPITALISED.findall(fact)}
        capitalised = Counter[str]()
        for introduced, mid_sentence in map(self._found.__getitem__, paragraphs):
            stems |= introduced
            capitalised.update(mid_sentence)
        return frozenset(stems | {name for name, count in capitalised.items() if count > 1})
