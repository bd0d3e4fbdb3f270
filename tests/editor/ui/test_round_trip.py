"""The model survives being edited."""

from random import Random

import pytest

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


def test_span_counts_as_the_model_does(application):
    note = Footnote([Paragraph()])
    table = samples.table(Random(1), 1)
    document = act(table, Paragraph([Run("😀 а"), note, Run("б вгд")]))
    text = RichText(document)
    assert text.span(len(list(document.paragraphs())) - 1, 5, 8).selectedText() == "вгд"
