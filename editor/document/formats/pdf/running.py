"""Taking page numbers and repeated headers out of a PDF's text, where they would cut sentences in two."""

import re
from collections import defaultdict

from editor.document.formats.pdf.lines import Line
from editor.document.model import Document, Inline, PageField, Paragraph, Run
from editor.document.styles import Alignment, ParagraphStyle

_EDGE = 0.1  # of the page's height
_NUMBER = "\0"
_PAGE_LABEL = re.compile(rf"[-–— ]*(?:(?:стр\.?|страница|лист) )?{_NUMBER}(?: из \d+)?[-–— ]*", re.IGNORECASE)


def move_running_lines(pages: list[list[Line]], document: Document) -> None:
    height = document.page.height
    groups: dict[tuple[str, str], list[Line]] = defaultdict(list)
    for line in (line for page in pages for line in page):
        if not _EDGE * height < line.baseline < (1 - _EDGE) * height:
            groups["header" if line.baseline < height / 2 else "footer", _pattern(line)].append(line)
    for (place, pattern), lines in groups.items():
        is_numbered = any(_PAGE_LABEL.fullmatch(column) for column in pattern.split("\t"))
        numbers = {line.page for line in lines}
        if len(numbers) >= max(1 if is_numbered else 3, len(pages) / 2):
            for line in lines:
                pages[line.page - 1].remove(line)
            getattr(document, place).append(_paragraph(pattern, lines[0], document.page.width))
            if 1 in numbers:
                getattr(document, f"first_{place}").append(_paragraph(pattern, lines[0], document.page.width))
            else:
                document.different_first_page = True
    if not document.different_first_page:
        document.first_header, document.first_footer = [], []


def _pattern(line: Line) -> str:
    text = "\t".join(" ".join(word.text for word in column) for column in line.columns())
    return re.sub(rf"(?<![^\s–—-]){line.page}(?![^\s–—-])", _NUMBER, text, count=1)


def _paragraph(pattern: str, line: Line, page_width: float) -> Paragraph:
    style = line.words[0].runs[0].style
    before, number, after = pattern.partition(_NUMBER)
    inlines: list[Inline] = [Run(before, style)] if before else []
    inlines += [PageField("page", style)] if number else []
    inlines += [Run(after, style)] if after else []
    middle = (line.left + line.right) / 2 / page_width
    alignment: Alignment = "left" if middle < 0.4 else "center" if middle < 0.65 else "right"
    return Paragraph(inlines, ParagraphStyle(alignment), style)
