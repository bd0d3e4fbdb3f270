import pytest

from editor.document.lists import NUMBERED, ListCounter, format_number
from editor.document.styles import Numbering


@pytest.mark.parametrize(
    ("number", "kind", "label"),
    [
        (1994, "upper_roman", "MCMXCIV"),
        (28, "lower_letter", "bb"),
        (10, "lower_russian", "к"),
        (0, "upper_roman", "0"),
    ],
)
def test_number_formats(number, kind, label):
    assert format_number(number, kind) == label


def test_deeper_levels_restart_and_skipped_ones_count_as_one():
    counter = ListCounter()
    found = [counter.label(Numbering(1, NUMBERED, level)) for level in (1, 0, 2, 1, 0, 1)]
    assert found == ["1.1.", "2.", "2.1.1.", "2.2.", "3.", "3.1."]
