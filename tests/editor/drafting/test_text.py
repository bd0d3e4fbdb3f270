from itertools import pairwise
from random import Random

from editor.document.flat_text import Edit, FlatText
from editor.document.model import Cell, Document, Footnote, Paragraph, Row, Run, Table
from editor.document.styles import CharStyle

BOLD = CharStyle(bold=True)


def test_an_edit_across_runs_keeps_the_formatting_and_the_footnote():
    note = Footnote([Paragraph([Run("сноска")])])
    source = Document([Paragraph([Run("к "), Run("Ива", BOLD), Run("но\xadву"), note, Run(" иск")])])
    flat = FlatText(source)
    assert (flat.text, flat.body_end) == ("к Иванову иск\nсноска", 13)
    assert flat.verbatim(2, 9) == "Ивано\xadву"
    assert flat.edited([Edit(2, 9, "Цою")]).blocks[0].inlines == [
        Run("к "),
        Run("Цою", BOLD),
        note,
        Run(" иск"),
    ]
    assert source.text() == "к Ивано\xadву иск"


def test_edits_of_the_document_equal_edits_of_the_string():
    random = Random(0)

    def paragraph():
        return Paragraph(
            [
                Run("".join(random.choices("аб \xad😀", k=random.randint(1, 5))))
                for _ in range(random.randint(0, 3))
            ]
        )

    for _ in range(300):
        table = Table([Row([Cell([paragraph()]), Cell([paragraph()])])], [10, 10])
        flat = FlatText(Document([paragraph(), table, paragraph()], header=[paragraph()]))
        cuts = sorted(random.sample(range(len(flat.text) + 1), 4))
        edits = [Edit(*span, "XY") for span in pairwise(cuts) if "\n" not in flat.text[slice(*span)]]
        expected = flat.text
        for start, end, text in reversed(edits):
            expected = expected[:start] + text + expected[end:]
        assert FlatText(flat.edited(edits)).text == expected
