"""Opening a PDF with PDFium, and refusing one that has no text to give."""

import re
import threading
import zlib
from contextlib import closing, suppress

import pypdfium2
import pypdfium2.raw as pdfium

from editor.document import limits
from editor.document.formats.building import Reading, Story, length, page_setup
from editor.document.formats.pdf.lines import Line, PageText
from editor.document.formats.pdf.paragraphs import Layout
from editor.document.formats.pdf.running import move_running_lines
from editor.document.model import Document, Loss
from ml.refusal import Refusal

PDFIUM = threading.Lock()  # the library serves one thread at a time
_PACKED_STREAM = re.compile(rb"stream\r?\n(?=[\x48\x58\x68\x78])")
_IMAGE = re.compile(rb"/Subtype\s*/Image")
_NOT_A_PAGE = re.compile(rb"/Length1|/Type1C|/CIDFontType0C|/OpenType|/EmbeddedFile")
_GRAPHICS = [pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_SHADING]
_MOST_POINTS_IN_A_RULE = 5
_MOST_WORDS_IN_A_STAMP = 60
_LEAST_READABLE_SHARE = 0.7
_READABLE = re.compile(r"[ -~а-яёА-ЯЁ№«»–—]")


def read(data: bytes) -> Document:
    if b"%%EOF" not in data[len(data) // 2 :]:
        raise limits.damaged()
    check_unpacked_size(data)
    reading = Reading()
    with PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(data)) as pdf:
                if len(pdf) > limits.PDF_PAGES:
                    raise limits.too_large("страниц", limits.PDF_PAGES)
                width, height = map(length, pdf.get_page_size(0))
                pages = [_page(pdf, index, reading) for index in range(len(pdf))]
        except pypdfium2.PdfiumError as error:
            is_locked = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
            raise (limits.encrypted() if is_locked else limits.damaged()) from error
    _require_text(pages)
    document = Document(page=page_setup({"width": width, "height": height}), losses=reading.losses)
    by_page = [lines for lines, _ in pages]
    move_running_lines(by_page, document)
    if not any(by_page):
        raise _no_text()
    layout = Layout(by_page)
    layout.write(story := Story(Reading()))
    document.blocks = story.finish()
    right = min(width - layout.right, layout.left)  # short lines say nothing about the right margin
    margins = {"left": length(max(0.0, layout.left)), "right": length(max(0.0, right))}
    document.page = page_setup({"width": width, "height": height} | margins)
    return document


def _page(pdf: pypdfium2.PdfDocument, index: int, reading: Reading) -> tuple[list[Line], bool]:
    """The page's lines, and whether it is a scan that has at most a stamp for text."""
    with closing(pdf[index]) as page:
        if pdfium.FPDFPage_GetAnnotCount(page):  # a signature's stamp is drawn by an annotation
            pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY)
    with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
        width, height = page.get_size()
        reading.spend(characters=text.count_chars())
        lines = PageText(text.raw, index + 1, height).lines()
        drawn = list(page.get_objects(_GRAPHICS))
        areas = [
            (right - left) * (top - bottom)
            for image in drawn
            if image.type == pdfium.FPDF_PAGEOBJ_IMAGE
            for left, bottom, right, top in [image.get_bounds()]
        ]
        has_pictures = any(map(_is_picture, drawn))
    is_scan = (
        sum(areas) > width * height / 2 and sum(len(line.words) for line in lines) < _MOST_WORDS_IN_A_STAMP
    )
    if has_pictures:
        reading.losses.add(Loss.SCANNED_PAGES if is_scan else Loss.PDF_GRAPHICS)
    return lines, is_scan


def _is_picture(drawn: pypdfium2.PdfObject) -> bool:
    """An emblem, a stamp or a plan may be drawn with curves. A table's rule or an underline is no picture."""
    return (
        drawn.type != pdfium.FPDF_PAGEOBJ_PATH
        or pdfium.FPDFPath_CountSegments(drawn.raw) > _MOST_POINTS_IN_A_RULE
    )


def _require_text(pages: list[tuple[list[Line], bool]]) -> None:
    sample = "".join(
        word.text for lines, is_scan in pages if not is_scan for line in lines[:10] for word in line.words
    )
    if not sample:
        raise _no_text()
    if len(_READABLE.findall(sample)) < _LEAST_READABLE_SHARE * len(sample):
        raise Refusal("Текст этого PDF не читается: в шрифтах нет таблицы знаков. Нужно распознавание (OCR).")


def _no_text() -> Refusal:
    return Refusal("В этом PDF нет текста: это скан. Сначала распознайте его (OCR).")


def check_unpacked_size(data: bytes) -> None:
    """PDFium unpacks a stream whole, and ends the process when memory runs out. Images it leaves packed."""
    total, view = 0, memoryview(data)
    for match in _PACKED_STREAM.finditer(data):
        head = data[max(0, match.start() - 600) : match.start()].rpartition(b" obj")[2]
        if _IMAGE.search(head):
            continue
        inflater, before = zlib.decompressobj(), total
        with suppress(zlib.error):
            for start in range(match.end(), len(data), 16384):
                total += len(inflater.decompress(view[start : start + 16384]))
                if total > limits.UNPACKED_BYTES:
                    raise limits.too_large_unpacked()
                if inflater.eof:
                    break
        if total - before > limits.PDF_PAGE_BYTES and not _NOT_A_PAGE.search(head):
            raise limits.too_large("размер одной страницы в мегабайтах", limits.PDF_PAGE_BYTES // limits.MB)
