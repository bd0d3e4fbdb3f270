import datetime
from decimal import Decimal
from random import Random

import pytest

from ml.facts.amounts import find_amounts, parse_amount, write_amount
from ml.facts.dates import find_dates, parse_date, write_date


@pytest.mark.parametrize(
    ("text", "value", "in_words"),
    [
        ("28 595, 13 руб.", "28595.13", None),
        ("278 руб., 34 коп.", "278.34", None),
        ("1.500,5 рублей", "1500.5", None),
        ("10 тыс. руб.", "10000", None),
        ("5 000 (пяти тысяч) рублей", "5000", "5000"),
        ("5 000 рублей (шесть тысяч рублей 20 копеек)", "5000", "6000.20"),
        ("1 174,24 (Одна тысяча сто семьдесят четыре рубля 24 копейки)", "1174.24", "1174.24"),
        ("пять тысяч (6000) рублей", "6000", "5000"),
    ],
)
def test_amounts(text, value, in_words):
    [amount] = find_amounts(f"в размере {text} с ответчика")
    assert (amount.value, amount.in_words) == (Decimal(value), in_words and Decimal(in_words))
    assert amount.end - amount.start == len(text)


def test_an_aside_in_brackets_is_not_the_sum_in_words():
    assert [each[:4] for each in find_amounts("500 руб. (две квитанции)")] == [(0, 8, 500, None)]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("1", "1 (один) рубль 00 копеек"),
        ("112.11", "112 (сто двенадцать) рублей 11 копеек"),
        ("21002.21", "21\xa0002 (двадцать одна тысяча два) рубля 21 копейка"),
    ],
)
def test_sum_in_words(value, expected):
    assert write_amount(Decimal(value), with_words=True) == expected


def test_what_is_written_is_read_back():
    random = Random(0)
    for _ in range(300):
        value = Decimal(random.randrange(10 ** random.randint(1, 14))) / 100
        [amount] = find_amounts(write_amount(value, with_words=True))
        assert amount.value == amount.in_words == parse_amount(write_amount(value)) == value
        date = datetime.date(1950, 1, 1) + datetime.timedelta(random.randrange(36000))
        assert (
            parse_date(write_date(date))
            == parse_date(write_date(date, False))
            == parse_date(str(date))
            == date
        )


@pytest.mark.parametrize("text", ["1,500", "-5", "много", "1 500 $", "1" * 20, ""])
def test_no_sum_is_guessed(text):
    assert parse_amount(text) is None


def test_dates():
    found = find_dates("«28» февраля 2020 года, 31.04.2020г., п. 1.12.13 договора, от 05.06.19, 00.00.0000")
    assert [each[2:5] for each in found] == [(28, 2, 2020), (31, 4, 2020), (5, 6, 2019)]
    assert found[1].value is None


def test_words_after_a_stray_full_stop():
    amount, other = find_amounts("1 600 рублей. (одна тысяча двести рублей) и 7 рублей. (по чеку)")
    assert (amount.value, amount.in_words, other.in_words) == (1600, 1200, None)
