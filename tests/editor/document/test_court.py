import textwrap

import pytest

from editor.document.court import COURT_PARAGRAPH, COURT_TEXT, apply_court_formatting, new_document
from editor.document.model import Document, PageField, Paragraph, Run
from editor.document.styles import CharStyle, PageSetup, ParagraphStyle, TabStop
from tests.editor.document.samples import REASONS, invented_act, labels, style_of


def formatted(*lines):
    typed = CharStyle("Calibri", 12.0)
    return apply_court_formatting(
        Document([Paragraph([Run(line, typed)], mark=typed) for line in lines])
    ).blocks


def test_a_new_act_numbers_its_pages_from_the_second():
    act = new_document()
    assert (act.different_first_page, act.first_header, act.header[0].style.alignment) == (True, [], "center")
    assert [type(item) for item in act.header[0].inlines] == [PageField]
    assert act.blocks == [Paragraph([], COURT_PARAGRAPH, COURT_TEXT)]


def test_running_text():
    (body,) = formatted(f"\t  {REASONS}  Иск   признан.  ")
    assert (body.style, body.inlines) == (COURT_PARAGRAPH, [Run(f"{REASONS}Иск признан.", COURT_TEXT)])


@pytest.mark.parametrize(
    "line", ["Р Е Ш И Л :", "   установила:", "ЗАОЧНОЕ РЕШЕНИЕ", "Именем Российской Федерации"]
)
def test_headings_are_centred_and_stay_with_their_text(line):
    (heading,) = formatted(line)
    assert (heading.text(), heading.style.alignment, heading.style.keep_with_next) == (
        line.strip(),
        "center",
        True,
    )


@pytest.mark.parametrize("gap", [" " * 40, "\t\t\t", "  \t \xa0 "])
def test_a_line_spread_with_spaces_gets_a_right_tab(gap):
    (line,) = formatted(f"   Судья{gap}Н. П. Орлова")
    assert (line.text(), line.style.tabs) == ("Судья\tН. П. Орлова", (TabStop(467.75, "right"),))


@pytest.mark.parametrize(
    ("padding", "alignment"), [(" " * 8, "justify"), (" " * 60, "center"), ("\t" * 10, "right")]
)
def test_padding_becomes_alignment(padding, alignment):
    (line,) = formatted(f"{padding}Дело № 2-15/2027")
    assert (line.text(), line.style.alignment) == ("Дело № 2-15/2027", alignment)


def test_wrapped_lines_and_repeated_blanks_are_joined():
    text = (REASONS * 2).strip()
    lines = textwrap.wrap(text, 66, initial_indent="     ")
    assert [each.text() for each in formatted(*lines, "", " ", "", *lines)] == [text, "", text]


def test_emphasis_and_structure_stay_and_the_original_is_untouched():
    act = invented_act()
    act.page = PageSetup(width=612.0, height=792.0, left=20.0)
    act.footer.append(Paragraph([Run("стр. "), PageField()], ParagraphStyle("right")))
    result = apply_court_formatting(act)
    assert result.page == PageSetup()
    assert style_of(result, "РЕШЕНИЕ").bold
    assert (style_of(result, "19").script, style_of(result, "уплачена").highlight) == ("super", "#ffff00")
    assert style_of(result, "Налогового") == COURT_TEXT
    assert labels(result) == labels(act)
    assert [line.text() for line in result.footer] == ["Дело № 2-15/2027"]
    assert act.blocks == invented_act().blocks
