"""A field is plain text in square brackets, so it survives any editor. This is a stored format.

[Истец]   [Истец, род., кратко]   [Ответчик 2, адрес]   [Долг, прописью]
[Истец: обратился]   [Подсудимый: уроженца/уроженки]   [удовлетворить/отказать]
[Истец, телефон, если есть]   [Долг + Неустойка, руб.]
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeVar

from ml.russian.declension import Case
from ml.russian.morphology import fold
from ml.russian.names import NameStyle

Notation = Literal["figures", "roubles", "words"]
T = TypeVar("T")

# The first word of each is the one that Pisar writes.
_CASES: dict[Case, tuple[str, ...]] = {
    "nomn": ("им.", "именительный", "кто"),
    "gent": ("род.", "родительный", "кого"),
    "datv": ("дат.", "дательный", "кому"),
    "accs": ("вин.", "винительный"),
    "ablt": ("твор.", "тв.", "творительный", "кем"),
    "loct": ("предл.", "пр.", "предложный", "о ком"),
}
_STYLES: dict[NameStyle, tuple[str, ...]] = {
    "full": ("полностью",),
    "short": ("кратко", "инициалы"),
    "signature": ("подпись",),
    "surname": ("фамилия",),
    "address": ("имя и отчество", "имя"),
}
_NOTATIONS: dict[Notation, tuple[str, ...]] = {
    "figures": ("цифрами",),
    "roubles": ("руб.",),
    "words": ("прописью",),
}
_OPTIONAL: dict[bool, tuple[str, ...]] = {True: ("если есть", "при наличии")}
FIELD = re.compile(r"\[(?=[А-ЯЁа-яё][^\[\]\n]{2})([^\[\]\n]{1,300})\]")
# What publishers and quoting judges put in brackets.
_NOT_A_FIELD = re.compile(r"дд\.мм|(?:изъят|обезличен|скрыт)[аоы]?$|^так в |^выделено|^курсив", re.IGNORECASE)
_NUMBERED = re.compile(r"(.*?)\s+(\d{1,3})")


@dataclass(frozen=True)
class Field:
    name: str = ""  # empty for a choice
    case: Case | None = None  # None: the nominative, unless a preposition stands before the field
    style: NameStyle = "full"
    notation: Notation | None = None
    detail: str = ""  # of a party: «адрес»
    words: tuple[str, ...] = ()  # the alternatives of a choice, or a party's word in each gender
    is_optional: bool = False  # without a value it leaves the text, and takes its punctuation with it

    @property
    def title(self) -> str:
        """What the field asks for, without how it is written: «Истец, адрес»."""
        return f"{self.name}, {self.detail}" if self.name and self.detail else self.name or self.detail

    @property
    def addends(self) -> list[str]:
        """The names that a total adds up; none for any other field."""
        return [each.strip() for each in self.name.split("+")] if "+" in self.name else []

    @property
    def numbered(self) -> tuple[str, int]:
        """«Ответчик 2» is the second defendant; with no number, 0 stands for them all."""
        match = _NUMBERED.fullmatch(self.name)
        return (match[1], int(match[2])) if match else (self.name, 0)

    def __str__(self) -> str:
        if self.words:
            return f"[{self.name + ': ' if self.name else ''}{'/'.join(self.words)}]"
        options = (
            self.detail,
            _CASES[self.case][0] if self.case else "",
            _STYLES[self.style][0] if self.style != "full" else "",
            _NOTATIONS[self.notation][0] if self.notation else "",
            _OPTIONAL[True][0] if self.is_optional else "",
        )
        return f"[{', '.join(filter(None, (self.name, *options)))}]"


def _take(options: list[str], table: dict[T, tuple[str, ...]]) -> T | None:
    for option in options:
        word = re.sub(r"\.?(?:\s*(?:\bп|\bпадеж)\.?)?$", "", fold(option))
        for meaning, spellings in table.items():
            if word in (each.rstrip(".") for each in spellings):
                options.remove(option)
                return meaning
    return None


@lru_cache(maxsize=2048)
def parse_field(inside: str) -> Field:
    inside = " ".join(inside.split())
    name, colon, words = inside.partition(":")
    if colon and words.strip():
        return Field(name.strip(), words=tuple(word.strip() for word in words.split("/")))
    if "/" in inside:
        return Field(words=tuple(word.strip() for word in inside.split("/")))
    name, *options = (part.strip() for part in inside.split(","))
    case, style, notation = _take(options, _CASES), _take(options, _STYLES), _take(options, _NOTATIONS)
    is_optional = bool(_take(options, _OPTIONAL))
    detail = ", ".join(filter(None, options))
    return Field(name, case, style or "full", notation, detail, is_optional=is_optional)


def field_spans(text: str) -> Iterator[re.Match[str]]:
    return (match for match in FIELD.finditer(text) if not _NOT_A_FIELD.search(match[1]))


def find_fields(text: str) -> list[tuple[int, int, Field]]:
    return [(*match.span(), parse_field(match[1])) for match in field_spans(text)]
