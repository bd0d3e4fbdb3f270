"""Which article numbers the codes have. This much is known without a library."""

import tomllib
from functools import cache
from typing import Any

from ml.statutes.statute import order_of
from resources import ROOT

_NEW_IN_A_CHAPTER = 15  # КоАП adds articles at the ends of its chapters, a few in a year


@cache
def _codes() -> dict[str, dict[str, Any]]:
    stored = tomllib.loads((ROOT / "statutes" / "articles.toml").read_text("utf-8"))
    return {code: {**each, "inserted": frozenset(each["inserted"].split())} for code, each in stored.items()}


def known_codes() -> list[str]:
    return list(_codes())


def last_article(code: str) -> str:
    last = _codes()[code]["last"]
    return f"{len(last)}.{last[-1]}" if isinstance(last, list) else str(last)


def may_exist(code: str, number: str, spare: int = _NEW_IN_A_CHAPTER) -> bool:
    """A dotted number that is not on the list may be a new article."""
    last, order = _codes()[code]["last"], order_of(number)
    if isinstance(last, list):
        return len(order) > 1 and 1 <= order[0] <= len(last) and 1 <= order[1] <= last[order[0] - 1] + spare
    return bool(1 <= order[0] <= last)


def exists(code: str, number: str) -> bool:
    is_plain = len(order_of(number)) == 1 + isinstance(_codes()[code]["last"], list)
    return may_exist(code, number, 0) if is_plain else number in _codes()[code]["inserted"]
