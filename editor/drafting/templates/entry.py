"""One template, wherever it is kept."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from editor.document.formats import read_document
from editor.document.model import Document
from editor.drafting.templates.markup import FOLDER, read_markup


@dataclass(frozen=True)
class Entry:
    path: Path
    title: str = ""
    group: str = ""
    law: str = ""  # the articles that a built-in template was checked against
    # As one of a set, a template may have fields renamed and questions settled.
    renamed: Mapping[str, str] = field(default_factory=dict)
    answers: Mapping[str, str] = field(default_factory=dict)

    def read(self) -> Document:
        """With its conditions and fields as they are written."""
        return read_markup(self.path) if self.path.parent == FOLDER else read_document(self.path)
