import json
from pathlib import Path

from editor.case.gathering import card_of
from editor.case.papers.reading import read_paper
from editor.cli.main import main

CASES = Path(__file__).parents[2] / "cases"


def test_the_command_prints_a_card_that_fills_a_template(capsys, tmp_path):
    assert main(["card", str(CASES / "case/claim.docx")]) == 0
    card = json.loads(printed := capsys.readouterr().out.replace("\xa0", " "))
    bank, debtor = card["parties"]
    assert card["court"] == "Ленинский районный суд г. Воронежа"
    assert bank["name"] == "Публичное акционерное общество «Донской кредитный банк»"
    assert list(bank["details"].values())[:2] == ["3664098126", "1023600001237"]
    assert debtor["details"] == {
        "дата рождения": "14.05.1986",
        "место рождения": "г. Липецк",
        "паспорт": "2010 № 456789",
        "адрес": "394006, г. Воронеж, ул. Кирова, д. 5, кв. 17",
    }
    assert "паспорт 2010 № 456789" in debtor["sources"]["паспорт"]["quote"]
    assert card["sums"] == {
        "Цена иска": "487 350 руб. 42 коп.",
        "Сумма": "412 000 руб.",
        "Проценты": "68 150 руб. 42 коп.",
        "Неустойка": "7 200 руб.",
        "Госпошлина": "14 684 руб.",
        "Сумма договора": "500 000 руб.",
    }
    assert "date" not in card
    assert (card["dates"]["Дата договора"], card["values"]["Номер договора"]) == (
        "15.03.2024",
        "625/0051-1234",
    )
    (tmp_path / "card.json").write_text(printed, "utf-8")
    assert (
        main(
            ["new", "civil-decision", str(out := tmp_path / "act.txt"), "--card", str(tmp_path / "card.json")]
        )
        == 0
    )
    assert "к Кузнецовой Марине Сергеевне о взыскании задолженности" in out.read_text("utf-8-sig")


def test_a_class_action_gives_every_plaintiff():
    card = card_of(read_paper(CASES / "facts/class50.txt"))
    assert len(card.in_role("истец")) == 50
    assert card.in_role("истец")[0].name == "Лисиков Роман Сергеевич"
