"""Says how much of a proposed text may be offered: no other case's facts, no masks, no outcome."""

import re
from collections.abc import Iterator
from functools import cache

from ml.completion.known import PROPER_WORD, SURNAME_FIRST, KnownFacts, person_key, word_key
from ml.facts.fact import Fact
from ml.facts.finder import find_facts
from ml.facts.outcomes import find_outcomes
from ml.russian.morphology import lemma, readings
from ml.russian.people import name_likeness, starts_sentence
from resources import ROOT

CONTEXT = 260
"""Characters before the caret that the guard reads."""

_MASK_PART = re.compile(
    r"[<>‹›{}\[\]*…_#]|\.\.|\b(?:ДД|ММ|Г{2,4}|ФИ?О?\d|ФИО?|дд|мм\.|г{3,4})\b|(?<=№)(?:[,.;:)»]| (?![\dА-ЯЁA-Z]))"
    r"|\bпаспортные(?= ?\w{0,6}$)|\bнаименование(?= ?\w{0,11}$)"
)
_OPEN_MASK = re.compile(r"[<‹{][^<>‹›{}\n]{0,40}$")
_INITIAL = re.compile(r"(?<![А-ЯЁа-яё])[А-ЯЁ](?=\.)")
_BEFORE_INITIALS = re.compile(r" ?[А-ЯЁ](?:\.|$)")
_COURT_OR_REGION = re.compile(
    r"(?<=ск)[а-я]{2,3} (?:районн|городск|областн|краев|межрайонн|гарнизонн|окружн|суд|кра[йяюе]|област|автономн)"
)


@cache
def public_words() -> frozenset[str]:
    """Lemmas that many acts write with a capital or in Latin letters, and that name no person or town."""
    return frozenset((ROOT / "russian" / "public-words.txt").read_text(encoding="utf-8").split())


def is_public(text: str, word: re.Match[str]) -> bool:
    """A list of what is safe, not of what is a name: a surname can be any noun."""
    if _BEFORE_INITIALS.match(text, word.end()) and name_likeness(word[0]):
        return False
    if lemma(word[0]) in public_words() or _COURT_OR_REGION.search(text, word.end() - 5, word.end() + 14):
        return True
    known = readings(word[0])
    if not known or name_likeness(word[0]) > 1:
        return False
    abstract = re.search(r"(?:ние|тие|ция|ость|ство)$", lemma(word[0]))
    return bool(abstract) or (
        not name_likeness(word[0]) and (starts_sentence(text, word.start()) or word[0].isupper())
    )


def _is_known(fact: Fact, text: str, caret: int, known: KnownFacts) -> bool:
    if fact.kind == "mask":
        return False
    if fact.kind == "organisation":
        return fact.start < caret or known.has(fact.key.rstrip(" ,.;"))
    if fact.kind in ("person", "address") and not fact.key.isupper():
        return all(known.has(word_key(word)) for word in PROPER_WORD.findall(text, fact.start, fact.end))
    # A number that stands here without a unit may get one; a term must stand here as a term.
    value, _, unit = fact.key.partition(" ")
    return known.has(fact.key) or (bool(unit) and fact.kind != "term" and known.has(f"{value} *"))


def foreign_facts(text: str, known: KnownFacts) -> list[Fact]:
    """What a finished passage may not bring into the document, by start. They may overlap."""
    found = [fact for fact in find_facts(text) if not _is_known(fact, text, 0, known)]
    words = (word for word in PROPER_WORD.finditer(text) if not is_public(text, word))
    found += [Fact("person", *word.span(), "") for word in words if not known.has(word_key(word[0]))]
    return sorted(found, key=lambda fact: (fact.start, -fact.end))


class Verdict:
    """The guard's view of `proposed` after `before`. Offsets count from the caret."""

    def __init__(self, before: str, proposed: str, known: KnownFacts) -> None:
        self._caret = len(before)
        self._text = before + proposed
        self._known = known
        self._facts = [fact for fact in find_facts(self._text) if fact.end > self._caret]
        self.limit = min(self._forbidden(), default=len(self._text)) - self._caret

    def allows(self, end: int) -> bool:
        """A suggestion may not end inside a number either: «15» is not a part of «15 000»."""
        place = self._caret + end
        return end <= self.limit and not any(
            fact.start < place < fact.end and fact.kind not in ("organisation", "address")
            for fact in self._facts
        )

    def _forbidden(self) -> Iterator[int]:
        text, caret, known = self._text, self._caret, self._known
        yield from find_outcomes(text, caret)
        if _OPEN_MASK.search(text, max(0, caret - 41), caret):
            yield caret
        for mask in _MASK_PART.finditer(text, max(0, caret - 12)):
            if mask.end() > caret:
                yield mask.start()
        for fact in self._facts:
            if not _is_known(fact, text, caret, known):
                yield fact.start
        for initial in _INITIAL.finditer(text, caret):
            if not known.has(initial[0]) and not any(f.start <= initial.start() < f.end for f in self._facts):
                yield initial.start()
        for name in SURNAME_FIRST.finditer(text, max(0, caret - 60)):
            if (
                name.start("patronymic") >= caret
                and name_likeness(name["surname"]) > 1
                and not known.has(person_key(name))
            ):
                yield name.start("given")
        begun = [fact for fact in self._facts if fact.kind == "organisation" and fact.start < caret]
        for word in PROPER_WORD.finditer(text, max(0, caret - 40)):
            in_view = word.end() > caret and not any(fact.start <= word.start() < fact.end for fact in begun)
            if in_view and not is_public(text, word) and not known.has(word_key(word[0])):
                yield word.start()
