import json
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from editor.cli.main import main
from editor.document.formats import read_document, write_document
from editor.document.model import Footnote, Paragraph, Run
from tests.editor.drafting.acts import changed, document, plain

CARD = {
    "court": "Заволжский районный суд г. Твери",
    "judge": "Орлова Нина Павловна",
    "number": "2-15/2027",
    "parties": [
        {"role": "истец", "name": "Иванова Анна Петровна", "address": "ул. Потайная, 1"},
        {"role": "ответчик", "name": "ООО «Луч»"},
        {"role": "свидетель", "name": "Скрытнов Олег Ильич"},
    ],
}


def pisar(*words):
    return main([str(word) for word in words])


def everything_in(path):
    with zipfile.ZipFile(path) as package:
        return "".join(name + package.read(name).decode(errors="replace") for name in package.namelist())


@pytest.fixture
def card(tmp_path):
    (path := tmp_path / "card.json").write_text(json.dumps(CARD), "utf-8")
    return path


def test_new_fills_the_text_and_leaves_the_card_out_of_the_file(tmp_path, card, capsys):
    out = tmp_path / "out.docx"
    assert pisar("new", "civil-decision", out, "--card", card) == 0
    text = plain(read_document(out))
    assert "Взыскать с ООО «Луч»" in text
    assert "в пользу Ивановой Анны Петровны" in text
    assert "[Госпошлина]" in capsys.readouterr().err
    assert not [word for word in ("Скрытнов", "Потайная", "Нина") if word in everything_in(out)]


def test_refusals_name_the_cause_and_change_nothing(tmp_path, card, capsys):
    write_document(document(), source := tmp_path / "act.docx")
    (empty := tmp_path / "empty.txt").write_text("")
    before = source.read_bytes()
    for words, cause in (
        (("new", "nothing", tmp_path / "out.docx"), "civil-decision"),
        (("new", source, source), "исходный файл"),
        (("new", "verdict", tmp_path / "out.doc"), "не сохраняет"),
        (("new", "verdict", tmp_path / "out.docx", "--card", empty), "не JSON"),
        (("depersonalise", source, source), "исходный файл"),
        (("check", tmp_path / "absent.docx"), "не найден"),
        (("check", empty), "нет текста"),
    ):
        assert pisar(*words) == 2
        assert cause in capsys.readouterr().err
    assert source.read_bytes() == before
    assert sorted(tmp_path.iterdir()) == [source, card, empty]


def test_check(tmp_path, capsys):
    write_document(document(), path := tmp_path / "act.docx")
    assert (pisar("check", path, "--json"), json.loads(capsys.readouterr().out)) == (0, [])
    write_document(document(changed("Лаптевой В.С.", "Лаптивой\xa0В.С.")), path)
    assert pisar("check", path, "--json") == 1
    [finding] = json.loads(capsys.readouterr().out)
    assert (finding["kind"], finding["text"]) == ("spelling", "Лаптивой\xa0В.С.")
    assert "Лаптевой Веры Сергеевны" in finding["message"]


@pytest.mark.parametrize("suffix", [".docx", ".odt"])
def test_nothing_masked_survives_anywhere_in_the_file(tmp_path, suffix):
    source = document()
    source.blocks[7].inlines.append(Footnote([Paragraph([Run("Со слов Лаптевой")])]))
    source.first_footer, source.different_first_page = [Paragraph([Run("Гуреев, тел. 89105321478")])], True
    write_document(source, path := tmp_path / "act.docx")
    word = docx.Document(path)
    word.core_properties.author = word.core_properties.title = "Лаптева"
    word.sections[0].header.is_linked_to_previous = False
    word.sections[0].header.paragraphs[0].text = "Иск Лаптевой В.С."
    word.add_comment(word.paragraphs[0].runs, "Позвонить Гурееву", "Лаптева")
    word.paragraphs[0].add_run("Гуреев").font.hidden = True
    for markup in (
        '<w:del {} w:id="1" w:author="Лаптева"><w:r><w:delText>Гуреев</w:delText></w:r></w:del>',
        '<w:ins {} w:id="2" w:author="Лаптева"><w:r><w:t> Гуреев</w:t></w:r></w:ins>',
        '<w:bookmarkStart {} w:id="3" w:name="Гуреев"/>',
    ):
        word.paragraphs[9]._p.append(parse_xml(markup.format(nsdecls("w"))))
    word.save(path)
    out = tmp_path / f"copy{suffix}"
    assert pisar("depersonalise", path, out) == 0
    content = everything_in(out)
    assert not [
        each
        for each in ("Лаптев", "Гуреев", "Мороз", "5321478", "561203", "Торжок", "1986")
        if each in content
    ]
    assert "Орлова" in content
    assert read_document(out).footnotes()[0].blocks[0].text().strip() == "Со слов ФИО1"
