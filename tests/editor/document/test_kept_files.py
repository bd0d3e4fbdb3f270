"""Real files stay whole and valid through editing, and so do the parts that Pisar adds to them."""

import re
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import pytest

from editor.document.changes import comments, named_styles, sections
from editor.document.changes.change import Place, Span
from editor.document.changes.draft import Draft
from editor.document.changes.pasting import adopted
from editor.document.flat_text import Edit, FlatText
from editor.document.formats import parse, read_document, serialise
from editor.document.lists import format_number
from editor.document.model import (
    BODY,
    Footnote,
    PageField,
    Paragraph,
    Picture,
    Run,
    TextBox,
    margin_owner,
    text_of,
)
from editor.document.styles import GRID, NoteNumbering, Placement
from ml.refusal import Refusal
from tests.editor.document.edits import findings, replace_commonest_letter
from tests.editor.document.samples import bare, docx, invented_act, labels, paragraph, parts_of, png, w_run

CASES = Path(__file__).parents[2] / "cases/files"


def reopened(document):
    return parse(serialise(document, ".docx"), ".docx")


@pytest.mark.parametrize("path", sorted(CASES.glob("*.docx")), ids=lambda path: path.name)
def test_a_sample_is_whole_after_its_commonest_letter_is_replaced(path, tmp_path):
    replace_commonest_letter(path, tmp_path / path.name)


@pytest.mark.parametrize("step", [8, pytest.param(1, marks=pytest.mark.slow)])
def test_real_files_are_whole_and_no_less_valid(shared, tmp_path, step):
    paths = [path for path in sorted(shared.rglob("*.docx")) if step == 1 or "law" not in path.parts][::step]
    saved = [tmp_path / f"{number}.docx" for number in range(len(paths))]
    for path, target in zip(paths, saved, strict=True):
        replace_commonest_letter(path, target)
    found = findings(shared, paths + saved)
    assert [
        (path.name, new - old)
        for path, old, new in zip(paths, found, found[len(paths) :], strict=False)
        if new - old
    ] == []


def test_parts_without_an_edit_keep_their_bytes():
    original = serialise(invented_act(), ".docx")
    saved = serialise(FlatText(parse(original, ".docx")).edited([Edit(0, 7, "ПРИКАЗ")]), ".docx")
    assert [name for name, data in parts_of(saved).items() if parts_of(original)[name] != data] == [
        "word/document.xml"
    ]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("list-restart", ["1.", "2.", "3.", "1.", "2.", "3."]),
        ("islgl", ["I.", "1.1.", "1.2.", "II.", "2.1."]),
        ("norestart", ["I.", "1.", "2.", "II.", "3."]),
        ("fmt", ["Первый.", "Один."]),
    ],
)
def test_lists_are_numbered_by_the_specification(name, expected):
    assert labels(read_document(CASES / f"{name}.docx")) == expected


def test_notes_pages_and_signs_are_read_as_stated():
    own, numbered = read_document(CASES / "notefmt.docx").footnotes()
    assert (own.is_numbered, numbered.is_numbered) == (False, True)
    assert read_document(CASES / "save-footnote-stars.docx").page.footnotes == NoteNumbering("chicago", 5)
    assert read_document(CASES / "notestart.docx").page.number_format == "upper_roman"
    assert [format_number(5, "chicago"), format_number(121, "ordinal_text")] == ["**", "Сто двадцать первый"]
    assert "×" in serialise(read_document(CASES / "symbol.docx"), ".txt").decode()
    both = read_document(CASES / "section-first-header.docx").sections()
    assert both[1].different_first_page
    assert text_of(both[margin_owner(both, 1, "first_header")].first_header) == "Бланк суда"


def everything_new(document):
    draft, start = Draft(document, "Коваль"), Span(BODY, Place(0, 0), Place(0, 0))
    place = Placement(20.0, 10.0, "margin", "page", wrap="top_bottom", gaps=(0.0, 9.0, 0.0, 9.0))
    objects = [
        TextBox([paragraph("Копия верна")], 120.0, 40.0, place, GRID, "#ffff00", grows=True),
        Picture(png(), "image/png", 40.0, 20.0, "печать", place, (0.1, 0.0, 0.0, 0.25)),
        Footnote([paragraph("В конце")], kind="endnote"),
        Footnote([paragraph("Внизу")]),
        PageField("pages"),
    ]
    draft.replace(start, [Paragraph(objects), *invented_act().blocks])
    sections.insert_break(draft, Place(2, 0), "odd")
    last = draft.document.last_section()
    page = replace(last.page, width=841.9, height=595.3, columns=2, hyphenate=True, even_and_odd=True)
    sections.set_section(
        draft, -1, replace(last, page=replace(page, restarts_numbers=True, number_format="lower_roman"))
    )
    draft.replace(start._replace(story="even_footer:1"), "Чётная")
    name = named_styles.create(draft, Span(BODY, Place(1, 0), Place(1, 1)), "Шапка суда")
    style = draft.document.styles[name]
    named_styles.redefine(draft, name, replace(style.char, size=20.0), style.paragraph)
    comments.add(draft, Span(BODY, Place(1, 0), Place(1, 3)), "Проверить")
    draft.put_bookmarks({"_pisar_1": Span(BODY, Place(1, 1), Place(1, 4))})
    return draft.document


