"""The guide's pages and their sections, read from the Markdown files."""

import re
from typing import NamedTuple

from ml.russian.morphology import fold
from resources import ROOT

FOLDER = ROOT / "guide"
_FIRST_PAGE, _LAST_PAGE = "start.md", "trouble.md"
_LINKED_PAGE = re.compile(r"\]\(([\w-]+\.md)\)")
_SECTION = re.compile(r"^(##?) (.+)\n((?:(?!##? ).*\n)*)", re.MULTILINE)
_ADDRESS = re.compile(r"\]\([^()]*\)")
_ENDING = re.compile(r"(?<=[а-я]{3})(?:[аеиоуыэюяйь]{1,2}[вмх]?и?|[аиея]ть)$")


class Section(NamedTuple):
    page: str
    title: str
    is_first: bool  # its title is the page's
    text: str

    def mentions(self, stems: list[str]) -> bool:
        words = fold(f"{self.title} {self.text}")
        return all(stem in words for stem in stems)


def stems_of(query: str) -> list[str]:
    """The words of a query less their endings, so that «шаблоны» finds «шаблону»."""
    return [_ENDING.sub("", word) for word in fold(query).split()]


def pages() -> list[str]:
    """Every page of the folder, in the order in which the first page links to them."""
    linked = _LINKED_PAGE.findall((FOLDER / _FIRST_PAGE).read_text(encoding="utf-8"))
    found = dict.fromkeys([_FIRST_PAGE, *linked, *sorted(path.name for path in FOLDER.glob("*.md"))])
    return sorted(found, key=_LAST_PAGE.__eq__)


def read_sections() -> list[Section]:
    return [
        Section(page, title, marks == "#", _ADDRESS.sub("", text))
        for page in pages()
        for marks, title, text in _SECTION.findall((FOLDER / page).read_text(encoding="utf-8"))
    ]
