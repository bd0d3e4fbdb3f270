"""The facts that stand in this document, its case or the clerk's profile."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import get_args

from ml.facts.fact import Fact
from ml.facts.names import find_name_pieces
from ml.facts.numbers import find_numbers
from ml.russian.declension import Case, decline
from ml.russian.morphology import fold
from ml.russian.people import name_key

WORD = re.compile(r"[^\W_]+")
PROPER_WORD = re.compile(r"(?<![А-ЯЁA-Za-z])(?:[А-ЯЁ][А-ЯЁа-яё]+(?:-[А-ЯЁ][А-ЯЁа-яё]+)*|[A-Za-z]{2,})")
_FULL_NAME = re.compile(r"([А-ЯЁ][\w-]+) ([А-ЯЁ][\w-]+) ([А-ЯЁ][а-яё]+(?:ич|на))")
_INITIALS_OF = re.compile(r"\b([А-ЯЁ])[а-яё]+ ([А-ЯЁ])[а-яё]+(?:ич|вн|чн)")
_SURNAME = r"(?P<surname>[А-ЯЁ][А-ЯЁа-яё-]+)"
_OTHER_NAMES = (
    r"(?P<given>[А-ЯЁ](?:\. ?|[А-ЯЁа-яё]+ ))(?P<patronymic>[А-ЯЁ](?:\b|[А-ЯЁа-яё]+(?i:ич|вн|чн)[А-ЯЁа-яё]*))"
)
SURNAME_FIRST = re.compile(rf"{_SURNAME} {_OTHER_NAMES}")
_SURNAME_LAST = re.compile(rf"{_OTHER_NAMES}[. ]{{1,2}}{_SURNAME}")
_MONTH_KEYS = "янв фев мар апр май июн июл авг сен окт ноя дек".split()  # noqa: SIM905
_LONE_INITIAL = re.compile(r"\b([А-ЯЁ])\.")


def word_key(word: str) -> str:
    return f"word {name_key(word)}"


def phrase_key(*words: str) -> str:
    """One word, or two neighbours, in any grammatical case and with or without capitals."""
    return " ".join(["phrase", *map(name_key, words)])


def person_key(name: re.Match[str]) -> str:
    """A surname together with its initials: two people of this case do not make a third."""
    return f"person {name_key(name['surname'])} {name['given'][0]}{name['patronymic'][0]}"


def _provided(fact: Fact) -> Iterator[str]:
    """The fact's key, and the keys of the parts that may be offered alone."""
    yield fact.key
    if fact.kind == "date" and fact.key.count(".") == 2:
        day, month, year = fact.key.split(".")
        yield from (f"{day}.{month}.", year, *_MONTH_KEYS[int(month) - 1 : int(month)])
    else:
        value, _, unit = fact.key.partition(" ")
        yield value
        if fact.kind == "term":
            yield f"{value} ?"
        elif not unit:
            yield f"{value} *"


def keys_in(text: str) -> frozenset[str]:
    """Needs no tagger: whatever a word is, it is known once it stands here."""
    keys = {key for fact in find_numbers(text) for key in _provided(fact)}
    keys.update(piece.key for piece in find_name_pieces(text, None) if piece.part == "initials")
    words = WORD.findall(text)
    keys.update(map(phrase_key, words), (phrase_key(*pair) for pair in pairwise(words)))
    keys.update(map(word_key, PROPER_WORD.findall(text)))
    keys.update(map(person_key, SURNAME_FIRST.finditer(text)), map(person_key, _SURNAME_LAST.finditer(text)))
    keys.update(map("".join, _INITIALS_OF.findall(text)), _LONE_INITIAL.findall(text))
    return frozenset(keys)


class KnownFacts:
    """Looks at a passage only when the guard first asks, and once."""

    def __init__(self) -> None:
        self._passages: list[str] = []
        self._keys: dict[str, frozenset[str]] = {}
        self._settled: list[str] = []
        self._settled_keys: set[str] = set()
        self._open = ""

    def update(self, settled: list[str], open_passage: str) -> None:
        self._passages, self._open = settled, open_passage

    def has(self, *keys: str) -> bool:
        """Whether any of the keys is known."""
        if self._passages != self._settled:
            self._settle()
        if self._settled_keys.isdisjoint(keys):
            return not self._keys_of(self._open).isdisjoint(keys)
        return True

    def _keys_of(self, passage: str) -> frozenset[str]:
        if passage not in self._keys:
            self._keys[passage] = keys_in(passage)
        return self._keys[passage]

    def _settle(self) -> None:
        if self._passages[: len(self._settled)] != self._settled:
            self._settled, self._settled_keys = [], set()
        self._settled_keys.update(*map(self._keys_of, self._passages[len(self._settled) :]))
        self._settled = self._passages
        if len(self._keys) > 2 * len(self._settled) + 500:
            self._keys = {passage: self._keys[passage] for passage in self._settled}


def card_text(facts: Iterable[str]) -> str:
    """The card as text to match against, with each person in every case, in full and with initials."""
    lines = []
    for fact in facts:
        lines.append(f" {fact}")
        if name := _FULL_NAME.fullmatch(fact):
            female = fold(name[3]).endswith("на")
            for case in get_args(Case):
                parts = zip(name.groups(), ("surname", "given", "patronymic"), strict=True)
                surname, given, patronymic = (decline(word, part, female, case) for word, part in parts)
                lines += [f" {surname} {given} {patronymic}", f" {surname} {given[0]}.{patronymic[0]}."]
    return "".join(f"{line}\n" for line in lines)
