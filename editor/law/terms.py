"""Terms for appeal."""

import datetime
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from editor.law.files import load
from ml.facts.numbers import find_numbers
from ml.russian.morphology import fold


@dataclass(frozen=True)
class AppealTerm:
    """`wording` follows «в течение». Keys are those of `find_numbers`: «15 суток»."""

    field: str
    kinds: tuple[str, ...]
    procedures: tuple[str, ...]
    remedy: tuple[str, ...]
    law: str
    wording: str
    key: str
    former_key: str
    changed_on: datetime.date | None
    special: dict[str, tuple[str, ...]]


def _key(wording: str) -> str:
    keys = [fact.key for fact in find_numbers(f"в течение {wording}") if fact.kind == "term"]
    if not keys:
        raise ValueError(f"«{wording}» — не срок")
    return keys[0]


def _words(stored: list[str]) -> tuple[str, ...]:
    if isinstance(stored, str):
        raise TypeError(f"«{stored}» нужно взять в квадратные скобки")
    return tuple(map(fold, stored))


def _term(stored: dict[str, Any]) -> AppealTerm:
    former = stored.get("former")
    return AppealTerm(
        stored["field"].strip(),
        _words(stored["kinds"]),
        _words(stored["procedures"]),
        _words(stored["remedy"]),
        stored["law"].strip(),
        stored["term"].strip(),
        _key(stored["term"]),
        _key(former["term"]) if former else "",
        datetime.date.fromordinal(former["until"].toordinal()) if former else None,
        {_key(term): _words(words) for term, words in stored.get("special", {}).items()},
    )


def appeal_terms(home: Path) -> list[AppealTerm]:
    return load(home, "appeal_terms.toml", lambda stored: [_term(each) for each in stored["terms"]])


def term_fields(home: Path) -> dict[str, str]:
    """The values of templates' fields such as «Срок обжалования решения»."""
    return {term.field: term.wording for term in appeal_terms(home)}
