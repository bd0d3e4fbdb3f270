import pytest

from editor.document.model import Paragraph, Run
from editor.drafting.act import Act
from editor.drafting.check import check, quote
from tests.editor.drafting.acts import DECISION, changed, document, plain


def found(text, home):
    act = Act(document(text))
    return [(each.kind, quote(act, each)) for each in check(act, home)]


@pytest.mark.parametrize(
    "text",
    [
        DECISION,
        "Просто заметка: Иванова А.П. обратилась в суд.",
        changed(
            "Свидетель Мороз А.А. показал", "Брат ответчика Гуреев П.И., Гуреев О.И. и Гуреева О.И. показали"
        ),
        changed("Свидетель Мороз А.А. показал", "Автомобиль Гуреева О.И. стоял. Мать Гуреева О.И. показала"),
        changed(
            "Решение может",
            "Взыскать с Гуреева О.И. пени из расчета 100 руб. в день и госпошлину 4 852 руб.\nРешение может",
        ),
        changed(
            "Руководствуясь",
            "Дело рассмотрено в упрощенном порядке. Руководствуясь",
            changed("месяца", "15 дней"),
        ),
    ],
)
def test_no_false_alarm(text, home):
    assert found(text, home) == []


@pytest.mark.parametrize(
    ("old", "new", "kind", "words"),
    [
        ("Лаптевой Веры Сергеевны", "Зуевой Ирины Львовны", "stranger", "Зуевой Ирины Львовны"),
        ("Лаптевой Веры Сергеевны", "ООО «Луч»", "stranger", "Луч"),
        ("Н.П. Орлова", "А.А. Зуев", "stranger", "А.А. Зуев"),
        ("Гуреева Олега Ильича", "Гуреева Олега Ивановича", "spelling", "Гуреева Олега Ивановича"),
        ("Лаптевой В.С.", "Лаптевой В.Г.", "spelling", "Лаптевой В.Г."),
        ("Лаптевой В.С.", "Латпевой В.С.", "spelling", "Латпевой В.С."),
        ("обратилась", "обратился", "gender", "Лаптева В.С. обратился"),
        (
            "сто двадцать восемь",
            "сто двадцать семь",
            "sum-in-words",
            "128 400 (сто двадцать семь тысяч четыреста) рублей",
        ),
        ("128 400 (сто двадцать восемь тысяч четыреста) рублей", "129 400 руб", "total", "129 400 руб."),
        (
            "ответчику 120 000 руб.",
            "ответчику 120 000 руб., из которых 90 000 руб. наличными и 20 000 руб. переводом,",
            "total",
            "120 000 руб.",
        ),
        (
            "Решение может",
            "Взыскать расходы на эксперта 7 300 руб.\nРешение может",
            "unexplained-sum",
            "7 300 руб.",
        ),
        ("Решение может", "Всего взыскать 256 000 руб.\nРешение может", "total", "256 000 руб."),
        (
            "Руководствуясь",
            "Иск заявлен на 128 500 руб. (120 000 + 8 400).\nРуководствуясь",
            "total",
            "128 500 руб.",
        ),
        (
            "Руководствуясь",
            "Цена иска: 120 000 + 8 400 = 128 500 руб.\nРуководствуясь",
            "total",
            "128 500 руб.",
        ),
        ("10.01.2025", "29.02.2025", "date", "29.02.2025"),
        ("10.01.2025", "10.01.2052", "date", "10.01.2052"),
        ("10.01.2025", "с 10.01.2025 по 09.01.2025", "date", "10.01.2025 по 09.01.2025"),
        ("000015-89", "000016-89", "identifier", "69RS0036-01-2027-000016-89"),
        ("000015-89", "00015-89", "identifier", "69RS0036-01-2027-00015-89"),
        ("695012345651", "69501234565", "identifier", "69501234565"),
        ("695012345651", "695012345652", "identifier", "695012345652"),
        ("Именем Российской Федерации\n", "", "missing-part", "РЕШЕНИЕ"),
        ("3 апреля 2026 года ", "", "missing-part", "РЕШЕНИЕ"),
        (
            "Решение может быть обжаловано в Тверской областной суд в течение месяца.\n",
            "",
            "missing-part",
            "Судья Н.П. Орлова",
        ),
        ("УСТАНОВИЛ:\n", "", "missing-part", "РЕШИЛ:"),
        ("месяца", "10 (десяти) дней", "appeal-term", "10 (десяти) дней"),
        ("по расписке", "[основание]", "field", "[основание]"),
        ("по расписке", "{{basis}}", "field", "{{basis}}"),
        ("по расписке", "в сумме ______ руб.", "field", "______"),
        ("Свидетель Мороз", "Истец Зуев", "leftover", "Зуев А.А."),
    ],
)
def test_a_slip_gives_one_finding(old, new, kind, words, home):
    assert found(changed(old, new), home) == [(kind, words)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("обратилась", "обратился"),
        ("месяца", "десяти дней"),
        ("Лаптевой В.С.", "Лаптивой В.С."),
        ("к Гурееву Олегу", "к Горееву Олегу"),
    ],
)
def test_a_certain_fix_restores_the_act(old, new, home):
    act = Act(document(changed(old, new)))
    [finding] = check(act, home)
    assert plain(act.edited([finding.fix])) == DECISION


def test_no_fix_is_offered_when_either_side_may_be_right(home):
    for old, new in (("Ильича", "Ивановича"), ("сто двадцать восемь", "сто двадцать семь")):
        assert [each.fix for each in check(Act(document(changed(old, new))), home)] == [None]


def test_the_old_number_in_the_header(home):
    source = document()
    source.header = [Paragraph([Run("Дело № 2-0088/26")]), Paragraph([Run("Дело № 2-71/2025")])]
    act = Act(source)
    assert [(each.kind, quote(act, each)) for each in check(act, home)] == [("leftover", "2-71/2025")]
