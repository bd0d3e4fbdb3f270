"""List labels and the order of notes, counted from the start of a story only as far as they are asked for."""

from copy import deepcopy
from typing import NamedTuple

from editor.document.lists import ListCounter
from editor.document.model import Footnote, is_deleted
from editor.document.styles import Numbering
from editor.ui.pages.views import View, hides, look_in
from editor.ui.text.block_cache import BlockChange
from editor.ui.text.rich_text import RichText


class Counted(NamedTuple):
    label: str
    footnotes: int  # before this block
    endnotes: int


class _Countable(NamedTuple):
    numbering: Numbering | None
    is_struck: bool  # it shows the label that it had, and takes no number from the others
    notes: tuple[tuple[int, str], ...]  # the key and the kind of each


class Numbers:
    def __init__(self, text: RichText, view: View) -> None:
        self._text, self._view = text, view
        self._lists = ListCounter()
        self._countables: list[_Countable] = []
        self._counted: list[Counted] = []
        self._items: list[tuple[int, Numbering]] = []  # of lists, with their blocks
        self._endnotes: list[tuple[int, Footnote]] = []
        self._footnotes = 0

    def notes_in(self, block: int) -> list[Footnote]:
        """Those that take a number."""
        notes = self._text.contents[block].notes
        return [note for note in notes if not hides(self._view, note.within)] if notes else notes

    def _countable(self, block: int) -> _Countable:
        paragraph = self._text.paragraph_at(block)
        ends = paragraph.revisions
        is_struck = bool(ends) and (hides(self._view, ends) or (self._view == "markup" and is_deleted(ends)))
        notes = tuple((note.key, note.kind * note.is_numbered) for note in self.notes_in(block))
        return _Countable(look_in(self._view, paragraph.style).numbering, is_struck, notes)

    def of(self, block: int) -> Counted:
        for number in range(len(self._counted), block + 1):
            numbering, is_struck, notes = countable = self._countable(number)
            label = (
                (deepcopy(self._lists) if is_struck else self._lists).label(numbering) if numbering else ""
            )
            if numbering and not is_struck:
                self._items.append((number, numbering))
            self._countables.append(countable)
            self._counted.append(
                Counted(
                    label,
                    self._footnotes,
                    sum(note.is_numbered for _, note in self._endnotes) if self._endnotes else 0,
                )
            )
            if notes:
                self._footnotes += sum(kind == "footnote" for _, kind in notes)
                self._endnotes += [(number, note) for note in self.notes_in(number) if note.kind == "endnote"]
        return self._counted[block]

    def endnotes(self) -> list[tuple[int, Footnote]]:
        """Each with its block."""
        self.of(self._text.blockCount() - 1)
        return self._endnotes

    def follow(self, change: BlockChange) -> bool:
        """Whether the numbers of later blocks may have changed."""
        first = change.first
        if first >= len(self._counted):
            return True
        if change.is_in_one_block and self._countables[first] == self._countable(first):
            return False
        self._footnotes, self._lists = self._counted[first].footnotes, ListCounter()
        del self._counted[first:], self._countables[first:]
        self._items = [each for each in self._items if each[0] < first]
        self._endnotes = [each for each in self._endnotes if each[0] < first]
        for _, numbering in self._items:
            self._lists.count(numbering)
        return True
