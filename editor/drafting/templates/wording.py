"""The templates' own words as plain text, from which suggestions are made before a court has any past acts."""

import re
from contextlib import suppress
from pathlib import Path

from editor.case.card.model import CASE_ROLES, name_id
from editor.drafting.templates.autotext import all_autotexts
from editor.drafting.templates.fields import FIELD, Field, parse_field
from editor.drafting.templates.library import built_in_templates, users_templates
from editor.drafting.templates.tags import parse_tag
from ml.refusal import Refusal
from resources import ROOT

# The completer lies below the editor and cannot read templates, so it finds their wording in this file.
SHIPPED = ROOT / "wording" / "templates.txt"


def _stand_in(field: Field) -> str:
    """A mask, as in a published act: it is never offered, but a match runs on across it."""
    if field.words:
        return field.words[0] if field.name else "\n"
    if "дата" in name_id(f"{field.name} {field.detail}") or field.notation == "figures":
        return "ДД.ММ.ГГГГ"
    if "адрес" in name_id(f"{field.name} {field.detail}").split():
        return "<адрес>"
    if field.detail or field.notation:
        return "<данные изъяты>"
    role = name_id(field.numbered[0])
    return f"ФИО{CASE_ROLES.index(role) + 1}" if role in CASE_ROLES else "\n"


def _plain(text: str) -> str:
    """A condition's first branch runs on from the words before it. Any other tag breaks the line."""

    def replaced(match: re.Match[str]) -> str:
        if tag := parse_tag(match[1]):
            return "" if tag.kind in ("if", "each", "question") else "\n"
        return _stand_in(parse_field(match[1]))

    lines = (line.strip() for line in FIELD.sub(replaced, text).splitlines())
    return "\n".join(line for line in lines if any(map(str.isalpha, line)))


def built_in_wording() -> str:
    """What `SHIPPED` holds, a blank line between the templates."""
    return "\n\n".join(_plain(each.read().text()) for each in built_in_templates()) + "\n"


def wording(home: Path) -> list[str]:
    """Of the clerk's and the court's templates and autotext. A file that cannot be read is left out."""
    texts = []
    with suppress(Refusal, OSError):
        for entry in users_templates(home):
            with suppress(Refusal):
                texts.append(_plain(entry.read().text()))
    with suppress(Refusal):
        texts += [_plain(each.text) for each in all_autotexts(home)]
    return texts


if __name__ == "__main__":
    SHIPPED.write_text(built_in_wording(), "utf-8", newline="\n")
