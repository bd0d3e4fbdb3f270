"""List labels and footnote numbers, counted from the start of the text only as far as they are asked for."""

from editor.document.lists import ListCounter
from editor.document.styles import Numbering
from editor.ui.text.block_cache import BlockChange
from editor.ui.text.rich_text import RichText


class Numbers:
    def __init__(self, text: RichText) -> None:
        self._text = text
        self._restart()

    def _restart(self) -> None:
        self._lists, self._next_note = ListCounter(), 1
        self._counted: list[tuple[Numbering | None, int]] = []
        self._numbers: list[tuple[str, int]] = []

    def _countable(self, block: int) -> tuple[Numbering | None, int]:
        content = self._text.contents[block]
        return content.paragraph.style.numbering, len(content.notes)

    def of(self, block: int) -> tuple[str, int]:
        """The block's list label, and the number of its first footnote."""
        for number in range(len(self._numbers), block + 1):
            numbering, notes = countable = self._countable(number)
            self._counted.append(countable)
            self._numbers.append((self._lists.label(numbering) if numbering else "", self._next_note))
            self._next_note += notes
        return self._numbers[block]

    def follow(self, change: BlockChange) -> bool:
        """Whether the numbers of later blocks may have changed."""
        if change.first < len(self._counted):
            if change.is_in_one_block and self._counted[change.first] == self._countable(change.first):
                return False
            self._restart()
        return True