def test_what_the_window_makes_is_saved_and_valid(shared, tmp_path):
    paths = [CASES / "list-restart.docx", CASES / "fmt.docx", CASES / "misc.html"]
    saved = [tmp_path / f"{number}.docx" for number in range(len(paths))]
    for path, target in zip(paths, saved, strict=True):
        document = everything_new(read_document(path))
        target.write_bytes(serialise(document, ".docx"))
        again = read_document(target)
        assert bare(again.blocks[0].inlines) == bare(document.blocks[0].inlines)
        assert (again.page, again.start, FlatText(again).text) == (
            document.page,
            "odd",
            FlatText(document).text,
        )
        assert again.styles[again.blocks[1].style.name].title == "Шапка суда"
        assert {item.style.size for item in again.blocks[1].inlines if isinstance(item, Run)} == {20.0}
        assert FlatText(again).bookmarks()["_pisar_1"] == FlatText(document).bookmarks()["_pisar_1"]
    old, new = [*findings(shared, paths[:2]), set()], findings(shared, saved)
    assert [now - was for was, now in zip(old, new, strict=True)] == [set()] * 3


def test_a_row_too_wide_for_word_is_refused():
    document = read_document(CASES / "wide.html")
    with pytest.raises(Refusal, match="70 ячеек"):
        serialise(document, ".docx")
    assert parse(serialise(document, ".odt"), ".odt").text() == document.text()


def test_a_list_from_zero_is_valid_in_odt():
    document = read_document(CASES / "misc.html")
    saved = serialise(document, ".odt")
    assert not re.search(
        rb'<text:list-level-style-number [^>]*start-value="0"', parts_of(saved)["content.xml"]
    )
    assert labels(parse(saved, ".odt")) == labels(document) and labels(document)[0] == "0."


def test_what_the_window_makes_is_saved_in_odt_too():
    for original in (invented_act(), parse(serialise(invented_act(), ".odt"), ".odt")):
        document = everything_new(original)
        again = parse(serialise(document, ".odt"), ".odt")
        assert bare(again.blocks[0].inlines[0]) == bare(document.blocks[0].inlines[0])
        assert (again.page.width, again.page.columns, again.page.number_format) == (841.9, 2, "lower_roman")
        assert again.page.hyphenate and text_of(again.even_footer) == "Чётная"
        assert [each.kind for each in again.footnotes()] == [each.kind for each in document.footnotes()]
        assert again.text() == document.text() and len(again.sections()) == 2


def test_repeated_and_dropped_paragraphs_leave_unique_ids_and_whole_ranges():
    field = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    first = (
        f'<w:p><w:bookmarkStart w:id="1" w:name="a"/>{field("begin")}{field("separate")}{w_run("раз")}</w:p>'
    )
    second = f'<w:p>{w_run("два")}{field("end")}<w:bookmarkEnd w:id="1"/></w:p>'
    note = '<w:p><w:ins w:id="7" w:author="А"><w:r><w:footnoteReference w:id="2"/></w:r></w:ins></w:p>'
    document = parse(
        docx(
            first + second + note, footnotes=f'<w:footnote w:id="2"><w:p>{w_run("сноска")}</w:p></w:footnote>'
        ),
        ".docx",
    )
    document.blocks = [
        document.blocks[0],
        document.blocks[2],
        document.blocks[2],
        deepcopy(document.blocks[2]),
    ]
    xml = parts_of(serialise(document, ".docx"))["word/document.xml"].decode()
    assert "bookmark" not in xml and "fldChar" not in xml
    assert len(set(re.findall(r'footnoteReference w:id="(\d+)', xml))) == 3
    assert [text_of(each.blocks) for each in reopened(document).footnotes()] == ["сноска"] * 3


def test_a_deleted_picture_leaves_the_file():
    draft = Draft(reopened(invented_act()))
    number = next(
        at for at, each in enumerate(draft.story().paragraphs) if isinstance(each.inlines[0], Picture)
    )
    picture = draft.story().paragraphs[number]
    draft.replace(Span(BODY, Place(number, 0), Place(number, 1)))
    assert not any("media" in name for name in parts_of(serialise(draft.document, ".docx")))
    draft.replace(Span("footer:0", Place(0, 0), Place(0, 0)), adopted([picture], draft.document, "footer:0"))
    assert reopened(draft.document).footer[0].inlines[0].data == png()


def test_deleting_a_section_break_keeps_the_letterhead():
    draft = Draft(read_document(CASES / "section-first-header.docx"))
    draft.replace(Span(BODY, Place(0, 0), Place(2, 0)))
    (section,) = reopened(draft.document).sections()
    assert text_of(section.first_header) == "Бланк суда"
