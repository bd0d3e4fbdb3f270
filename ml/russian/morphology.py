"""What the dictionary knows about a word."""

from functools import cache, lru_cache

import pymorphy3
from pymorphy3.analyzer import Parse

NAME_GRAMMEMES = frozenset({"Surn", "Name", "Patr"})


@cache
def analyzer() -> pymorphy3.MorphAnalyzer:
    return pymorphy3.MorphAnalyzer()


def fold(text: str) -> str:
    """The spelling under which words are compared: lower case, with е for ё."""
    return text.lower().replace("ё", "е")


@lru_cache(maxsize=50_000)
def readings(word: str) -> tuple[Parse, ...]:
    """The dictionary's readings of a word, likeliest first; none for a word that it lacks."""
    lower = word.lower()
    return tuple(analyzer().parse(lower)) if analyzer().word_is_known(lower) else ()


def lemma(word: str) -> str:
    known = readings(word)
    return fold(known[0].normal_form if known else word)


def is_name_reading(reading: Parse) -> bool:
    return not NAME_GRAMMEMES.isdisjoint(reading.tag.grammemes)
