"""The clerk's court and bench, which every new case starts with."""

import json
from pathlib import Path

from editor.case.card.file import card_to_json, parse_card
from editor.case.card.model import Card
from editor.home.stored import read_stored, write_stored


def read_profile(home: Path) -> Card:
    return read_stored(home / "profile.json", lambda data: parse_card(data, "profile.json"), Card())


def write_profile(home: Path, card: Card) -> None:
    stored = json.dumps(card_to_json(card.profile()), ensure_ascii=False, indent=2)
    write_stored(home / "profile.json", stored.encode())
