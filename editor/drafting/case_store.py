"""Keeps cards and the profile in the user's data folder, and never in the document that goes to the parties."""

import hashlib
import json
import os
import sqlite3
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from editor.case.act import Act
from editor.case.card.case import CaseFile, Filled
from editor.case.card.file import card_from_json, card_to_json, parse_card
from editor.case.card.model import NUMBER, PROFILE_ROLES, Card
from editor.case.card.places import mentions_of_title, persons_named
from editor.drafting.rewriting.update import filled_spots
from editor.home.stored import read_stored, write_stored
from ml.refusal import Damage, Refusal
from ml.refusal.alerts import alert
from ml.storage.databases import is_damage, remains, replace_damaged
from ml.storage.files import MALFORMED

_SCHEMA = "CREATE TABLE IF NOT EXISTS cards (path BLOB PRIMARY KEY, digest TEXT NOT NULL, json TEXT NOT NULL)"
_KEEP = "INSERT OR REPLACE INTO cards VALUES (?, ?, ?)"
_RECALL = "SELECT path = ?1, digest = ?2, json FROM cards WHERE path = ?1 OR digest = ?2 ORDER BY 1 DESC, rowid DESC"


def read_profile(home: Path) -> Card:
    return read_stored(home / "profile.json", lambda data: parse_card(data, "profile.json"), Card())


def write_profile(home: Path, card: Card) -> None:
    stored = json.dumps(card_to_json(card.profile()), ensure_ascii=False, indent=2)
    write_stored(home / "profile.json", stored.encode())


def _execute(path: Path, statement: str, values: Sequence[Sequence[object]]) -> list[Any]:
    """Once for each of `values`; returns the rows."""
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute(_SCHEMA)
        return [row for each in values for row in connection.execute(statement, each)]


def _ask(home: Path, statement: str, *values: object) -> list[Any]:
    path = home / "cards.sqlite"
    try:
        home.mkdir(parents=True, exist_ok=True)
        try:
            return _execute(path, statement, [values])
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if not is_damage(error, path):
                raise
        _rebuild(path)
        return _execute(path, statement, [values])
    except (sqlite3.Error, OSError) as error:
        raise Refusal("Хранилище карточек {path} недоступно: {cause}.", path=path, cause=error) from error


def _rebuild(path: Path) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        _execute(new := Path(scratch) / path.name, _KEEP, [])
        with remains(path, new) as rows:
            sound = [row[1:] for row in rows("cards") if None not in row and _parse(row[-1])]
        _execute(new, _KEEP, sound)
        aside = replace_damaged(path, new)
    alert(
        Damage(
            "Хранилище карточек повреждено и создано заново; спасено карточек: {count}. Остальные Писарь "
            "прочитает из текста актов. Прежний файл отложен как {aside}.",
            count=len(sound),
            aside=aside,
        )
    )


def _parse(text: str) -> CaseFile | None:
    try:
        stored = json.loads(text)
        filled = tuple(Filled(*map(str, each)) for each in stored["filled"])
        return CaseFile(card_from_json(stored["card"]), filled, card_from_json(stored["former"]))
    except (Refusal, *MALFORMED):
        return None


def _digest(act: Act) -> str:
    """Of the letters alone, which every format keeps."""
    return hashlib.sha256("".join(act.text[: act.body_end].split()).encode(errors="replace")).hexdigest()


def _path_key(path: Path) -> bytes:
    return os.fsencode(os.path.normcase(os.path.realpath(path)))


def keep_case(home: Path, path: Path, act: Act, case: CaseFile) -> None:
    """`act` is the text as it was saved to `path`."""
    stored = {"card": card_to_json(case.card), "filled": case.filled, "former": card_to_json(case.former)}
    _ask(home, _KEEP, _path_key(path), _digest(act), json.dumps(stored))


def recall_case(home: Path, path: Path, act: Act) -> CaseFile | None:
    """The card of this file, even if it was moved or edited elsewhere, but not if another case took its name."""
    if not (home / "cards.sqlite").exists():
        return None
    for same_path, same_text, text in _ask(home, _RECALL, _path_key(path), _digest(act)):
        if (case := _parse(text)) is None:
            alert(
                Damage(
                    "Карточка дела для «{name}» повреждена: она прочитана заново из текста.", name=path.name
                )
            )
        elif (same_path and same_text) or _is_about(act, case):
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
