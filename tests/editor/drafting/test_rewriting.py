import re
from dataclasses import replace

import pytest

from editor.case.act import Act
from editor.case.card.case import CaseFile
from editor.case.card.model import Card, Party
from editor.case.card.reading import read_card_from
from editor.drafting.check import check, quote
from editor.drafting.rewriting.sample import Sample, as_template, new_from_sample
from editor.drafting.rewriting.update import apply_card
from editor.drafting.templates.library import built_in_templates, new_from_template
from editor.law.terms import term_fields
from tests.editor.drafting.acts import DECISION, document, plain


def card(claimant, *defendants, **values):
    sides = [Party(role, name) for name in defendants for role in ("ответчик", "подсудимый")]
    return Card((Party("истец", claimant), *sides), values)


def updated(source, case, new, home):
    act = Act(source)
    edits, case = apply_card(act, case, new, term_fields(home))
    return act.edited(edits), case


def with_card_changed(text, home, names=(), values=()):
    old = read_card_from(Act(document(text)))
    parties = tuple(Party(each.role, dict(names).get(each.role, each.name)) for each in old.parties)
    return plain(
        updated(document(text), CaseFile(old), Card(parties, {**old.values, **dict(values)}), home)[0]
    )


@pytest.mark.parametrize("template", built_in_templates(), ids=lambda each: each.path.stem)
def test_changing_the_card_gives_what_the_new_card_would_have(template, home):
    cards = [
        card("Шевченко Анна Петровна", "ООО «Луч»", Сумма="500", Госпошлина="500", Дата="01.02.2027"),
        card("Кравец Лев Ильич", "Зуева Вера Ильинична", "Цой Олег Ильич", Сумма="700", Госпошлина="500"),
        card("Администрация города Твери", "Петров-Водкин Илья Ильич", Дата="03.04.2027"),
        Card(),
    ]
    result, case = new_from_template(template.path, cards[0], home)
    for each in cards[1:]:
        result, case = updated(result, case, each, home)
        expected = plain(new_from_template(template.path, each, home)[0])
        assert plain(result).replace(".", "") == expected.replace(".", "")


def test_a_value_that_looks_like_a_field_stays_text(home):
    first = card("Цой Лев Ильич", Предмет="[Истец] {0} \\1")
    result, case = updated(document("о [Предмет] сказано"), CaseFile(), first, home)
    assert plain(updated(result, case, first, home)[0]) == "о [Истец] {0} \\1 сказано"


def test_what_the_clerk_retyped_is_left_alone(home):
    _, case = updated(
        document("Долг равен [Сумма, руб.] и не погашен"), CaseFile(), Card(values={"Сумма": "500"}), home
    )
    retyped = "Долг равен 600 руб. и не погашен. Штраф, как было сказано выше, равен 500 руб. ровно"
    assert "600 руб." in plain(updated(document(retyped), case, Card(values={"Сумма": "700"}), home)[0])


def test_an_opened_act_follows_its_card_in_case_and_gender(home):
    text = with_card_changed(DECISION, home, {"истец": "Кравец Лев Ильич", "ответчик": "Зуева Мария Львовна"})
    assert "по иску Кравца Льва Ильича к Зуевой Марии Львовне о" in text
    assert (
        "Кравец Л.И. обратился в суд с иском к Зуевой М.Л. В обоснование указал, что 10.01.2025 он передал"
        in text
    )
    assert "Просил взыскать" in text
    assert "Зуева М.Л., извещенная по адресу" in text
    assert "в заседание не явилась." in text
    assert "показал, что видел, как Кравец передавал деньги Зуевой." in text
    assert "с Зуевой Марии Львовны, 14.03.1986 года рождения, уроженки г. Ржева" in text
    assert "Лаптев" not in text
    assert "Гуреев" not in text


def test_a_name_cleared_on_the_card_leaves_fields(home):
    assert "[Истец, кратко] [Истец: обратился/обратилась] в суд" in with_card_changed(
        DECISION, home, {"истец": ""}
    )


