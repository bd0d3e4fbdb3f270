"""The templates' own words as plain text, from which suggestions are made before a court has any past acts."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from editor.drafting.templates.autotext import all_autotexts
from editor.drafting.templates.fields import FIELD, parse_field
from editor.drafting.templates.library import built_in_templates, users_templates
from editor.drafting.templates.tags import parse_tag
from ml.refusal import Refusal


def _plain(text: str) -> str:
    """A condition's first branch runs on from the words before it. Any other bracket breaks the line."""

    def replaced(match: re.Match[str]) -> str:
        if tag := parse_tag(match[1]):
            return "" if tag.kind in ("if", "each", "question") else "\n"
        field = parse_field(match[1])
        return field.words[0] if field.name and field.words else "\n"

    lines = (line.strip() for line in FIELD.sub(replaced, text).splitlines())
    return "\n".join(line for line in lines if any(map(str.isalpha, line)))


@cache
def _built_in() -> list[str]:
    return [_plain(each.read().text()) for each in built_in_templates()]


def wording(home: Path) -> list[str]:
    """A text for each template and autotext. A file that cannot be read is left out: the gallery says why."""
    texts = list(_built_in())
    with suppress(Refusal, OSError):
        for entry in users_templates(home):
            with suppress(Refusal):
                texts.append(_plain(entry.read().text()))
    with suppress(Refusal):
        texts += [_plain(each.text) for each in all_autotexts(home)]
    return texts
