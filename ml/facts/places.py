"""Finds the named parts of addresses. House and flat numbers are found as numbers."""

import re

from ml.facts.fact import Fact
from ml.russian.people import name_key

NAME = r"[А-ЯЁ][а-яё]+(?:-[А-ЯЁа-яё][а-яё]+)*"
STREET = (
    r"(?:ул|пр|пр-т|просп|пер|пл|наб|ш|б-р|мкр)\.|улиц[аеыу]|проспект[ауе]?|переул[а-я]{2,3}|бульвар[ауе]?"
)
SETTLEMENT = (
    r"(?:г|гор|с|пос|п|д|дер|х|ст|пгт)\.|город[ае]?|сел[оае]|пос[её]л[а-я]{2,3}|деревн[яие]|станиц[аые]"
)
_ADDRESS = re.compile(
    rf"(?<![а-яёА-ЯЁ])(?:(?:{STREET})\s*(?:им\.\s*|[А-ЯЁ]\.\s*)?(?P<street>{NAME}(?: {NAME})?)"
    rf"|(?<![\d.])(?<!\d )(?:{SETTLEMENT})\s*(?P<settlement>{NAME})"
    rf"|(?P<street_first>{NAME})\s(?:ул\.|улиц[аеы]|проспект[ауе]?|переул[а-я]{{2,3}}|шоссе|бульвар|проезд)"
    r"(?!\s*[А-ЯЁ]))"
)


def find_addresses(text: str) -> list[Fact]:
    """Names of streets and settlements. A street's key starts with «ул. »."""
    facts = []
    for match in _ADDRESS.finditer(text):
        group = match.lastgroup or 0
        key = " ".join(map(name_key, match[group].split()))
        facts.append(Fact("address", *match.span(group), key if group == "settlement" else f"ул. {key}"))
    return facts