def test_a_company_and_a_person_change_places(home):
    text = with_card_changed(DECISION, home, {"истец": "акционерное общество «Луч»"})
    assert "Акционерное общество «Луч» обратилось в суд" in text
    text = with_card_changed(
        text.replace("пользу акционерного общества", "пользу АО"), home, {"истец": "Цой Вера Ильинична"}
    )
    assert "Цой В.И. обратилась в суд" in text
    assert "в пользу Цой Веры Ильиничны долг" in text


def test_a_sum_changes_where_it_is_awarded_and_not_where_it_is_a_fact(home):
    text = with_card_changed(
        DECISION, home, values={"Долг": "100000", "Дата": "04.05.2026", "Номер дела": "2-1/2026"}
    )
    assert "передала ответчику 120 000 руб." in text
    assert "подлежит взысканию 100 000 руб." in text
    assert "долг в размере 100 000 руб. и" in text
    assert text.startswith("Дело № 2-1/2026\n")
    assert "\n4 мая 2026 года г. Тверь" in text


def from_sample(text, home, **names):
    sample = Sample(document(text))
    return new_from_sample(
        sample, [Party(party.role, names.get(party.role, "")) for party, _ in sample.cast], home
    )


def test_nothing_of_the_sample_stays(home):
    result, case = from_sample(DECISION, home, истец="Кравец Лев Ильич", суд="Ржевский городской суд")
    text = plain(result)
    assert not re.search("Лаптев|Гуреев|Мороз|Орлов|Белов|Громов|Заволж|Торж", text)
    assert re.findall(r"\d+", re.sub(r"\[.*?\]", "", text)) == ["194", "199"]
    assert "Кравец Л.И. обратился в суд с иском к [Ответчик, дат., кратко]. В обоснование" in text
    assert "не [Ответчик: явился/явилась]" in text
    assert "долг в размере [Долг, руб.]" in text
    assert "ответчику [Долг, руб.] по" in text
    assert "[Дата 3, цифрами] года рождения" in text
    assert "ст. 194–199 ГПК РФ" in text
    pasted = Act(document(text + "\nКопию направить Гурееву О.И."))
    assert [quote(pasted, each) for each in check(pasted, home, case) if each.kind == "leftover"] == [
        "Гурееву О.И."
    ]


def test_a_published_act_serves_as_a_sample_and_gets_the_current_term(home):
    text = (
        "ПРИГОВОР\nуголовное дело в отношении ФИО1, ДД.ММ.ГГГГ года рождения, проживающего в "
        "<адрес>,\nустановил:\n"
        "Подсудимый ФИО1 вину признал.\nприговорил:\nПризнать ФИО1 виновным и назначить ему штраф.\n"
        "Приговор может быть обжалован в течение 10 суток."
    )
    assert plain(from_sample(text, home, подсудимый="Зуева Вера Ильинична")[0]) == (
        "ПРИГОВОР\nуголовное дело в отношении Зуевой Веры Ильиничны, [дата] года рождения, проживающей в "
        "[адрес],\nустановил:\n"
        "Подсудимая Зуева В.И. вину признала.\nприговорил:\nПризнать Зуеву Веру Ильиничну виновной и "
        "назначить ей штраф.\n"
        "Приговор может быть обжалован в течение пятнадцати суток."
    )


def test_a_pronoun_that_may_mean_a_thing_becomes_a_choice(home):
    result, _ = from_sample("Истец Зуев В.И. купил телефон и сдал его.", home, истец="Цой Вера Ильинична")
    assert plain(result) == "Истец Цой В.И. купила телефон и сдала [ее/его]."


def test_an_act_saved_as_a_template_fills_back_to_itself(home):
    template = as_template(document(), CaseFile(), home)
    own = read_card_from(Act(document()))
    assert "Лаптев" not in template.text()
    refilled = plain(updated(template, CaseFile(), replace(own, values={}), home)[0])
    assert "Лаптева В.С. обратилась в суд с иском к Гурееву О.И. В обоснование указала" in refilled
    assert refilled.endswith("в Тверской областной суд в течение месяца.\nСудья Н.П. Орлова")
