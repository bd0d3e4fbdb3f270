"""Reading scanned pages with Tesseract's Russian model."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import groupby, pairwise
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import pypdfium2

from editor.case.claim.labels import TITLE
from editor.case.papers.lines import plain_text, starts_anew
from editor.case.papers.paper import Paper
from editor.document import limits
from editor.document.formats.pdf.reader import PDFIUM, check_unpacked_size
from editor.document.model import Document, Paragraph, Run
from ml.refusal import Refusal

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp")
MOST_PAGES = 200

# Tesseract takes anything that is not a picture for a list of files to open, so only these reach it.
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|BM....\0\0\0\0", re.DOTALL)
_PIECE = re.compile(r"\w{2,}(?:[.,/-]\w+)*|\d")
_LONG_SIDE = 3500  # pixels: A4 at 300 dots an inch
_MOST_CHARACTERS_IN_A_STAMP = 400
_LONGEST_PAGE_S = 180
_BY_ROWS, _WITH_TURNING = "4", "1"  # Tesseract's ways of laying out a page
_COLUMN_GAP = 0.06  # of the text's width: a wider space parts two cells
_UPRIGHT = 55  # a lower mean confidence is the sign of a page that lies on its side
# Confidences under which a word is marked. A figure cannot be told from its neighbours, so it needs more.
_SURE_FIGURE, _SURE_WORD = 90, 70


class _Word(NamedTuple):
    line: tuple[str, ...]
    text: str
    confidence: float
    left: int = 0
    right: int = 0

    @property
    def is_unsure(self) -> bool:
        return self.confidence < (_SURE_FIGURE if re.search(r"\d", self.text) else _SURE_WORD)


@contextmanager
def _opened(data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    with PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(data)) as pdf:
                yield pdf
        except pypdfium2.PdfiumError as error:
            raise limits.damaged() from error


def _own_text(page: pypdfium2.PdfPage) -> str | None:
    """None for a picture of a page, with at most a stamp for text."""
    text = page.get_textpage().get_text_range()
    is_picture = any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    return None if is_picture and len(text) < _MOST_CHARACTERS_IN_A_STAMP else text


def is_scan(data: bytes) -> bool:
    """A picture, or a PDF in which some page is one. A PDF that does not open is left to its own reader."""
    if b"%PDF-" not in data[:1024]:
        return _PICTURE.match(data) is not None
    try:
        check_unpacked_size(data)
        with _opened(data) as pdf:
            return any(_own_text(pdf[index]) is None for index in range(min(len(pdf), limits.PDF_PAGES)))
    except Refusal:
        return False


def _command() -> list[str]:
    """The installers put it beside Python."""
    bundled = Path(sys.prefix) / "tesseract"
    if program := shutil.which("tesseract", path=bundled / "bin"):
        return [program, "--tessdata-dir", str(bundled / "tessdata")]
    if program := shutil.which("tesseract"):
        return [program]
    raise _not_installed()


def _not_installed() -> Refusal:
    return Refusal(
        "Это скан, а для сканов нужна программа Tesseract с русским языком. В Linux её ставит команда "
        "«sudo apt install tesseract-ocr-rus», в Windows она входит в установщик Писаря."
    )


def _run(picture: bytes, layout: str) -> list[_Word]:
    try:
        result = subprocess.run(
            [*_command(), "-", "-", "-l", "rus", "--psm", layout, "-c", "tessedit_create_tsv=1"],
            input=picture,
            capture_output=True,
            timeout=_LONGEST_PAGE_S,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},  # its threads cost more than they give
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise Refusal("Страница распознаётся слишком долго: отсканируйте её заново.") from error
    if result.returncode:
        raise _not_installed() if b"loading language" in result.stderr else limits.damaged()
    rows = (row.split("\t") for row in result.stdout.decode(errors="replace").splitlines()[1:])
    return [
        _Word(tuple(row[1:5]), row[11], float(row[10]), int(row[6]), int(row[6]) + int(row[8]))
        for row in rows
        if len(row) == 12 and row[11].strip()
    ]


def _words_of(picture: bytes) -> list[_Word]:
    def confidence(words: list[_Word]) -> float:
        return fmean(word.confidence for word in words) if words else 0

    words = _run(picture, _BY_ROWS)
    return (
        words if confidence(words) >= _UPRIGHT else max(words, _run(picture, _WITH_TURNING), key=confidence)
    )


def _page_words(data: bytes, index: int) -> list[_Word]:
    """The lock is not held while Tesseract works, so other PDFs open meanwhile."""
    with _opened(data) as pdf:
        page = pdf[index]
        if (text := _own_text(page)) is not None:
            lines = enumerate(text.splitlines())
            return [_Word((str(number),), word, 100) for number, line in lines for word in line.split()]
        pixels = page.render(scale=_LONG_SIDE / max(page.get_size()), grayscale=True).to_numpy()
        picture = b"P5 %d %d 255\n" % (pixels.shape[1], pixels.shape[0]) + pixels.tobytes()
    return _words_of(picture)


def _pages(data: bytes, progress: Callable[[float], object]) -> Iterator[list[_Word]]:
    if _PICTURE.match(data):
        progress(0)
        yield _words_of(data)
        return
    with _opened(data) as pdf:
        count = len(pdf)
    if count > MOST_PAGES:
        raise limits.too_large("страниц", MOST_PAGES)
    for index in range(count):
        progress(index / count)
        yield _page_words(data, index)


def _lines(words: list[_Word]) -> Iterator[str]:
    """A line to a paragraph, with tabs between columns. A line goes on where its next word would not have fitted."""
    rows = [list(row) for _, row in groupby(words, key=lambda word: word.line)]
    edge = max((word.right for word in words), default=0)
    gap = _COLUMN_GAP * (edge - min((word.left for word in words), default=0))
    paragraph, room = "", 0
    for row in rows:
        line = row[0].text + "".join(
            ("\t" if 0 < gap < word.left - last.right else " ") + word.text for last, word in pairwise(row)
        )
        is_wrapped = room < (row[0].right - row[0].left) * 1.3 and not re.search(
            r"[:;!?]$|[а-яё\d]{4}\.$", paragraph
        )
        is_wrapped = is_wrapped and (line[0].islower() or not TITLE.match(paragraph))
        if paragraph and is_wrapped and "\t" not in line + paragraph and not starts_anew(line):
            paragraph = (
                paragraph[:-1] + line
                if re.search("[а-яё]-$", paragraph) and line[0].islower()
                else f"{paragraph} {line}"
            )
        else:
            yield paragraph
            paragraph = line
        room = edge - row[-1].right
    yield paragraph


def recognised(name: str, data: bytes, progress: Callable[[float], object]) -> Paper:
    """A word that was unsure in one place is marked wherever it reads the same."""
    pages = list(_pages(data, progress))
    progress(1)
    text = plain_text(Document([Paragraph([Run(line)]) for page in pages for line in _lines(page)]))
    unsure = {each for page in pages for word in page if word.is_unsure for each in _PIECE.findall(word.text)}
    return Paper(name, text, tuple(each.span() for each in _PIECE.finditer(text) if each[0] in unsure))
