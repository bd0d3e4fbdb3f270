import pytest

from ml.facts import identifiers
from ml.facts.analysis import Analysis


@pytest.mark.parametrize(
    ("is_valid", "number"),
    [
        (identifiers.is_valid_uid, "69RS0036-01-2027-000015-89"),
        (identifiers.is_valid_inn, "6950123450"),
        (identifiers.is_valid_inn, "695012345651"),
        (identifiers.is_valid_ogrn, "1027700132195"),
        (identifiers.is_valid_snils, "11223344595"),
    ],
)
def test_check_digits(is_valid, number):
    assert is_valid(number)
    assert not is_valid(number[:-1] + str((int(number[-1]) + 1) % 10))


@pytest.mark.parametrize(
    ("before", "value", "kind"),
    [
        ("ИНН/КПП ", "6950123450", "inn"),
        ("тел. ", "+7 (910) 532-14-78", "phone"),
        ("паспорт ", "28 14 № 561203", "passport"),
        ("знак ", "К 471 МТ 69", "plate"),
        ("автомобиль ", "XTA219010K0587412", "vin"),
        ("участок ", "69:40:0100234:118", "cadastral"),
        ("на карту ", "4276 63** **** 5678", "card"),
    ],
)
def test_kinds(before, value, kind):
    text = f"{before}{value}, а также 1 500 000 руб. и 123456789 руб."
    assert [(each.kind, text[each.start : each.end]) for each in identifiers.find_identifiers(text)] == [
        (kind, value)
    ]


@pytest.mark.parametrize(
    ("before", "address"),
    [
        ("по адресу: ", "170002, Тверь, пр-т Чайковского, 28/2"),
        ("в ", "квартире № 7 дома 12 по ул. 8 Марта"),
        ("уроженца ", "пос. Заречный Калининского района"),
        ("проживает в ", "Торжке"),
        ("на ", "2-й Смоленский пер., д. 3, корп. 1"),
    ],
)
def test_addresses(before, address):
    text = f"Заволжский районный суд г. Твери (л.д. 5) установил: {before}{address}, где"
    assert [each.key for each in Analysis(text).facts("address")] == [address]
