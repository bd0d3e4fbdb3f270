import pytest

from editor.document.characters import is_utf8
from editor.document.formats import serialise
from editor.document.model import Loss
from ml.storage.corpus import read_corpus
from ml.storage.reading import decode_text
from tests.editor.document.samples import REASONS, invented_act


@pytest.mark.parametrize("text", ["Р Е Ш И Л:", "№ 5", "я", "ИСТЕЦ — ООО «Ёж»", REASONS, ""])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_encodings(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "cp866", "koi8-r"])
def test_encodings_that_take_a_sentence_to_tell(encoding):
    assert decode_text(REASONS.encode(encoding)) == REASONS


def test_russian_after_a_long_latin_opening():
    text = "x = 1\n" * 50_000 + REASONS
    assert decode_text(text.encode("cp1251")) == decode_text(text.encode()) == text


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_line_ends(opened, end):
    assert [line.text() for line in opened(f"иск{end}{end}\tсуд{end}", "act.txt").blocks] == [
        "иск",
        "",
        "\tсуд",
    ]


def test_markup_in_a_text_file_is_text(opened):
    assert opened("проживает: <адрес> <br> <p>", "act.txt").text() == "проживает: <адрес> <br> <p>"


def test_writing_spells_out_labels_cells_and_notes():
    lines = serialise(invented_act(), ".txt").decode().splitlines()
    assert "1.2.\tнеустойку." in lines
    assert "Неустойка\t9\xa0000\t4\xa0500" in lines
    assert lines[3].startswith("По статье 333¹⁹ Налогового кодекса[1] пошлина")
    assert lines[-1] == "[1] В редакции на день подачи иска."


@pytest.mark.parametrize("spoilt", [b"", b"\xff", b"x"])
@pytest.mark.parametrize("text", ["Истец обратилась", REASONS * 3])
def test_one_bad_byte_in_utf8_costs_one_letter_and_is_named(opened, text, spoilt):
    document = opened(text.encode()[:3] + spoilt + text.encode()[4:], "act.txt")
    assert document.text().startswith("И\ufffd") and document.text().endswith(text[2:])
    assert document.losses == {Loss.SPOILT_BYTES}


@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "koi8-r"])
def test_no_line_of_real_acts_is_taken_for_utf8(shared, encoding):
    lines = {line for act in read_corpus(shared / "corpus" / "dev.jsonl.xz") for line in act.text.split("\n")}
    assert [line for line in lines if len(line) > 10 and is_utf8(line.encode(encoding, "ignore"))] == []
