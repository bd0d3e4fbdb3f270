"""Keeps cards and the profile in the user's data folder, and never in the document that goes to the parties."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from editor.document.atomic import write_atomically
from editor.drafting.act import Act
from editor.drafting.card.case import CaseFile, Filled
from editor.drafting.card.file import card_from_json, card_to_json, read_card
from editor.drafting.card.model import NUMBER, PROFILE_ROLES, Card
from editor.drafting.rewriting.places import mentions_of_title, persons_named
from editor.drafting.rewriting.update import filled_spots
from ml.refusal import Refusal

_SCHEMA = "CREATE TABLE IF NOT EXISTS cards (path BLOB PRIMARY KEY, digest TEXT NOT NULL, json TEXT NOT NULL)"


def read_profile(home: Path) -> Card:
    path = home / "profile.json"
    return read_card(path) if path.exists() else Card()


def write_profile(home: Path, card: Card) -> None:
    home.mkdir(parents=True, exist_ok=True)
    stored = json.dumps(card_to_json(card.profile()), ensure_ascii=False, indent=2)
    write_atomically(home / "profile.json", stored.encode())


@contextmanager
def _database(home: Path) -> Iterator[sqlite3.Connection]:
    path = home / "cards.sqlite"
    try:
        home.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute(_SCHEMA)
            yield connection
    except (sqlite3.Error, OSError) as error:
        raise Refusal("Хранилище карточек {path} недоступно: {cause}.", path=path, cause=error) from error


def _digest(act: Act) -> str:
    """Of the letters alone, which every format keeps."""
    return hashlib.sha256("".join(act.text[: act.body_end].split()).encode(errors="replace")).hexdigest()


def _path_key(path: Path) -> bytes:
    return os.fsencode(os.path.normcase(os.path.realpath(path)))


def keep_case(home: Path, path: Path, act: Act, case: CaseFile) -> None:
    """`act` is the text as it was saved to `path`."""
    stored = {"card": card_to_json(case.card), "filled": case.filled, "former": card_to_json(case.former)}
    with _database(home) as database:
        database.execute(
            "INSERT OR REPLACE INTO cards VALUES (?, ?, ?)",
            (_path_key(path), _digest(act), json.dumps(stored)),
        )


def recall_case(home: Path, path: Path, act: Act) -> CaseFile | None:
    """The card of this file, even if it was moved or edited elsewhere, but not if another case took its name."""
    if not (home / "cards.sqlite").exists():
        return None
    with _database(home) as database:
        rows = database.execute(
            "SELECT path = ?1, digest = ?2, json FROM cards WHERE path = ?1 OR digest = ?2 ORDER BY 1 DESC, "
            "rowid DESC",
            (_path_key(path), _digest(act)),
        ).fetchall()
    for same_path, same_text, text in rows:
        stored = json.loads(text)
        filled = tuple(Filled(*each) for each in stored["filled"])
        case = CaseFile(card_from_json(stored["card"]), filled, card_from_json(stored["former"]))
        if (same_path and same_text) or _is_about(act, case):
            return case
    return None


def _is_about(act: Act, case: CaseFile) -> bool:
    number = case.card.value(NUMBER)
    if number and act.own_number:
        return number == act.own_number[0]
    sides = [party for party in case.card.parties if party.name and party.role not in PROFILE_ROLES]
    if not sides:
        return any(filled_spots(act, case))
    named = sum(
        bool(persons_named(act, party) if party.person else mentions_of_title(act, party)) for party in sides
    )
    return 2 * named > len(sides)
