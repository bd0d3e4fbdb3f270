"""Joining a PDF's lines into paragraphs by their geometry."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from statistics import median

from editor.document.formats.building import Properties, Story, length, paragraph_style
from editor.document.formats.pdf.lines import Line
from editor.document.styles import CharStyle, TabStop

_SLACK = 4.0  # points by which edges may differ and still be one edge
_LINE_HEIGHT = 1.15
_FEWEST_FULL_LINES = 4
_STOPS = (".", ":", ";")
_ITEM = re.compile(r"\d{1,2}[.)]|[а-я]\)|[-–—•]")
_BROKEN_WORD = re.compile(r"[а-яё]+(?=-$)", re.IGNORECASE)
_REST_OF_WORD = re.compile(r"[а-яё]+")


class Layout:
    def __init__(self, pages: list[list[Line]]) -> None:
        self._lines = lines = [line for page in pages for line in page]
        _even_out_margins(pages)
        self.left, self.right = _edges(lines)
        steps = [
            (below.baseline - above.baseline) / below.size
            for above, below in pairwise(lines)
            if self._is_full(above) and below.baseline > above.baseline
        ]
        self._leading = median(steps) if steps else _LINE_HEIGHT
        self._is_justified = sum(map(self._is_full, lines)) > len(lines) / 4
        self._words = {word.text.strip('.,;:()«»"').lower() for line in lines for word in line.words}
        halves = [found for pair in pairwise(lines) if (found := _halves(*pair))]
        self._is_hyphenated = sum(start + end in self._words for start, end in halves) > len(halves) / 5

    def write(self, story: Story) -> None:
        paragraphs = [[self._lines[0]]]
        for line in self._lines[1:]:
            if self._runs_on(paragraphs[-1], line):
                paragraphs[-1].append(line)
            else:
                paragraphs.append([line])
        above = None
        for lines in paragraphs:
            for line, following in zip(lines, [*lines[1:], None], strict=True):
                self._write_line(line, following, story)
            properties = self._shape(lines) | {"space_before": self._gap(above, lines[0])}
            story.end_paragraph(paragraph_style(properties), lines[-1].words[-1].runs[0].style)
            above = lines[-1]

    def _is_full(self, line: Line) -> bool:
        return line.right > self.right - _SLACK

    def _is_centred(self, line: Line) -> bool:
        before, after = line.left - self.left, self.right - line.right
        return min(before, after) > 2 * _SLACK and abs(before - after) < max(
            3 * _SLACK, 0.4 * min(before, after)
        )

    def _gap(self, above: Line | None, line: Line) -> float:
        if above is None or above.page != line.page:
            return 0.0
        extra = line.baseline - above.baseline - self._leading * max(line.size, above.size)
        return float(min(round(extra), 3 * line.size)) if extra > 0.25 * line.size else 0.0

    def _is_spaced_apart(self, paragraph: list[Line], line: Line) -> bool:
        """Line spacing varies between paragraphs, so a paragraph is measured against itself."""
        last = paragraph[-1]
        step = line.baseline - last.baseline
        if len(paragraph) > 1 and paragraph[-2].page == line.page:
            return step > last.baseline - paragraph[-2].baseline + 0.25 * line.size
        is_unfinished = self._is_full(last) and not last.words[-1].text.endswith(_STOPS)
        return bool(self._gap(last, line)) and not (is_unfinished and step < 2.5 * line.size)

    def _runs_on(self, paragraph: list[Line], line: Line) -> bool:
        last, first_word = paragraph[-1], line.words[0]
        had_room = last.right + first_word.right - first_word.left + last.size / 2 < self.right
        if had_room or self._is_spaced_apart(paragraph, line) or abs(last.size - line.size) > 1.5:
            return False
        if last.page == line.page and line.baseline <= last.baseline:
            return False
        if _ITEM.fullmatch(first_word.text) and last.words[-1].text.endswith((";", ":")):
            return False
        if len(paragraph) > 1:
            return abs(line.left - last.left) < _SLACK
        if len(last.columns()) > 1 and len(last.columns()[-1]) < 5:
            return False
        if abs(line.left - self.left) < _SLACK:
            return True
        if self._is_centred(line):
            return False
        if line.left > last.left + _SLACK and not _ITEM.fullmatch(last.words[0].text):
            return first_word.text[0].islower()  # else it is a new paragraph's indent
        # Both are indented: only an unfinished sentence ties them.
        return not last.words[-1].text.endswith(_STOPS)

    def _write_line(self, line: Line, following: Line | None, story: Story) -> None:
        columns = [line.words] if following else line.columns()
        for column in columns:
            for word in column:
                runs = word.runs
                if word is not line.words[0]:
                    story.text("\t" if word is column[0] else " ", _unraised(runs[0].style))
                for run in runs:
                    is_last = run is line.words[-1].runs[-1]
                    drops_hyphen = is_last and following and self._is_word_broken(line, following)
                    story.text(run.text[:-1] if drops_hyphen else run.text, run.style)
        if following and not re.search(r"\w-$", line.words[-1].text):
            story.text(" ", _unraised(line.words[-1].runs[-1].style))

    def _is_word_broken(self, line: Line, following: Line) -> bool:
        """The rest of the document tells «взыс-кать» from «какой-либо»."""
        halves = _halves(line, following)
        if not halves or "-".join(halves) in self._words:
            return False
        return "".join(halves) in self._words or (self._is_hyphenated and halves[1] not in ("либо", "нибудь"))

    def _shape(self, lines: list[Line]) -> Properties:
        first, columns = lines[0], lines[-1].columns()
        indent = self._indent(first)
        shape: Properties = {"line_spacing": max(1.0, round(self._leading / _LINE_HEIGHT, 1))}
        if len(lines) == 1 and len(columns) > 1:
            stops = [TabStop(length(column[0].left - self.left)) for column in columns[1:]]
            if first.right > self.right - 5 * _SLACK:
                stops[-1] = TabStop(length(self.right - self.left), "right")
            return shape | {"first_line": indent, "tabs": tuple(stops)}
        if all(map(self._is_centred, lines)):
            return shape | {"alignment": "center"}
        if (
            indent > (self.right - self.left) / 3
            and first.right > self.right - 3 * _SLACK
            and len(lines) == 1
        ):
            return shape | {"alignment": "right"}
        left = self._indent(lines[1]) if len(lines) > 1 else 0.0
        alignment = "justify" if self._is_justified else "left"
        return shape | {"alignment": alignment, "left": left, "first_line": length(indent - left)}

    def _indent(self, line: Line) -> float:
        indent = line.left - self.left
        return length(round(indent)) if indent > _SLACK else 0.0


def _edges(lines: list[Line]) -> tuple[float, float]:
    """The text's left and right edges, whatever stamps and long words stick out of them."""
    starts = Counter(round(line.left) for line in lines)
    left = min((edge for edge, count in starts.items() if count > len(lines) / 12), default=min(starts))
    return float(left), sorted(line.right for line in lines)[int(len(lines) * 0.9)]


def _even_out_margins(pages: list[list[Line]]) -> None:
    """A letterhead page often has margins of its own: its words are moved into those of the fullest page."""
    measured = []
    for page in filter(None, pages):
        left, right = _edges(page)
        full = sum(abs(line.left - left) + abs(line.right - right) < _SLACK for line in page)
        if full >= _FEWEST_FULL_LINES and right - left > _SLACK:
            measured.append((full, left, right, page))
    _, usual_left, usual_right, _ = max(measured, key=lambda each: each[0], default=(0, 0.0, 0.0, []))
    for _, left, right, page in measured:
        scale = (usual_right - usual_left) / (right - left)
        for word in (word for line in page for word in line.words):
            word.left, word.right = (usual_left + (edge - left) * scale for edge in (word.left, word.right))


def _halves(line: Line, following: Line) -> tuple[str, str] | None:
    start, end = _BROKEN_WORD.search(line.words[-1].text), _REST_OF_WORD.match(following.words[0].text)
    return (start[0].lower(), end[0]) if start and end else None


def _unraised(style: CharStyle) -> CharStyle:
    return style if style.script == "normal" else replace(style, script="normal")
