"""The templates that ship, the clerk's own, and those in a court's shared folder."""

import os
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from editor.case.act import Act
from editor.case.card.case import CaseFile
from editor.case.card.model import Card
from editor.document.formats import READABLE_SUFFIXES, read_document
from editor.document.model import Document
from editor.drafting.rewriting.update import apply_card
from editor.law.terms import term_fields
from ml.refusal import Refusal
from ml.storage.atomic import write_atomically
from ml.storage.reading import read_bytes
from resources import ROOT

OWN_GROUP, SHARED_GROUP = "Мои шаблоны", "Шаблоны суда"
_SHARED_NOTE = "shared-templates.txt"


class Template(NamedTuple):
    path: Path
    title: str
    group: str


def own_folder(home: Path) -> Path:
    return home / "templates"


def shared_folder(home: Path) -> Path | None:
    note = home / _SHARED_NOTE
    return Path(os.fsdecode(read_bytes(note))) if note.exists() else None


def choose_shared_folder(home: Path, folder: Path) -> None:
    home.mkdir(parents=True, exist_ok=True)
    write_atomically(home / _SHARED_NOTE, os.fsencode(folder))


def built_in_templates() -> list[Template]:
    catalogue = tomllib.loads((ROOT / "templates" / "catalogue.toml").read_text(encoding="utf-8"))
    return [
        Template(ROOT / "templates" / f"{name}.docx", title, group)
        for group, titles in catalogue.items()
        for name, title in titles.items()
    ]


def _in_folder(folder: Path, group: str) -> Iterator[Template]:
    for path in sorted(folder.rglob("*")):
        # Word keeps a «~$» file beside each document that is open.
        if (
            path.suffix.lower() in READABLE_SUFFIXES
            and not path.name.startswith(("~$", "."))
            and path.is_file()
        ):
            yield Template(path, path.stem, " / ".join((group, *path.parent.relative_to(folder).parts)))


def all_templates(home: Path) -> list[Template]:
    shared = shared_folder(home)
    return [
        *_in_folder(own_folder(home), OWN_GROUP),
        *(_in_folder(shared, SHARED_GROUP) if shared else ()),
        *built_in_templates(),
    ]


def find_template(name: str, home: Path) -> Path:
    """A path, or the name of a built-in template or of one in the clerk's or the court's folder."""
    if Path(name).is_file():
        return Path(name)
    found = [
        each.path
        for each in all_templates(home)
        if name.casefold() in (each.path.stem.casefold(), each.title.casefold())
    ]
    if not found:
        names = ", ".join(each.path.stem for each in built_in_templates())
        raise Refusal(
            "Нет ни файла, ни шаблона «{name}». Встроенные шаблоны: {names}.", name=name, names=names
        )
    return found[0]


def new_from_template(path: Path, card: Card, home: Path) -> tuple[Document, CaseFile]:
    """Fields that the card cannot fill stay in the text."""
    act = Act(read_document(path))
    edits, case = apply_card(act, CaseFile(card), card, term_fields(home))
    return act.edited(edits), case
