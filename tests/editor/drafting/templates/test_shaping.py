import re
import zipfile
from pathlib import Path
from random import Random

import docx
import pytest
from docx.enum.section import WD_ORIENT

from editor.case.card.file import read_card
from editor.case.card.model import Card, Party
from editor.document.formats import write_document
from editor.document.model import Cell, Document, Footnote, Paragraph, Row, Run, Table
from editor.document.styles import CharStyle
from editor.drafting.templates.choices import with_answers
from editor.drafting.templates.library import new_from_template
from editor.drafting.templates.shaping import Template
from ml.refusal import Refusal

FILES = Path(__file__).parents[3] / "cases" / "files"
CARD = Card(
    (
        Party("суд", "Судебный участок № 3 г. Твери"),
        Party("истец", "ИП Зуева Вера Ильинична", details={"адрес": "г. Тверь"}),
        Party("ответчик", "ООО «Луч»"),
        Party("ответчик", "Цой Лев Ильич", details={"адрес": "г. Ржев"}),
    ),
    {"Сумма": "100", "Неустойка": "0 руб.", "Договор": "кредитный договор"},
)


def document(text):
    return Document([Paragraph([Run(line)]) for line in text.split("\n")])


def shaped(source, card=CARD, **answers):
    template = Template(document(source) if isinstance(source, str) else source)
    choices = template.choices(with_answers(card, answers))
    return template.shaped(choices), list(choices.questions.values())


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("[если Сумма]да[иначе]нет[конец]", "да"),
        ("[Если Неустойка]да[Иначе]нет[Конец]", "нет"),
        ("[если не Неустойка]да[конец], [если Неустойка: нет]да[конец]", "да, да"),
        ("[если Неустойка или Сумма]да[конец]", "да"),
        ("[если Ответчик: один]1[иначе если Ответчик: несколько]2[иначе]3[конец]", "2"),
        ("[если Ответчик: организация]все[иначе если Ответчик 1: юридическое лицо]первый[конец]", "первый"),
        ("[если Истец: предприниматель][если Истец: женщина]она[конец][конец]", "она"),
        ("[если Суд: мировой судья/районный суд]да[конец]", "да"),
        ("[если Ответчик 3]три[иначе если Ответчик 2]два[конец]", "два"),
        ("[если Договор: заем]заем[иначе если Договор: кредит]кредит[конец]", "кредит"),
        ("а\n[если Третье лицо]\nб\n[иначе]\nв\n\n[конец]\nг", "а\nв\n\nг"),
        ("а [если Неустойка]б\nв[конец] г", "а  г"),
        (
            "[для каждого: Ответчик][Ответчик, род.][между] и [конец]",
            "[Ответчик 1, род.] и [Ответчик 2, род.]",
        ),
        ("[для каждого: Истец][Истец][между], [конец]", "[Истец]"),
        (
            "[для каждого: Участник]\n[порядковый номер]) [Участник, роль, дат.] "
            "[если Участник, адрес]+[конец]\n[конец]",
            "1) истцу +\n2) ответчику \n3) ответчику +",
        ),
        ("[если Неустойка]пени[конец][Сумма + Неустойка + Госпошлина, руб.]", "[Сумма + Госпошлина, руб.]"),
        ("[вопрос Исход: да/отчасти]\nИск [Исход].", "Иск [да/отчасти]."),
        # As they were before there were conditions.
        ("[если истец явился, его объяснения] с [Начало] по [Конец периода]", None),
        ("[Начало] — [Конец], [между строк], [Кто участвовал?], [вопрос суда: что спросить]", None),
    ],
)
def test_conditions_and_loops(source, expected):
    assert shaped(source)[0].text() == (source if expected is None else expected)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("[Истец] (ИНН [?]) просит", "[Истец] просит"),
        ("[Истец] (ИНН [?], тел. [?]) просит", "[Истец] просит"),
        ("[Истец] (ИНН [?]; адрес: [Истец, адрес, если есть])", "[Истец] (адрес: [Истец, адрес, если есть])"),
        ("[Истец], тел. [?], адрес: [Истец, адрес].", "[Истец], адрес: [Истец, адрес]."),
        (
            "Взыскать с [Ответчик], [?] года рождения, в пользу истца.",
            "Взыскать с [Ответчик] в пользу истца.",
        ),
        ("[Истец], проживающая по адресу: [?], [Истец: просил] суд", "[Истец] [Истец: просил] суд"),
        ("Адрес: [Суд, адрес], зал [?].", "Адрес: [Суд, адрес]."),
        ("Иск принят. Телефон: [?]. Явка обязательна.", "Иск принят. Явка обязательна."),
        ("Взыскать долг по договору № [?] от [Дата].", "Взыскать долг по договору от [Дата]."),
        ("Истец [?] явился.", "Истец явился."),
        ("Дело\nУИД [?]\nпри секретаре судебного заседания [?],\nРЕШЕНИЕ", "Дело\nРЕШЕНИЕ"),
    ],
)
def test_an_absent_optional_field_takes_its_label_and_punctuation(source, expected):
    assert shaped(source.replace("[?]", "[Истец, телефон, если есть]"))[0].text() == expected


