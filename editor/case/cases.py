"""The clerk's cases, each with its one card, its papers and the paths of its documents.

`cases.sqlite` has a row for each of these. This is a stored format.
"""

import hashlib
import json
import os
import re
import secrets
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from editor.case import roles
from editor.case.card.file import card_from_json, card_to_json
from editor.case.card.model import NUMBER, PROFILE_ROLES, UID, Card
from editor.case.papers.paper import Paper
from editor.case.table import Statement, Table
from ml.refusal import Refusal
from ml.russian.morphology import fold
from ml.russian.people import name_key
from ml.storage.files import MALFORMED

T = TypeVar("T")

_CARD, _PAPER, _DOCUMENT, _ADOPTED = "card", "paper:", "document:", "adopted"
_NAMES_LISTED = 3


class Listed(NamedTuple):
    case_id: str
    number: str
    parties: str
    changed: float


def new_case_id() -> str:
    return secrets.token_hex(16)


def id_by_number(card: Card) -> str:
    """Empty for a card without a number."""
    named = "|".join([*(court.name for court in card.in_role(roles.COURT) if court.name), card.value(NUMBER)])
    return hashlib.sha256(named.encode()).hexdigest() if card.value(NUMBER) else ""


def _card_row(card: Card) -> str:
    """With what the list shows and searches, so that it need not read the cards."""
    sides = [party.name for party in card.parties if party.name and party.role not in PROFILE_ROLES]
    listing = {
        "number": card.value(NUMBER),
        "parties": ", ".join(sides[:_NAMES_LISTED]) + "…" * (len(sides) > _NAMES_LISTED),
        "words": fold(" ".join((card.value(NUMBER), card.value(UID), *sides))),
        "changed": time.time(),
    }
    return json.dumps({"card": card_to_json(card.for_another_act()), **listing})


def _name_of_document(path: Path) -> str:
    return _DOCUMENT + hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(path)))).hexdigest()


class Cases:
    def __init__(self, home: Path) -> None:
        self._table = Table(
            home / "cases.sqlite",
            "entries",
            "case_id TEXT, name TEXT, json TEXT NOT NULL, PRIMARY KEY (case_id, name)",
        )

    def _read(self, case_id: str, kind: str, parse: Callable[[dict[str, Any]], T]) -> list[T]:
        """An entry that is spoilt is passed over: the documents still hold their own cards."""
        query = "SELECT json FROM entries WHERE case_id = ? AND name LIKE ? ORDER BY rowid"
        found = []
        for (row,) in self._table.select(query, case_id, kind + "%"):
            try:
                found.append(parse(json.loads(row)))
            except (Refusal, *MALFORMED):
                continue
        return found

    def card(self, case_id: str) -> Card | None:
        return next(iter(self._read(case_id, _CARD, lambda stored: card_from_json(stored["card"]))), None)

    def papers(self, case_id: str) -> list[Paper]:
        def parse(stored: dict[str, Any]) -> Paper:
            unsure = tuple((int(start), int(end)) for start, end in stored["unsure"])
            return Paper(str(stored["name"]), str(stored["text"]), unsure, str(stored["path"]))

        return self._read(case_id, _PAPER, parse)

    def documents(self, case_id: str) -> list[Path]:
        return self._read(case_id, _DOCUMENT, lambda stored: Path(stored["path"]))

    def keep_card(self, case_id: str, card: Card) -> None:
        self._table.run(self._table.row(case_id, _CARD, _card_row(card)))

    def keep_papers(self, case_id: str, papers: Iterable[Paper]) -> None:
        """In place of those that it had."""
        rows = (
            json.dumps({"name": each.name, "text": each.text, "unsure": each.unsure, "path": each.path})
            for each in papers
        )
        self._table.run(
            ("DELETE FROM entries WHERE case_id = ? AND name LIKE ?", (case_id, _PAPER + "%")),
            *(self._table.row(case_id, f"{_PAPER}{number}", row) for number, row in enumerate(rows)),
        )

    def _document_row(self, case_id: str, path: Path) -> Statement:
        return self._table.row(case_id, _name_of_document(path), json.dumps({"path": os.path.realpath(path)}))

    def keep_document(self, case_id: str, path: Path) -> None:
        """A file belongs to one case."""
        self._table.run(
            ("DELETE FROM entries WHERE name = ?", (_name_of_document(path),)),
            self._document_row(case_id, path),
        )

    def forget(self, case_id: str) -> None:
        self._table.run(("DELETE FROM entries WHERE case_id = ?", (case_id,)))

    def has_adopted(self) -> bool:
        return bool(self._table.select("SELECT 1 FROM entries WHERE case_id = '' AND name = ?", _ADOPTED))

    def adopt(self, documents: Iterable[tuple[str, Card, Path]]) -> None:
        """Makes cases of documents, given oldest first. Where two cards of one case differ, the newer counts."""
        cards, rows = dict[str, Card](), [self._table.row("", _ADOPTED, "{}")]
        for case_id, card, path in documents:
            cards[case_id] = card.over(cards.get(case_id, Card()))
            rows.append(self._document_row(case_id, path))
        rows += [
            ("INSERT OR IGNORE INTO entries VALUES (?, ?, ?)", (each, _CARD, _card_row(card)))
            for each, card in cards.items()
        ]
        self._table.run(*rows)

    def find(self, query: str = "") -> list[Listed]:
        """By words of the number or of the parties' names, in any grammatical case. The last changed is first."""
        stems = [
            min(word, name_key(word), key=len) if word.isalpha() else word
            for word in re.findall(r"[^\s,«»\"№]+", fold(query))
        ]
        columns = ", ".join(
            f"json_extract(json, '$.{each}')" for each in ("number", "parties", "changed", "words")
        )
        rows = self._table.select(
            f"SELECT case_id, {columns} FROM entries WHERE name = ? AND json_valid(json)", _CARD
        )
        found = [
            Listed(case_id, str(number), str(parties), changed)
            for case_id, number, parties, changed, words in rows
            if (number or parties)
            and isinstance(changed, float)
            and all(stem in str(words) for stem in stems)
        ]
        return sorted(found, key=lambda each: -each.changed)
