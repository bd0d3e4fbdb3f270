"""Where Russian words may be divided at the end of a line."""

import re
from functools import cache, lru_cache
from typing import Any

SOFT_HYPHEN = "\u00ad"
# Abbreviations in capitals stay whole, and so does a word that its author has divided by hand.
_WORD = re.compile(r"(?<![\w\u00ad])[А-ЯЁа-яё][а-яё]{3,}(?![\w\u00ad])")


@cache
def _patterns() -> Any:
    import pyphen  # few files ask for hyphenation

    return pyphen.Pyphen(lang="ru_RU", left=2, right=2)


@lru_cache(maxsize=20_000)
def _points(word: str) -> tuple[int, ...]:
    return tuple(map(int, _patterns().positions(word)))


def hyphen_points(text: str) -> list[int]:
    """Not in the last word, so that no paragraph ends with a line of two letters."""
    words = _WORD.finditer(text, 0, text.rstrip().rfind(" ") + 1)
    return [word.start() + point for word in words for point in _points(word[0])]
