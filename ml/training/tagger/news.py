"""NEREL's labels of news, in the tagger's kinds."""

import json
import lzma
import re
from collections.abc import Iterator
from pathlib import Path

from ml.facts.fact import Kind
from ml.training.tagger.example import Example

_SAME: dict[str, Kind] = {
    "PERSON": "person",
    "DISEASE": "health",
    **dict.fromkeys(("CITY", "STATE_OR_PROVINCE", "DISTRICT", "COUNTRY", "LOCATION"), "place"),
}
# NEREL marks these wherever they stand, while the tagger marks them only where they describe a person.
_WIDER: dict[str, tuple[Kind, ...]] = {
    "PROFESSION": ("trade",),
    "NATIONALITY": ("origin",),
    "RELIGION": ("faith",),
    "CRIME": ("conviction",),
    "PENALTY": ("conviction", "conclusion"),
    "ORGANIZATION": ("organisation", "trade", "school"),
    "FACILITY": ("address", "place", "organisation"),
    "PRODUCT": ("belonging", "organisation"),
    "FAMILY": ("person",),
    "CITY": ("origin", "address"),
}
_QUOTED_NAME = re.compile(r"(?<=«)[^«»]+|\b[A-Z][\w ]+")


def read_news(path: Path) -> Iterator[Example]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        for record in map(json.loads, file):
            example = Example(record["text"])
            for start, end, kind in record["spans"]:
                if kind in _SAME and not example.text.startswith(("Росси", "росси", "РФ"), start):
                    example.spans.append((start, end, _SAME[kind]))
                if kind == "ORGANIZATION":
                    names = _QUOTED_NAME.finditer(example.text, start, end)
                    example.spans += [(*name.span(), "organisation") for name in names]
                example.doubt(start, end, _WIDER.get(kind, ()))
            yield example
