"""Terms for appeal."""

import datetime
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from editor.law.files import as_date, load_all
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
    special: dict[str, tuple[str, ...]]  # other terms that may be lawful, and words that show such a case
    when: tuple[str, ...]  # words of the act's subject under which this term alone is lawful
    goes_to_cassation: bool

    def is_for(self, subject: str) -> bool:
        """`subject` is folded. «утвердить + мировое соглашение» needs both."""
        return any(all(word.strip() in subject for word in each.split("+")) for each in self.when)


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
        as_date(former["until"]) if former else None,
        {_key(term): _words(words) for term, words in stored.get("special", {}).items()},
        _words(stored.get("when", [])),
        stored.get("court") == "кассационный",
    )


def _terms(stored: dict[str, Any]) -> list[AppealTerm]:
    return [_term(each) for each in stored["terms"]]


def appeal_terms(home: Path) -> list[AppealTerm]:
    """Each from the best copy that has it, so that a copy made before a term was shipped does not hide it."""
    terms: dict[str, AppealTerm] = {}
    for copy in load_all(home, "appeal_terms.toml", _terms):
        for term in copy:
            terms.setdefault(term.field, term)
    return list(terms.values())


def term_fields(home: Path) -> dict[str, str]:
    """The values of templates' fields such as «Срок обжалования решения»."""
    return {term.field: term.wording for term in appeal_terms(home)}
