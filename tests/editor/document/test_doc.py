"""What whole files, in test_libreoffice.py and test_real_files.py, do not reach."""

from editor.document.formats.doc.properties import character_properties, paragraph_properties
from editor.document.styles import TabStop


def test_padding_after_the_last_property_is_no_damage():
    assert paragraph_properties(bytes.fromhex("032401 00")) == {"alignment": "center"}


def test_a_toggle_is_relative_to_the_style():
    against_style = bytes.fromhex("350881")
    assert [character_properties(against_style, {"bold": bold})["bold"] for bold in (False, True)] == [
        True,
        False,
    ]


def test_tab_stops_are_removed_and_added():
    changes = paragraph_properties(bytes.fromhex("15c6 09 01 6400 1900 01 c800 0a"))["tab_changes"]
    assert changes == ((5.0, None), (10.0, TabStop(10.0, "right", "dot")))
