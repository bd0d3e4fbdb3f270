from random import Random

import pytest

from ml.facts.analysis import Analysis
from ml.facts.persons import find_persons
from ml.russian.declension import CASES, case_after, decline
from ml.russian.government import case_odds
from ml.russian.names import FullName
from ml.russian.people import name_key


def pieces(text):
    return [text[each.start : each.end] for each in Analysis(text).name_pieces]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("по иску Ивановой Анны Петровны к ООО «Луч»", ["Ивановой", "Анны", "Петровны"]),
        ("Судья Н.П.Орлова", ["Н.П.", "Орлова"]),
        ("Жуликов И.А. пояснил. Жуликов ушел.", ["Жуликов", "И.А.", "Жуликов"]),
        ("Свидетель Мороз показал", ["Мороз"]),
        ("Свидетель Рабинович А.А. показал", ["Рабинович", "А.А."]),
        ("в отношении КИМ ОЛЬГИ ИЛЬИНИЧНЫ", ["КИМ", "ОЛЬГИ", "ИЛЬИНИЧНЫ"]),
        ("к Мамедову Али Гусейн оглы", ["Мамедову", "Али", "Гусейн оглы"]),
        ("с Лаптева\nО.И. взыскать", ["Лаптева", "О.И."]),
        ("суд г. Твери Орлова Н.П.", ["Орлова", "Н.П."]),
        ("гражданина Российской Федерации, ст. 15 ГК РФ", []),
        ("сказал А.Р. После этого ушел", ["А.Р."]),
    ],
)
def test_pieces(text, expected):
    assert pieces(text) == expected


@pytest.mark.parametrize(
    ("word", "part"),
    [(word, "surname") for word in ("Кравец", "Коломиец", "Цой", "Толстой", "Бабий", "Ким", "Петров-Водкин")]
    + [(word, "given") for word in ("Дмитрий", "Андрей", "Артем", "Павел", "Лев", "Илья")],
)
def test_a_name_has_one_key_in_every_case(word, part):
    assert {name_key(decline(word, part, False, case)) for case in CASES} == {name_key(word)}


@pytest.mark.parametrize(
    ("before", "after", "case"),
    [
        ("Взыскать с ", " в пользу истца", "gent"),
        ("по иску банка к ", " о взыскании", "datv"),
        ("договор, заключенный между истцом и ", ", расторгнут", "ablt"),
        ("при секретаре ", ", рассмотрев", "loct"),
        ("Признать ", " виновной в совершении", "accs"),
        ("В судебном заседании ", " пояснила, что", "nomn"),
        ("Назначить подсудимому ", " наказание", "datv"),
        ("Доказательств, представленных ", ", достаточно", "ablt"),
    ],
)
def test_case_from_context(before, after, case):
    assert case_after(before, after) == case


@pytest.mark.parametrize(
    ("before", "case"),
    [
        ("Суд вызвал истца ", "accs"),
        ("Инспектор остановил водителя ", "accs"),
        ("Суд выслушал потерпевшую ", "accs"),
        ("Суд огласил показания свидетеля ", "gent"),
        ("Суд разъяснил истцу ", "datv"),
        ("Как пояснила свидетель ", "nomn"),
        ("Договор между банком и ", "ablt"),
        ("Договор заключен между администрацией г. Твери, с одной стороны, и ", "ablt"),
        ("Договор между сторонами расторгнут, и ", "nomn"),
        ("Банк предъявил иск к ООО «Луч» и ", "datv"),
        ("Взыскать солидарно с общества «Луч» и ", "gent"),
        ("Суд заслушал прокурора и ", "accs"),
        ("Акт подписан комиссией и ", "ablt"),
    ],
)
def test_case_while_the_sentence_is_being_typed(before, case):
    assert case_after(before) == case


def test_any_words_around_a_name_give_odds():
    words = 'и между не банком ООО « » " «Луч» истца вызвал Иванову А.П. , . : \n 5 № г. <адрес> Р Е Ш И Л 😀'
    random = Random(0)
    for _ in range(500):
        before, after = (" ".join(random.choices(words.split(" "), k=random.randrange(7))) for _ in range(2))
        assert sum(case_odds(f"{before} ", random.choice([after, None])).values()) == pytest.approx(1)


def test_mentions_are_grouped_and_namesakes_kept_apart():
    text = (
        "по иску Ивановой Анны Петровны к Иванову Олегу Ильичу и Кравцу Л.Л. Иванова А.П. просила, "
        "а Иванов О.И. возражал. Анна Петровна передала Кравцу расписку. Кравец Л.Л. не явился."
    )
    assert [(person.name, len(person.mentions)) for person in find_persons(text)] == [
        (FullName("Иванова", "Анна", "Петровна", True), 3),
        (FullName("Иванов", "Олег", "Ильич"), 2),
        (FullName("Кравец", "Л", "Л"), 3),
    ]
