from random import Random

import pytest

from ml.facts.persons import find_persons
from ml.russian.declension import CASES
from ml.russian.names import FullName, parse_name
from ml.russian.titles import decline_title, in_gender, title_gender
from ml.training.invented import Inventor


@pytest.mark.parametrize(
    ("name", "case", "expected"),
    [
        ("Иванова Анна Петровна", "gent", "Ивановой Анны Петровны"),
        ("Анна Петровна Иванова", "accs", "Иванову Анну Петровну"),
        ("Шевченко Любовь Ильинична", "ablt", "Шевченко Любовью Ильиничной"),
        ("Коваль Ирина Олеговна", "datv", "Коваль Ирине Олеговне"),
        ("Коваль Павел Олегович", "datv", "Ковалю Павлу Олеговичу"),
        ("Черных Лев Ильич", "gent", "Черных Льва Ильича"),
        ("Римская-Корсакова Вера Львовна", "gent", "Римской-Корсаковой Веры Львовны"),
        ("Петров-Водкин Илья Кузьмич", "ablt", "Петровым-Водкиным Ильей Кузьмичом"),
        ("Кузнец Олег Ильич", "gent", "Кузнеца Олега Ильича"),
        ("Эрлих Олег Ильич", "datv", "Эрлиху Олегу Ильичу"),
        ("Мамедов Али Гусейн оглы", "datv", "Мамедову Али Гусейн оглы"),
        ("Алиева Лейла Ариф кызы", "gent", "Алиевой Лейлы Ариф кызы"),
        ("ИВАНОВА АННА ПЕТРОВНА", "datv", "Ивановой Анне Петровне"),
        ("Н.П. Орлова", "gent", "Орловой Н.П."),
    ],
)
def test_declension(name, case, expected):
    assert parse_name(name).written(case) == expected


@pytest.mark.parametrize(
    "text", ["ООО «Луч»", "ООО Луч", "Администрация Твери", "Почта России", "", "Банк ВТБ"]
)
def test_not_a_name(text):
    assert parse_name(text) is None


def test_a_full_name_comes_back_from_any_case():
    invent, random = Inventor("names"), Random(1)
    for _ in range(150):
        female = random.random() < 0.5
        name = FullName(invent.surname(female), invent.given_name(female), invent.patronymic(female), female)
        written = name.written(random.choice(CASES))
        assert [person.name for person in find_persons(f"дело, {written}, и {name.written('datv')}")] == [
            name
        ], written


@pytest.mark.parametrize(
    ("title", "case", "expected", "gender"),
    [
        ("Заволжский районный суд г. Твери", "gent", "Заволжского районного суда г. Твери", "masc"),
        ("Тверской областной суд", "accs", "Тверской областной суд", "masc"),
        ("Мировой судья судебного участка № 5", "datv", "Мировому судье судебного участка № 5", "masc"),
        ("публичное акционерное общество «Банк»", "ablt", "публичным акционерным обществом «Банк»", "neut"),
        ("Администрация города Твери", "accs", "Администрацию города Твери", "femn"),
        ("Межрайонная ИФНС № 9", "nomn", "Межрайонная ИФНС № 9", "femn"),
        ("Межрайонная ИФНС № 9", "datv", "Межрайонной ИФНС № 9", "femn"),
        ("ООО «Луч»", "datv", "ООО «Луч»", "neut"),
    ],
)
def test_titles(title, case, expected, gender):
    assert decline_title(title, case) == expected
    assert decline_title(expected, "nomn", (case,)) == title
    assert title_gender(title) == gender


def test_words_take_a_gender():
    assert [in_gender("не явился", each) for each in ("femn", "neut", "plur")] == [
        "не явилась",
        "не явилось",
        "не явились",
    ]
    assert [in_gender(each, "femn") for each in ("Извещен", "пришел", "ответчик", "ему")] == [
        "Извещена",
        "пришла",
        "ответчик",
        "ей",
    ]