def test_only_what_the_card_does_not_say_is_asked_and_an_answer_may_bring_a_question():
    source = "[если Ответчик: организация]о[конец][если Явка: была][если Свидетель]с[конец][иначе]н[конец]"
    assert [each.name for each in shaped(source)[1]] == ["Явка"]
    assert [each.name for each in shaped(source, Явка="была")[1]] == ["Явка", "Свидетель, сколько"]
    answers = {"Ответчик": "организация", "Явка": "была", "Свидетель, сколько": "1"}
    assert shaped(source, Card(), **answers)[0].text() == "ос"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("[если Сумма]а[если Истец]б[конец]", r"после \[если Сумма\] нет"),
        ("[если Сумма]а[конец][конец]", "не на месте"),
        ("[если Сумма]а[иначе]б[иначе]в[конец]", "не на месте"),
        ("[если Сумма]а[между]б[конец]", "не на месте"),
        ("[если Сумма]" * 21 + "[конец]" * 21, "вложенных"),
        ("[для каждого: Ответчик]" * 20 + "[конец]" * 20, "фрагментов"),
    ],
)
def test_a_broken_template_is_refused(source, cause):
    with pytest.raises(Refusal, match=cause):
        shaped(source)


def test_rows_notes_and_headers_are_shaped_too():
    def row(*texts):
        return Row([Cell(document(text).blocks) for text in texts])

    rows = [
        row("[для каждого: Ответчик][порядковый номер]", "[Ответчик][конец]"),
        row("[если Неустойка]Пени", "[Неустойка][конец]"),
        row("[если Неустойка]нет[конец]", "Итого"),
    ]
    note = Footnote(document("[если Сумма]сноска[конец]").blocks)
    source = Document(
        [Table(rows, [50, 50]), Paragraph([note])], header=document("УИД [УИД, если есть]").blocks
    )
    result = shaped(source)[0]
    cells = [[cell.blocks[0].text() for cell in each.cells] for each in result.blocks[0].rows]
    assert cells == [["1", "[Ответчик 1]"], ["2", "[Ответчик 2]"], ["", "Итого"]]
    assert [result.footnotes()[0].blocks[0].text(), result.header[0].text()] == ["сноска", ""]


def test_random_templates_give_what_their_tree_says_however_the_runs_are_cut():
    random = Random(0)

    def grown(depth):
        source, expected = "", ""
        for _ in range(random.randint(1, 3)):
            kind = random.choice(["words", "if", "each"] if depth else ["words"])
            if kind == "words":
                word = random.choice(["иск", "долг, ", "суд."])
                source, expected = source + word, expected + word
                continue
            (first, its), (second, others) = grown(depth - 1), grown(depth - 1)
            if kind == "each":
                source += f"[для каждого: Ответчик]{first}[между]{second}[конец]"
                expected += its + others + its
            else:
                holds = random.random() < 0.5
                source += f"[если {'Сумма' if holds else 'Неустойка'}]{first}[иначе]{second}[конец]"
                expected += its if holds else others
        return source, expected

    for _ in range(60):
        source, expected = grown(2)
        edges = [0, *sorted(random.choices(range(len(source)), k=8)), len(source)]
        runs = [Run(source[edges[at] : edges[at + 1]], CharStyle(bold=at % 2 == 0)) for at in range(9)]
        assert shaped(Document([Paragraph(runs)]))[0].text() == expected


def test_a_text_box_and_a_values_line_break_are_kept(home, tmp_path):
    filled, _ = new_from_template(
        FILES / "textbox-template.docx", read_card(FILES / "textbox-card.json"), home
    )
    write_document(filled, out := tmp_path / "out.docx")
    xml = zipfile.ZipFile(out).read("word/document.xml").decode()
    box = re.search("<w:txbxContent>.*</w:txbxContent>", xml)[0]
    assert re.sub("<[^>]+>", "", box) == "Рамка Лапшиной Зоей Ильиничной"
    assert docx.Document(out).paragraphs[-1].text == "Предмет: первая строка\nвторая строка."


def test_a_courts_template_keeps_its_letterhead_styles_and_sections(home, tmp_path):
    made = docx.Document()
    made.sections[0].different_first_page_header_footer = True
    made.sections[0].first_page_header.paragraphs[0].text = "Бланк: [Суд]"
    made.styles.add_style("Резолютивная", 1).font.bold = True
    for text in ("[для каждого: Ответчик]", "Взыскать с [Ответчик, род.].", "[конец]"):
        made.add_paragraph(text, "Резолютивная")
    made.add_section().orientation = WD_ORIENT.LANDSCAPE
    made.add_paragraph("Расчёт")
    made.save(template := tmp_path / "бланк.docx")
    write_document(new_from_template(template, CARD, home)[0], out := tmp_path / "out.docx")
    result = docx.Document(out)
    assert [(each.text, each.style.name) for each in result.paragraphs[:2]] == [
        ("Взыскать с ООО «Луч».", "Резолютивная"),
        ("Взыскать с Цоя Льва Ильича.", "Резолютивная"),
    ]
    assert [each.orientation for each in result.sections] == [WD_ORIENT.PORTRAIT, WD_ORIENT.LANDSCAPE]
    assert (
        result.sections[0].first_page_header.paragraphs[0].text
        == "Бланк: мировой судья судебного участка № 3 г. Твери"
    )
    assert set(zipfile.ZipFile(template).namelist()) <= set(zipfile.ZipFile(out).namelist())
