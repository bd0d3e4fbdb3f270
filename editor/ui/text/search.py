"""Find and replace, in the body and in footnotes, headers and footers."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from PySide6.QtGui import QTextBlock, QTextCursor

from editor.document.model import Block, Document, Footnote
from editor.ui.text.formats import OBJECT_CHARACTER
from editor.ui.text.offsets import is_narrow, qt_span, split_at
from editor.ui.text.reading import fragments
from editor.ui.text.rich_text import RichText

MARGIN_STORIES = ("header", "footer", "first_header", "first_footer")
# A clerk can neither see nor be expected to type the difference.
_ALIKE = {
    " ": "[ \u00a0]",
    "\u00a0": "[ \u00a0]",
    "е": "[её]",
    "ё": "[её]",
    "Е": "[ЕЁ]",
    "Ё": "[ЕЁ]",
    '"': '["«»“”„]',
}


def pattern_for(query: str, match_case: bool = False, whole_words: bool = False) -> re.Pattern[str]:
    body = "".join(_ALIKE.get(letter) or re.escape(letter) for letter in query)
    return re.compile(rf"(?<!\w){body}(?!\w)" if whole_words else body, 0 if match_case else re.IGNORECASE)


def spans_in(text: str, pattern: re.Pattern[str]) -> list[tuple[int, int]]:
    spans = [match.span() for match in pattern.finditer(text)]
    return spans if is_narrow(text) else [qt_span(text, *span) for span in spans]


def _blocks_with(text: RichText, pattern: re.Pattern[str]) -> list[QTextBlock]:
    contents = enumerate(text.contents.all())
    return [text.findBlockByNumber(number) for number, content in contents if pattern.search(content.text)]


def find_all(text: RichText, pattern: re.Pattern[str]) -> list[tuple[int, int]]:
    """The start and end positions of each match in the body."""
    found = []
    for block in _blocks_with(text, pattern):
        at = block.position()
        found += [(at + start, at + end) for start, end in spans_in(block.text(), pattern)]
    return found


def count_outside_body(text: RichText, pattern: re.Pattern[str]) -> int:
    notes = [note.blocks for content in text.contents.all() for note in content.notes]
    return sum(
        len(pattern.findall(Document(story).text())) for story in notes + text.furniture.margin_stories()
    )


def in_case_of(found: str, replacement: str, pattern: re.Pattern[str]) -> str:
    """When case is ignored, «Истец» and «ИСТЕЦ» keep their capitals."""
    if not pattern.flags & re.IGNORECASE or pattern.pattern != pattern.pattern.lower():
        return replacement
    if len(found) > 1 and found.isupper():
        return replacement.upper()
    return replacement[:1].upper() + replacement[1:] if found[:1].isupper() else replacement


def replace_match(text: RichText, match: QTextCursor, pattern: re.Pattern[str], replacement: str) -> None:
    text.replace(match, in_case_of(match.selectedText(), replacement, pattern))


class _Stretch(NamedTuple):
    start: int
    end: int
    pieces: list[str]  # a match, the text up to the next, that match, and so on


def _stretches(text: RichText, block: QTextBlock, pattern: re.Pattern[str]) -> Iterator[_Stretch]:
    """Joins matches that have neither a change of style nor the caret among them: an edit costs more than a match."""
    letters, at = block.text(), block.position()
    walls = [position - at for position, *_ in fragments(block, 0, text.characterCount())]
    ends = (text.caret.anchor(), text.caret.position())
    walls += [end - at + step for end in ends if block.contains(end) for step in (0, 1)]
    offsets = sorted(len(split_at(letters, wall)[0]) for wall in walls)

    def group_of(span: tuple[int, int]) -> tuple[int, int]:
        return bisect_right(offsets, span[0]), bisect_left(offsets, span[1])

    for _, spans in groupby(map(re.Match.span, pattern.finditer(letters)), group_of):
        cuts = list(chain.from_iterable(spans))
        start, end = qt_span(letters, cuts[0], cuts[-1])
        yield _Stretch(at + start, at + end, [letters[a:b] for a, b in pairwise(cuts)])


def replace_everywhere(text: RichText, pattern: re.Pattern[str], replacement: str) -> int:
    """One undo step. Returns the number of replacements."""

    def in_story(blocks: list[Block]) -> list[Block]:
        if not pattern.search(Document(blocks).text()):
            return blocks
        story = RichText(Document(blocks))
        replace_everywhere(story, pattern, replacement)
        return story.snapshot().blocks

    new_text = cache(lambda found: in_case_of(found, replacement, pattern))
    stretches = [each for block in _blocks_with(text, pattern) for each in _stretches(text, block, pattern)]
    outside = count_outside_body(text, pattern)
    with text.one_step():
        if outside:
            for position, note in footnote_marks(text):
                if (blocks := in_story(note.blocks)) is not note.blocks:
                    text.set_object(position, replace(note, blocks=blocks))
            stories = {name: in_story(getattr(text.furniture, name)) for name in MARGIN_STORIES}
            text.set_furniture(replace(text.furniture, **stories))  # type: ignore[arg-type]
        for start, end, pieces in reversed(stretches):
            pieces[::2] = map(new_text, pieces[::2])
            text.replace(text.between(start, end), "".join(pieces))
    return sum(len(each.pieces) // 2 + 1 for each in stretches) + outside


def footnote_marks(text: RichText) -> list[tuple[int, Footnote]]:
    blocks = [text.findBlockByNumber(at) for at, content in enumerate(text.contents.all()) if content.notes]
    return [
        (position + step, note)
        for block in blocks
        for position, letters, qt_format in fragments(block, 0, text.characterCount())
        if isinstance(note := text.formats.inline_object(qt_format), Footnote)
        for step in range(letters.count(OBJECT_CHARACTER))
    ]
