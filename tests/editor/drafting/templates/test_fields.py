from dataclasses import replace
from random import Random

import docx
import pytest

from editor.case.act import Act
from editor.case.card.model import Card, Party
from editor.drafting.templates import library
from editor.drafting.templates.autotext import Autotext, abbreviated, read_autotexts, write_autotexts
from editor.drafting.templates.entering import with_typed
from editor.drafting.templates.fields import Field, find_fields, parse_field
from editor.drafting.templates.rendering import render
from editor.law.files import editable_folder
from ml.refusal import Refusal
from ml.russian.declension import CASES
from tests.editor.drafting.acts import plain

CARD = Card(
    (
        Party("суд", "Заволжский районный суд г. Твери"),
        Party("судья", "Орлова Нина Павловна"),
        Party("истец", "Иванова Анна Петровна", details={"ИНН": "695012345651"}),
        Party("ответчик", "ООО «Луч»"),
        Party("ответчик", "Цой Лев Ильич"),
        Party("подсудимый", "Шевченко Вера Ильинична"),
    ),
    {"Дата": "12.03.2027", "Сумма": "1500,5"},
)


def filled(name, home, card=CARD):
    return library.new_from_template(library.find_template(name, home), card, home)[0]


@pytest.mark.parametrize(
    ("field", "before", "expected"),
    [
        ("Истец, род.", "", "Ивановой Анны Петровны"),
        ("истец,Дательный падеж, инициалы", "", "Ивановой А.П."),
        ("Истец, вин. п.", "", "Иванову Анну Петровну"),
        ("Истец", "взыскать с ", "Ивановой Анны Петровны"),
        ("Взыскатель, подпись", "", "А.П. Иванова"),
        ("Истец: не явился", "", "не явилась"),
        ("Истец: уроженца/уроженки", "", "уроженки"),
        ("Истец, идентификатор", "", "ИНН 695012345651"),
        ("Ответчик, дат., кратко", "", "ООО «Луч», Цою Л.И."),
        ("Ответчик: извещен", "", "извещены"),
        ("Ответчик 1: извещен", "", "извещено"),
        ("Ответчик 3", "", None),
        ("СУД", "", "ЗАВОЛЖСКИЙ РАЙОННЫЙ СУД Г. ТВЕРИ"),
        ("Город", "", "г. Тверь"),
        ("Дата", "", "12 марта 2027 года"),
        ("Дата, цифрами", "", "12.03.2027"),
        ("Сумма, прописью", "", "1\xa0500 (одна тысяча пятьсот) рублей 50 копеек"),
        ("удовлетворить/отказать", "", None),
    ],
)
def test_fields(field, before, expected):
    assert render(parse_field(field), CARD, before) == expected


def test_a_field_reads_back_as_it_is_written():
    random = Random(0)
    for _ in range(200):
        field = Field(
            random.choice(["Истец", "Третье лицо 2"]),
            random.choice([None, *CASES]),
            random.choice(["full", "short", "signature", "surname", "address"]),
            random.choice([None, "figures", "roubles", "words"]),
            random.choice(["", "место рождения"]),
        )
        assert find_fields(str(field)) == [(0, len(str(field)), field)]
    assert find_fields("[1], [...], [данные изъяты], [ДД.ММ.ГГГГ], [sic]") == []


def test_wording(home):
    assert "Иванова А.П. обратилась в суд с иском к ООО «Луч», Цою Л.И. о" in plain(
        filled("civil-decision", home)
    )
    assert "Шевченко Веру Ильиничну признать виновной" in plain(filled("verdict", home))
    assert "в течение пятнадцати суток" in plain(filled("verdict", home))
    about = replace(CARD, values={"Предмет иска": "о оспаривании сделки"})
    assert "Льву Ильичу об оспаривании сделки," in plain(filled("civil-decision", home, about))


def test_a_template_made_in_word_in_the_courts_folder(home, tmp_path):
    made = docx.Document()
    paragraph = made.add_paragraph("Взыскать с [Ист")
    paragraph.add_run("ец, род., кратко].").bold = True
    made.sections[0].footer.paragraphs[0].text = "[Судья, подпись]"
    (tmp_path / "Иски").mkdir()
    for name in ("Мой.docx", "~$Мой.docx"):
        made.save(tmp_path / "Иски" / name)
    home.mkdir(exist_ok=True)
    (home / "shared-templates.txt").write_bytes(bytes(tmp_path))
    assert [(each.title, each.group) for each in library.users_templates(home)] == [
        ("Мой", "Шаблоны суда / Иски")
    ]
    assert Act(filled("мой", home)).text.strip() == "Взыскать с Ивановой А.П.\nН.П. Орлова"


@pytest.mark.parametrize(
    ("field", "typed", "name"),
    [
        ("Истец, дат.", "Кравцу Льву Ильичу", "Кравец Лев Ильич"),
        ("Истец, род.", "Зуева Вера Ильинична", "Зуева Вера Ильинична"),
        ("Истец, род., кратко", "Зуева В.И.", "Зуев В.И."),
        ("Истец, род.", "ИП Зуевой Веры Ильиничны", "ИП Зуева Вера Ильинична"),
        ("Истец, дат.", "администрации г. Твери", "администрация г. Твери"),
        ("Истец, род.", "Зуева В.И., Цоя Л.Л.", None),
    ],
)
def test_a_name_typed_over_a_field_goes_on_the_card(field, typed, name):
    assert with_typed(Card(), parse_field(field), typed) == (name and Card((Party("истец", name),)))


def test_autotext(home):
    write_autotexts(home, entries := [Autotext("Неявка", "нявк", "[Ответчик] [Ответчик: не явился].")])
    assert read_autotexts(home) == entries
    assert [abbreviated(entries, line) for line in ("и Нявк", "снявк", "нявк ", "")] == [
        entries[0],
        None,
        None,
        None,
    ]
    for short, cause in (("иск", "обычное слово"), ("нявк", "занято"), ("а б", "пробелов")):
        with pytest.raises(Refusal, match=cause):
            write_autotexts(home, [*entries, Autotext("Другой", short, "текст")])
    assert read_autotexts(home) == entries


def test_the_users_legal_data_counts_until_the_shipped_is_newer(home):
    path = editable_folder(home) / "appeal_terms.toml"
    own = path.read_text("utf-8").replace('"пятнадцати суток"', '"двадцати суток"')
    path.write_text(own, "utf-8")
    assert "в течение двадцати суток" in plain(filled("verdict", home))
    path.write_text(own.replace("as_of = 2024", "as_of = 2020"), "utf-8")
    assert "в течение пятнадцати суток" in plain(filled("verdict", home))
    path.write_text(own.replace("двадцати суток", "долго"), "utf-8")
    with pytest.raises(Refusal, match="«долго» — не срок"):
        filled("verdict", home)
