"""Replacing every match of a pattern in every story."""

import re
from collections.abc import Callable, Iterator

from editor.document.changes.change import Place, Span
from editor.document.changes.draft import Draft, TextEdit
from editor.document.changes.paragraphs import FinalOffsets
from editor.document.model import Document, paragraphs_in


def matches(document: Document, pattern: re.Pattern[str]) -> Iterator[tuple[Span, str]]:
    """Where the final text matches, and the words there. A match lies within one paragraph."""
    for name, blocks in document.stories():
        for number, paragraph in enumerate(paragraphs_in(blocks)):
            if found := [match for match in pattern.finditer(paragraph.text()) if match[0]]:
                offsets = FinalOffsets(paragraph)
                for match in found:
                    start, end = offsets.span(*match.span())
                    yield Span(name, Place(number, start), Place(number, end)), match[0]


def replace_everywhere(draft: Draft, pattern: re.Pattern[str], replacement: Callable[[str], str]) -> int:
    """One undo step. Returns the number of matches."""
    found = list(matches(draft.document, pattern))
    draft.edit_text(TextEdit(span, new) for span, old in found if (new := replacement(old)) != old)
    return len(found)
