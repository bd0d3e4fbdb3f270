"""The slips that turn one word into another."""

from collections.abc import Iterator
from itertools import permutations

_ALPHABET = "абвгдежзийклмнопрстуфхцчшщъыьэюя-"
_SOUND_ALIKE = (
    "ао",
    "еи",
    "ея",
    "ия",
    "иы",
    "еэ",
    "ео",
    "ий",
    "ую",
    "зс",
    "дт",
    "бп",
    "вф",
    "гк",
    "жш",
    "шщ",
    "ъь",
)
_CONFUSED = {(a, b) for pair in _SOUND_ALIKE for a, b in permutations(pair)}
_OFTEN_SILENT = "ьтдв"
LIKELY, OMISSION, OTHER = 1, 2, 3


def edits(word: str) -> Iterator[tuple[int, str]]:
    """Every word one slip away, with how unlikely the slip is."""
    for at in range(len(word) + 1):
        head, letter, tail = word[:at], word[at : at + 1], word[at + 1 :]
        for other in _ALPHABET:
            yield (
                LIKELY if other == letter or other in _OFTEN_SILENT else OMISSION,
                head + other + letter + tail,
            )
            if letter and other != letter:
                yield LIKELY if (letter, other) in _CONFUSED else OTHER, head + other + tail
        if letter:
            yield LIKELY if tail.startswith(letter) or letter in _OFTEN_SILENT else OTHER, head + tail
        if tail:
            yield LIKELY, head + tail[0] + letter + tail[1:]


def likely_edits(word: str) -> set[str]:
    return {edit for cost, edit in edits(word) if cost == LIKELY}
