import pytest

from editor.case.card.model import Card, Party
from editor.document.model import Paragraph, Picture, Run
from editor.document.styles import CharStyle, ListLevel, Numbering, ParagraphStyle
from editor.drafting.publication.copy import Publication, find_maskings, published_copy
from tests.editor.drafting.acts import DECISION, document, plain


def published(source, card=None):
    act = Publication(source, card)
    return published_copy(act, [each for each in find_maskings(act) if each.is_default])


def test_a_whole_act():
    lines = plain(published(document())).split("\n")
    assert lines[:5] == DECISION.split("\n")[:5]
    assert lines[5].endswith(
        "Орловой Н.П., при секретаре Беловой К.А., с участием адвоката Громова С.С., рассмотрев в открытом "
        "судебном заседании гражданское дело по иску ФИО1 к ФИО2 о взыскании долга,"
    )
    assert lines[7].startswith("ФИО1 обратилась в суд с иском к ФИО2. В обоснование указала, что 10.01.2025")
    assert lines[8] == "ФИО2, извещенный по адресу: <адрес>, тел. <данные изъяты>, в заседание не явился."
    assert lines[9] == "Свидетель ФИО3 показал, что видел, как ФИО1 передавала деньги ФИО2."
    assert lines[13].startswith(
        "Взыскать с ФИО2, ДД.ММ.ГГГГ года рождения, уроженца <адрес> (паспорт №, ИНН №), в пользу ФИО1 долг "
        "в размере 120 000 руб."
    )
    assert lines[-1] == "Судья Н.П. Орлова"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ЛАПТЕВОЙ ВЕРЕ СЕРГЕЕВНЕ", "ФИО1"),
        ("Вера Сергеевна ушла", "ФИО1 ушла"),
        ("карта на имя VERA LAPTEVA", "карта на имя ФИО1"),
        ("передано Лaптевoй", "передано ФИО1"),
        ("передано Лап\xadтевой", "передано ФИО1"),
        ("подпись Л а п т е в а", "подпись ФИО1"),
        ("супруги Гуреевы и лаптева", "супруги ФИО2 и ФИО1"),
        ("свидетель Орлова Т.Т. показала", "свидетель ФИО4 показала"),
        ("секретарь общества Зуева А.А. показала", "секретарь общества ФИО4 показала"),
        ("защитник Гуреева О.И. возражал", "защитник ФИО2 возражал"),
        ("от имени Зуевой А.А. выдана доверенность", "от имени ФИО4 выдана доверенность"),
        ("выступил прокурор. Зуев А.А. ушел", "выступил прокурор. ФИО4 ушел"),
        ("явились прокурор, Зуев А.А. и другие", "явились прокурор, ФИО4 и другие"),
        ("судья ПОСТАНОВИЛ: Зуев А.А. виновен", "судья ПОСТАНОВИЛ: ФИО4 виновен"),
        ("свидетелю по делу Мрез М.П. разъяснено", "свидетелю по делу ФИО4 разъяснено"),
        ("Жуликов А.А. ушел. Жуликов вернулся", "ФИО4 ушел. ФИО4 вернулся"),
        ("свидетель Нгуен Тхи Хоа показала", "свидетель ФИО4 показала"),
        ("Экгардт пояснил иное", "ФИО4 пояснил иное"),
        ("с 14.03.1986 по документу 2814 561203", "с ДД.ММ.ГГГГ по документу №"),
        ("паспорт серии 28 14 № 561204, выдан ОВД Заволжского района г. Твери 05.06.2006, код подразделения 692-003",
         "паспорт серии №, выдан <данные изъяты>, код подразделения №"),
        ("сын 4.3.2015 г.р., дочь 04/03/2016 г.р.", "сын ДД.ММ.ГГГГ г.р., дочь ДД.ММ.ГГГГ г.р."),
        ("дочь 2015 года рождения", "дочь ДД.ММ.ГГГГ года рождения"),
        ("ООО «Виктория» (ИНН 6950123450, ОГРН 1027700132195), больница им. Семашко", None),
        ("ст. 15 Закона РФ от 07.02.1992 № 2300-1, судебный участок № 105, дело № 2-71/2025", None),
        ("УФК по Тверской области, БИК 012809106, счет 03100643000000013600, КБК 18811601201019000140", None),
    ],
)  # fmt: skip
def test_in_an_act(text, expected):
    result = plain(published(document(DECISION.replace("Суд считает", f"{text}\nСуд считает"))))
    assert result.split("\n")[10] == (expected or text)


def test_new_masks_do_not_reuse_the_numbers_of_old_ones():
    assert plain(published(document("ФИО2 и Зуев А.А. пришли"))) == "ФИО2 и ФИО3 пришли"


def test_the_card_tells_what_the_text_does_not():
    card = Card((Party("истец", "Топор Олег Ильич", details={"место работы": "завод Искра"}),))
    assert (
        plain(published(document("Деньги Топору выдал завод Искра"), card))
        == "Деньги ФИО1 выдал <данные изъяты>"
    )


def test_links_pictures_and_list_labels_hide_nothing():
    source = document()
    label = Numbering(1, (ListLevel(template="Довод Гуреева %1."),))
    inlines = [
        Run("почта", CharStyle(link="mailto:gureev@example.org")),
        Picture(b"scan", "image/png", 9, 9, "Гуреев"),
    ]
    source.blocks.append(Paragraph(inlines, ParagraphStyle(numbering=label)))
    copy = published(source)
    assert copy.blocks[-1].text() == "почта<изображение>"
    assert "уреев" not in repr(copy)
    assert "gureev" not in repr(copy)
