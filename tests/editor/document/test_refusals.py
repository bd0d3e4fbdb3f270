"""Bad and oversized files get one line, quickly, under a memory cap, and leave no output."""

import random
import subprocess
import sys

import pytest

from editor.document import limits
from editor.document.formats import read_document, write_document
from editor.document.model import Document
from tests.editor.document.samples import (
    REASONS,
    docx,
    odt,
    paragraph,
    parts_of,
    pdf,
    png,
    w_paragraph,
    zipped,
)

resource = pytest.importorskip("resource")

MEMORY_CAP = 1024 * limits.MB
CPU_SECONDS = 10
SCAN = b"q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


def with_entity():
    parts = parts_of(docx(w_paragraph("&x;")))
    declaration = b'<!DOCTYPE d [<!ENTITY x SYSTEM "neighbour.txt">]>'
    return zipped(parts | {"word/document.xml": declaration + parts["word/document.xml"]})


def repeated_table(attribute):
    return odt(
        f"<table:table><table:table-row {attribute}><table:table-cell/></table:table-row></table:table>"
    )


CASES = {
    "empty.docx": (lambda: b"", "пуст"),
    "noise.docx": (lambda: random.Random(1).randbytes(5000), "повреждён"),
    "noise.doc": (lambda: random.Random(1).randbytes(5000), "не документ"),
    "picture.txt": (png, "не документ"),
    "broken.doc": (lambda: OLE, "повреждён"),
    "sheet.docx": (lambda: zipped({"xl/workbook.xml": "<a/>"}), "не текстовый документ"),
    "password.odt": (
        lambda: zipped({"content.xml": "", "META-INF/manifest.xml": "<encryption-data/>"}),
        "зашифрован",
    ),
    "scan.pdf": (lambda: pdf(SCAN), "скан"),
    "entity.docx": (with_entity, "DTD"),
    "unpacked.docx": (
        lambda: zipped({"word/document.xml": bytes(limits.UNPACKED_BYTES + 1)}),
        "распакованный",
    ),
    "unpacked.pdf": (lambda: pdf(bytes(limits.UNPACKED_BYTES + 1)), "распакованный"),
    "page.pdf": (lambda: pdf(b"(a) Tj " * limits.PDF_PAGE_BYTES), "одной страницы"),
    "runs.html": (lambda: b"<b>a</b>a" * (limits.TEXT_RUNS // 2 + 1), "фрагментов"),
    "pages.pdf": (lambda: pdf(SCAN, pages=limits.PDF_PAGES + 1), "страниц"),
    "tags.docx": (lambda: docx("<w:p/>" * limits.MARKUP_TAGS), "элементов"),
    "tags.html": (lambda: b"<b></b>" * limits.MARKUP_TAGS, "элементов"),
    "tags.rtf": (lambda: b"{\\rtf1" + b"{}" * 5 * limits.MARKUP_TAGS + b"}", "элементов"),
    "lines.txt": (lambda: b"a\n" * 20 * limits.PARAGRAPHS, "абзацев"),
    "letters.txt": (lambda: b"a" * (limits.CHARACTERS + 1), "знаков"),
    "spaces.odt": (lambda: odt('<text:p><text:s text:c="999999999"/></text:p>'), "знаков"),
    "rows.odt": (lambda: repeated_table('table:number-rows-repeated="999999999"'), "ячеек"),
    "columns.html": (lambda: b"<table><tr><td colspan=999999999>a<td>b</table>", "столбцов"),
    "nested.docx": (lambda: docx("<w:sdt>" * 5000 + "</w:sdt>" * 5000), "вложенность"),
    "tables.docx": (lambda: docx("<w:tbl><w:tr><w:tc>" * 30 + "</w:tc></w:tr></w:tbl>" * 30), "вложенность"),
    "nested.rtf": (lambda: b"{\\rtf1" + b"{" * 100_000, "вложенность"),
    "nested.html": (lambda: b"<div>" * 100_000 + b"a", "вложенность"),
}


def convert_capped(source, target):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    command = [sys.executable, "-m", "editor", "convert", source, target]
    return subprocess.run(command, preexec_fn=cap, capture_output=True, encoding="utf-8")


def assert_refused(source, cause):
    result = convert_capped(source, source.with_name("out.docx"))
    assert result.returncode == 2, result.stderr
    (line,) = result.stderr.splitlines()
    assert cause in line and source.name in line
    assert list(source.parent.iterdir()) == [source]


@pytest.mark.parametrize("name", CASES)
def test_refusal(tmp_path, name):
    make, cause = CASES[name]
    (tmp_path / name).write_bytes(make())
    assert_refused(tmp_path / name, cause)


def test_a_file_past_the_size_limit_is_not_read(tmp_path):
    with (tmp_path / "huge.docx").open("wb") as file:
        file.truncate(4 * MEMORY_CAP)
    assert_refused(tmp_path / "huge.docx", "размер файла")


def test_a_thousand_pages_are_within_the_limits(tmp_path):
    verdict = Document([paragraph(REASONS) for _ in range(14_000)])
    write_document(verdict, tmp_path / "verdict.docx")
    assert convert_capped(tmp_path / "verdict.docx", tmp_path / "verdict.txt").returncode == 0
    assert read_document(tmp_path / "verdict.txt").text() == verdict.text()
