import random

import pytest

from ml.facts.citations import Law, parse_citations


def brief(text):
    """«ГК 809/1»: the law, then each provision."""
    return [
        " ".join(
            [
                (each.law.code or each.law.number or each.law.title) if each.law else "?",
                *(
                    "/".join(filter(None, (one.article, *one.path)))
                    + (f"..{one.last_article}" if one.last_article else "")
                    + (f" абз {one.paragraph}" if one.paragraph else "")
                    for one in each.references
                ),
            ]
        )
        for each in parse_citations(text)
    ]


@pytest.mark.parametrize(
    ("text", "parsed"),
    [
        ("Согласно п. 1 ст. 809 ГК РФ заём", "ГК 809/1"),
        ("частью первой статьи 56 Гражданского процессуального кодекса Российской Федерации", "ГПК 56/1"),
        ("ст.ст. 12, 56, 194-199 ГПК РФ, суд", "ГПК 12 56 194..199"),
        ("по ч. 3 ст. 30, п. «б» ч. 2 ст. 228.1 УК РФ", "УК 30/3 228.1/2/б"),
        ("по ст.ст. 30 ч.3 и 228.1 ч.2 п.п. «а,б» УК РФ", "УК 30/3 228.1/2/а 228.1/2/б"),
        ("ст. 228-1 ч. 1 УК РФ", "УК 228.1/1"),
        ("ст. 228 прим. 1 УК РФ", "УК 228.1"),
        ("ч. 11 ст. 153¹⁰ ГПК РФ", "ГПК 153.10/11"),
        ("в соответствии сч. 1 ст. 112 ГПК РФлицам", "ГПК 112/1"),
        ("пунктами с 1 по 3 статьи 18 Закона № 54 ФЗ", "54-ФЗ 18/1 18/2 18/3"),
        ("ст. 123.20-1 ГК РФ", "ГК 123.20-1"),
        ("ст.ст. 29.9. – 29.11 Кодекса РФ об административных правонарушениях", "КоАП 29.9..29.11"),
        ("ч.1 ст.20.25 КРФобАП", "КоАП 20.25/1"),
        ("п. 1 и п. 2 ч. 4 ст. 5 Закона N 54-ФЗ", "54-ФЗ 5/4/1 5/4/2"),
        ("пп. 1 п. 1 ст. 333.19 НК РФ", "НК 333.19/1/1"),
        ("пунктами 1 - 3 статьи 14 Закона о защите прав потребителей вред", "2300-1 14/1 14/2 14/3"),
        ("абзацем вторым пункта 3 статьи 1252 ГК", "ГК 1252/3 абз 2"),
        ("статей 17 (часть 3), 55 (часть 3) и 71 Конституции РФ", "Конституция 17/3 55/3 71"),
        ("п. 2 примечания к ст. 228 УК РФ", "УК 228/примечание/2"),
        ("п. 34 постановления Пленума Верховного Суда РФ от 28 июня 2012 г. № 17", "17 34"),
        ("ст. 3.5 КоАП г. Москвы", "КоАП г. 3.5"),
        ("ст. 144 УК РСФСР", "УК РСФСР 144"),
        ("Федеральным законом от 30.12.2004 № 214-ФЗ", "214-ФЗ"),
    ],
)
def test_parses_as_courts_write(text, parsed):
    assert brief(text) == [parsed]


def test_later_citations_lean_on_earlier_ones():
    text = (
        "По ст. 809 ГК РФ и ст. 1 Федерального закона от 13.07.2015 № 218-ФЗ «О государственной регистрации "
        "недвижимости» (далее — Закон о регистрации). В силу ст. 810 того же Кодекса и п. 2 данной статьи. "
        "Согласно ст. 14 Закона о регистрации, ст. 15 названного Закона."
    )
    assert brief(text)[2:] == ["218-ФЗ", "ГК 810", "ГК 810/2", "218-ФЗ 14", "218-ФЗ 15"]
    assert [each.is_named for each in parse_citations(text)[3:]] == [False, False, True, False]


@pytest.mark.parametrize(
    "text",
    [
        "согласно п. 2.1 кредитного договора",
        "в 14 ч. 20 мин.",
        "в/ч 12345",
        "часть 300 рублей",
        "ООО УК «Луч» и следователь СК РФ",
        "закон не запрещает",
        "постановлением от 12.03.2020 № 15",
    ],
)
def test_other_words_are_no_citation(text):
    assert parse_citations(text) == []


def test_a_number_alone_does_not_make_two_statutes_one():
    meetings, tills = Law("statute", "", "54-ФЗ", "2004-06-19"), Law("statute", "", "54-ФЗ", "2003-05-22")
    assert not meetings.is_same(tills)
    assert meetings.is_same(Law("statute", number="54-ФЗ"))


def test_any_pieces_give_ordered_spans():
    pieces = (
        "ст.|ч.|п.|абз.|1|228.1|-|,|и|«а»|(|)|ГК РФ|Закона|от|12.03.2020|№|5-ФЗ|«О|»|примечания к|¹|\n|первой"
    )
    generator = random.Random(17)
    for _ in range(1500):
        text = "".join(
            each + generator.choice(("", " ", " ")) for each in generator.choices(pieces.split("|"), k=14)
        )
        edges = [edge for each in parse_citations(text) for edge in (each.start, each.end)]
        assert edges == sorted(edges), text
