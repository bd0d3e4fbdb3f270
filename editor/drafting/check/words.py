"""What a word can be, for the checks of grammar."""

import re
from functools import lru_cache
from typing import NamedTuple

from ml.russian.morphology import readings

BREAKS = frozenset(",;:()–—-")
AND = frozenset({"и", "или", "либо", "а", "но", "да", "также"})
OPENS_CLAUSE = frozenset({"что", "поскольку", "однако", "поэтому", "если", "когда", "хотя", "то", "чтобы"})
WHICH = re.compile(r"котор(?:ый|ая|ое|ые|ого|ому|ым|ом|ой|ую|ых|ыми)")
_LINKS = frozenset({"быть", "являться", "составлять", "составить", "стать", "послужить", "оказаться"})
_RARE = 0.03

Form = tuple[str | None, str | None]  # number and gender


class Word(NamedTuple):
    """What a word can be, by all its readings."""

    parts: frozenset[str]
    cases: frozenset[str]
    as_subject: frozenset[Form]
    as_predicate: frozenset[Form]  # empty unless it is surely a verb of the third person or the past
    takes_object: bool
    is_link: bool


@lru_cache(maxsize=50_000)
def word_of(token: str) -> Word:
    known = [each for each in readings(token) if not {"Abbr", "Arch", "Infr", "Dist"} & each.tag.grammemes]
    known = (
        known
        if token[0].isupper()
        else [each for each in known if not {"Name", "Surn", "Geox"} & each.tag.grammemes]
    )
    # «Были» is hardly ever a noun.
    tags = [each.tag for each in known if each.score > _RARE or known[0].tag.POS != "VERB"]
    is_verb = all(
        tag.POS in ("VERB", "PRTS", "ADJS") and tag.mood != "impr" and tag.person in (None, "3per")
        for tag in tags
    )
    is_verb = is_verb and not any({"ADJS", "neut"} in tag for tag in tags)  # that may be an adverb
    return Word(
        frozenset(str(tag.POS) for tag in tags),
        frozenset(str(tag.case) for tag in tags),
        frozenset(
            # A woman may be «истец» or «судья».
            (
                str(tag.number),
                None if "ms-f" in tag or {"anim", "masc"} in tag or not tag.gender else str(tag.gender),
            )
            for tag in tags
            if tag.POS in ("NOUN", "NPRO") and tag.case == "nomn"
        ),
        frozenset((str(tag.number), tag.gender and str(tag.gender)) for tag in tags if is_verb),
        any(tag.POS in ("VERB", "INFN") and tag.transitivity == "tran" for tag in tags),
        any(each.normal_form in _LINKS for each in known),
    )


def is_preposition(word: str) -> bool:
    return "PREP" in word_of(word).parts


def has_verb(words: list[str]) -> bool:
    return any(
        word_of(each).parts and word_of(each).parts <= {"VERB", "PRTS", "GRND", "ADJS"} for each in words
    )
