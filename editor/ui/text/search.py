"""Find and replace, in the body and in footnotes, headers and footers."""

import re
from dataclasses import replace

from PySide6.QtGui import QTextCursor

from editor.document.model import Block, Document, Footnote
from editor.ui.text.formats import OBJECT_CHARACTER
from editor.ui.text.offsets import qt_span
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
    return [qt_span(text, *match.span()) for match in pattern.finditer(text)]


def find_all(text: RichText, pattern: re.Pattern[str]) -> list[tuple[int, int]]:
    """The start and end positions of each match in the body."""
    found = []
    for number, content in enumerate(text.contents.all()):
        if pattern.search(content.text):
            block = text.findBlockByNumber(number)
            found += [
                (block.position() + a, block.position() + b) for a, b in spans_in(block.text(), pattern)
            ]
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


def replace_everywhere(text: RichText, pattern: re.Pattern[str], replacement: str) -> int:
    """One undo step. Returns the number of replacements."""

    def in_story(blocks: list[Block]) -> list[Block]:
        if not pattern.search(Document(blocks).text()):
            return blocks
        story = RichText(Document(blocks))
        replace_everywhere(story, pattern, replacement)
        return story.snapshot().blocks

    matches, outside = find_all(text, pattern), count_outside_body(text, pattern)
    with text.one_step():
        if outside:
            for position, note in footnote_marks(text):
                if (blocks := in_story(note.blocks)) is not note.blocks:
                    text.set_object(position, replace(note, blocks=blocks))
            stories = {name: in_story(getattr(text.furniture, name)) for name in MARGIN_STORIES}
            text.set_furniture(replace(text.furniture, **stories))  # type: ignore[arg-type]
        for start, end in reversed(matches):
            replace_match(text, text.between(start, end), pattern, replacement)
    return len(matches) + outside


def footnote_marks(text: RichText) -> list[tuple[int, Footnote]]:
    blocks = [text.findBlockByNumber(at) for at, content in enumerate(text.contents.all()) if content.notes]
    return [
        (position + step, note)
        for block in blocks
        for position, letters, qt_format in fragments(block, 0, text.characterCount())
        if isinstance(note := text.formats.inline_object(qt_format), Footnote)
        for step in range(letters.count(OBJECT_CHARACTER))
    ]
