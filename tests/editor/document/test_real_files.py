"""Files as people saved them, with LibreOffice and Poppler as the judges."""

import re
import shutil
import subprocess
from collections import Counter

import pytest
from pytest import approx

from editor.document.court import apply_court_formatting
from editor.document.formats import losses, read_document, serialise, write_document
from editor.document.model import SLIGHT, Loss, paragraphs_in
from tests.editor.document.samples import labels, runs


def words(text):
    return Counter(re.findall(r"[^\W\d_]+", text.replace("\xad", "").lower()))


def all_words(document):
    return words(
        serialise(document, ".txt").decode() + "\n".join(p.text() for p in document.all_paragraphs())
    )


def real_files(shared, *suffixes):
    return [path for path in sorted((shared / "files").glob("*/*")) if path.suffix in suffixes]


def test_office_files_open_with_all_their_words(shared, libreoffice):
    missing = {}
    for suffix in (".doc", ".docx", ".rtf", ".odt", ".html"):
        paths = real_files(shared, suffix)
        for path, text in zip(paths, libreoffice(paths, "txt:Text (encoded):UTF8"), strict=True):
            document = read_document(path)
            # LibreOffice's export includes deleted and hidden words, which must not come back here.
            if text.exists() and not losses(document, ".txt") & {Loss.TRACKED_CHANGES, Loss.HIDDEN_TEXT}:
                missing[path.name] = set(words(text.read_text("utf-8-sig")) - all_words(document))
    assert len(missing) > 30
    assert {name: lost for name, lost in missing.items() if lost} == {}


def test_pdfs_open_with_all_their_letters(shared):
    if not shutil.which("pdftotext"):
        pytest.skip("Poppler is not installed")
    for path in real_files(shared, ".pdf"):
        text = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout.decode()
        document = read_document(path)
        letters = "".join(filter(str.isalpha, "".join(p.text() for p in document.all_paragraphs()).lower()))
        assert [word for word in words(text) if word not in letters] == [], path.name
        # The two part letter-spaced headings differently.
        assert (words(text) - all_words(document)).total() < words(text).total() / 50


def test_acts_look_the_same_to_libreoffice_after_saving(shared, libreoffice, tmp_path):
    """LibreOffice turns both into ODT, so neither side rests on Pisar's reading of Word's formats."""
    originals = [path for path in real_files(shared, ".doc", ".docx") if path.parent.name == "acts"]
    saved = [tmp_path / f"{path.stem}.docx" for path in originals]
    for original, copy in zip(originals, saved, strict=True):
        write_document(read_document(original), copy)
    for paths in zip(libreoffice(originals, "odt"), libreoffice(saved, "odt"), strict=True):
        before, after = map(read_document, paths)
        assert after.text() == before.text(), paths[0].name
        assert labels(after) == labels(before)
        assert (after.page.left, after.page.right) == approx((before.page.left, before.page.right), abs=0.2)
        assert words(" ".join(p.text() for p in paragraphs_in(before.header + before.footer))) <= all_words(
            after
        )
        for old, new in zip(before.paragraphs(), after.paragraphs(), strict=True):
            assert shape(new) == approx(shape(old), abs=0.11), (paths[0].name, old.text())
        assert letter_looks(after) == letter_looks(before), paths[0].name


def shape(paragraph):
    style = paragraph.style
    stops = [stop.position for stop in style.tabs] if "\t" in paragraph.text() else []
    return [style.alignment, style.left, style.right, style.first_line, style.line_spacing, *stops]


def letter_looks(document):
    return [
        (run.style.font, run.style.size, run.style.bold, run.style.italic)
        for run in runs(document)
        for letter in run.text
        if letter.isalnum()
    ]


def test_court_formatting_changes_no_letter_and_is_stable(shared):
    for path in real_files(shared, ".docx", ".txt", ".rtf", ".pdf"):
        document = read_document(path)
        formatted = apply_court_formatting(document)
        assert "".join(formatted.text().split()) == "".join(document.text().split()), path.name
        assert apply_court_formatting(formatted) == formatted, path.name


@pytest.mark.parametrize(
    ("name", "loss"),
    [
        ("mammoth_text-box.docx", Loss.TEXT_BOXES),
        ("pandoc_sdt_elements.docx", Loss.CONTENT_CONTROLS),
        ("pandoc_track_changes_deletion.docx", Loss.TRACKED_CHANGES),
        ("pandoc_trackedchanges.odt", Loss.TRACKED_CHANGES),
    ],
)
def test_what_plain_text_cannot_hold_is_named(shared, name, loss):
    document = read_document(shared / "files/features" / name)
    assert not document.losses and loss in losses(document, ".txt")


def test_ordinary_acts_lose_nothing_and_so_are_saved_in_place(shared):
    assert [
        path.name for path in (shared / "files/acts").glob("*.docx") if read_document(path).losses - SLIGHT
    ] == []
