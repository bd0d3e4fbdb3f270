"""Russian typography while typing."""

import re

NBSP = "\u00a0"
# The first group of each pattern is replaced. The first rule that matches wins.
_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r'(?:^|[\s(\[«„/]|\s[-–—])(")\Z', "«"),
        (r'(")\Z', "»"),
        (r"\S[ \u00a0](- )\Z", "– "),
        (r"(?:^|\s)(-- )\Z", "— "),
        (r"[№§]( )\Z", NBSP),
        (r"(?i)(?<![\w.])(?<!\bт\.\s)(?:ст\.ст|п\.п|ст|ч|п|пп|абз)\.( )\Z", NBSP),
    )
]


def autoreplacement(line: str) -> tuple[int, str] | None:
    """For a paragraph up to the letter just typed: how many letters to take back, and what to put instead."""
    if line[-1:] in ('"', " "):
        for pattern, replacement in _RULES:
            if match := pattern.search(line, max(0, len(line) - 12)):
                return len(match[1]), replacement
    return None
