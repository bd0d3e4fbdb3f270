"""A document as one string, and edits of that string put back into the document with its formatting."""

import copy
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from editor.document.model import LINE_BREAK, Document, Inline, Paragraph, Picture, Run
from ml.russian.sentences import sentence_follows

_INVISIBLE = re.compile("[\xad\u200b-\u200f\u2060\ufeff\u0301]")
_PLAIN = str.maketrans(f"\xa0\u202f\u2009\u2007\u2011{LINE_BREAK}", "    -\n")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class ParagraphEdit(NamedTuple):
    paragraph: int  # an index into Document.all_paragraphs(), where the body comes first
    start: int
    end: int
    text: str


class FlatText:
    """The body, then footnotes, headers and footers, a paragraph to a line.

    `text` is for searching: soft hyphens and their kin are left out, and special spaces are plain.
    """

    def __init__(self, document: Document) -> None:
        self.document = document
        paragraphs = [each.text() for each in document.all_paragraphs()]
        self._raw = "\n".join(paragraphs)
        self._starts = list(accumulate((len(each) + 1 for each in paragraphs), initial=0))
        self._hidden = [match.start() - count for count, match in enumerate(_INVISIBLE.finditer(self._raw))]
        self.text = _INVISIBLE.sub("", self._raw).translate(_PLAIN)
        self.body_paragraphs = sum(1 for _ in document.paragraphs())
        body = self._raw[: max(0, self._starts[self.body_paragraphs] - 1)]
        self.body_end = len(_INVISIBLE.sub("", body))

    def _raw_span(self, start: int, end: int) -> tuple[int, int]:
        first = start + bisect_right(self._hidden, start)
        return first, max(first, end + bisect_left(self._hidden, end))

    def verbatim(self, start: int, end: int) -> str:
        return self._raw[slice(*self._raw_span(start, end))].replace(LINE_BREAK, "\n")

    def locate(self, edit: Edit) -> Iterator[ParagraphEdit]:
        """The edit in each paragraph that it touches. The new text goes to the first."""
        start, end = self._raw_span(edit.start, edit.end)
        index, text = bisect_right(self._starts, start) - 1, edit.text
        while True:
            begins, ends = self._starts[index], self._starts[index + 1] - 1
            yield ParagraphEdit(index, max(start, begins) - begins, min(end, ends) - begins, text)
            if end <= ends + 1:
                return
            index, text = index + 1, ""

    def edited(self, edits: Iterable[Edit]) -> Document:
        """A copy of the document. New text takes the formatting of the first letter that it replaces."""
        # Styles are immutable, and copying them would take most of the time.
        styles = [
            item.style
            for each in self.document.all_paragraphs()
            for item in (each, *each.inlines)
            if not isinstance(item, Picture)
        ]
        marks = [each.mark for each in self.document.all_paragraphs()]
        document = copy.deepcopy(self.document, {id(style): style for style in (*styles, *marks)})
        paragraphs = list(document.all_paragraphs())
        for edit in sorted(edits, reverse=True):
            for each in self.locate(edit):
                _splice(paragraphs[each.paragraph], each)
        return document

    def fitted(self, start: int, end: int, text: str) -> Edit:
        """An edit that neither doubles a full stop nor takes away the one that also ends the sentence."""
        if text.endswith(".") and self.text[end : end + 1] == "." != self.text[end + 1 : end + 2]:
            end += 1
        elif self.text[end - 1 : end] == "." != text[-1:] and sentence_follows(self.text, end):
            line = self.text[self.text.rfind("\n", 0, start) + 1 : start]
            text += "." * (len(line.split()) > 2)  # a signature or a heading is no sentence
        return Edit(start, end, text)


def drop_hidden_text(document: Document) -> Document:
    """Empties, in place, the text that no page shows: links' addresses and pictures' descriptions."""
    for paragraph in document.all_paragraphs():
        paragraph.mark = replace(paragraph.mark, link="")
        for item in paragraph.inlines:
            if isinstance(item, Picture):
                item.description = ""
            elif item.style.link:
                item.style = replace(item.style, link="")
    document.losses = set()
    return document


def _splice(paragraph: Paragraph, edit: ParagraphEdit) -> None:
    inlines: list[Inline] = []
    position, pending = 0, edit.text.replace("\n", LINE_BREAK)
    for item in paragraph.inlines:
        if isinstance(item, Run):
            start, end = edit.start - position, edit.end - position
            position += len(item.text)
            if end >= 0 and (start < len(item.text) or start == end == len(item.text)):
                item, pending = replace(item, text=item.text[: max(0, start)] + pending + item.text[end:]), ""
        if not isinstance(item, Run) or item.text:
            inlines.append(item)
    paragraph.inlines = inlines + [Run(pending, paragraph.mark)] * bool(pending)
