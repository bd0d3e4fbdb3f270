"""The model survives being edited."""

from random import Random

import pytest

from editor.document.flat_text import FlatText
from editor.document.formats import read_document
from editor.document.model import Footnote, Paragraph, Run
from editor.ui.text.rich_text import RichText
from tests.editor.ui import samples
from tests.editor.ui.clerk import act


@pytest.mark.parametrize("seed", range(25))
def test_a_document_comes_back_as_it_went_in(application, seed):
    document = samples.document(Random(seed))
    assert RichText(document).snapshot() == document


def test_every_real_file_comes_back_as_it_went_in(application, shared):
    paths = sorted((shared / "files").glob("*/*"))
    assert paths
    for path in paths:
        document = read_document(path)
        assert RichText(document).snapshot() == document, path.name


def test_replacing_everything_is_one_undo_step(application):
    first, second = samples.document(Random(3)), samples.document(Random(4))
    text = RichText(first)
    text.replace_all(second)
    assert text.snapshot() == second
    text.undo()
    assert text.snapshot() == first


def test_positions_count_as_qt_does(application):
    document = act(
        samples.table(Random(1), 1), Paragraph([Run("😀 а"), Footnote([Paragraph()]), Run("б вгд")])
    )
    flat, text = FlatText(document), RichText(document)
    span = flat.span(start := flat.text.index("вгд"), start + 3)
    assert text.cursor_for(span).selectedText() == "вгд"
    assert text.span_of(text.cursor_for(span)) == span
