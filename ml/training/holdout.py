"""Chooses the acts that training must not see. The choice depends on the texts alone."""

import hashlib
import re
from collections import defaultdict
from typing import NamedTuple

from ml.storage.corpus import Record

_COURT = re.compile(r"([А-Я][а-я-]+?)(?:ий|ого|ый|ой) (?:районн|городск)\w+ суд")


class Split(NamedTuple):
    training: list[Record]
    held_out: list[Record]
    courts: list[list[Record]]
    """Whole courts, which stand in for a court that has only its own small archive."""


def split_corpus(records: list[Record], per_genre: int = 16, courts: int = 4) -> Split:
    by_court: dict[str, list[Record]] = defaultdict(list)
    for record in records:
        if court := _COURT.search(record.text[:700]):
            by_court[court[1]].append(record)
    smallest = sorted((acts for acts in by_court.values() if len(acts) > 10), key=len)[:courts]
    set_aside = {record for acts in smallest for record in acts}

    by_genre: dict[str, list[Record]] = defaultdict(list)
    for record in sorted(records, key=lambda each: hashlib.sha256(each.text.encode()).digest()):
        if record not in set_aside:
            by_genre[record.genre].append(record)
    held_out = [record for acts in by_genre.values() for record in acts[: min(per_genre, len(acts) // 5)]]
    set_aside.update(held_out)
    return Split([record for record in records if record not in set_aside], held_out, smallest)
