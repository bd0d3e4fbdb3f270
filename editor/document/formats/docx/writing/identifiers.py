"""Ids that must be unique, after text has been cut, copied and repeated."""

import re
from collections import Counter
from functools import cached_property
from itertools import count

from editor.document.formats.docx.opened import OpenedFile
from editor.document.model import Mark

# Each starts with a fixed word, which keeps the search fast. An empty id asks for a new one.
_IDS = [
    re.compile(rf'({before})([0-9A-Fa-f-]*)"')
    for before in (
        r'<w:(?:ins|del|moveFrom|moveTo|\w{3,9}Change|cellIns|cellDel|cellMerge) (?:[^>]*? )?w:id="',
        r'w14:paraId="',
        r'<wp:docPr (?:[^>]*? )?id="',
        r'<w:id w:val="',
    )
]
_ANY_ID = re.compile(r'[iI]d(?: w:val)?="([0-9]{1,9})"')
_FIRST_PARAGRAPH_ID = 10_000_000  # eight digits, which also read as the hexadecimal that `paraId` wants


class Identifiers:
    def __init__(self, file: OpenedFile) -> None:
        self._file = file
        self._seen: Counter[tuple[int, str]] = Counter()
        self._ranges: dict[tuple[str, str], str] = {}
        self._numbers, self._paragraph_numbers = count(1), count(_FIRST_PARAGRAPH_ID)

    @cached_property
    def _texts(self) -> list[str]:
        return [self._file.package.read(name).decode(errors="replace") for name in self._file.markups]

    @cached_property
    def _taken(self) -> set[str]:
        return {found for text in self._texts for found in _ANY_ID.findall(text)}

    @cached_property
    def _in_file(self) -> Counter[tuple[int, str]]:
        return Counter(
            (kind, each[1])
            for text in self._texts
            for kind, ids in enumerate(_IDS)
            for each in ids.findall(text)
        )

    def new(self, for_paragraph: bool = False) -> str:
        numbers = map(str, self._paragraph_numbers if for_paragraph else self._numbers)
        return next(number for number in numbers if number not in self._taken)

    def of_range(self, mark: Mark) -> str:
        """The id that the two ends of a new range share."""
        if (mark.kind, mark.name) not in self._ranges:
            self._ranges[mark.kind, mark.name] = self.new()
        return self._ranges[mark.kind, mark.name]

    def made_unique(self, xml: str) -> str:
        """An id may come as often as it came in the file, and no more."""
        for kind, ids in enumerate(_IDS):

            def unique(match: re.Match[str], kind: int = kind) -> str:
                self._seen[key := (kind, match[2])] += 1
                if match[2] and (self._seen[key] == 1 or self._seen[key] <= self._in_file[key]):
                    return match[0]
                return f'{match[1]}{self.new(match[1].startswith("w14"))}"'

            xml = ids.sub(unique, xml)
        return xml
