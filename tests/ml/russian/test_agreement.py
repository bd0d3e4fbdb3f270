import pytest

from ml.russian.agreement import find_attributes, find_predicates
from ml.russian.sentences import Sentences


@pytest.mark.parametrize(
    ("rest", "verbs"),
    [
        (" вину признал, в содеянном раскаялся.", ["признала", "раскаялась"]),
        (", находясь дома, незаконно хранил вещество, которое было изъято.", ["хранила"]),
        (" не явился, извещен надлежащим образом.", ["явилась", "извещена"]),
        (" пояснил, что магазин отказал.", ["пояснила"]),
        (" показал, что не видел истца.", ["показала", "видела"]),
        (" показал, что приехал наряд.", ["показала"]),
        (" ушел, суд продолжил заседание.", ["ушла"]),
        (" Суд установил иное.", []),
    ],
)
def test_predicates(rest, verbs):
    text = f"Иванов А.А.{rest}"
    assert [each.feminine for each in find_predicates(text, len("Иванов А.А."), len(text))] == verbs


def test_attributes_stop_at_what_describes_something_else():
    text = (
        ", уроженца Твери, проживающего по адресу: Тверь, ранее не судимого, обвиняемого в деянии, "
        "предусмотренного"
    )
    found = find_attributes(text, 0, len(text), False, "gent")
    assert [each.feminine for each in found] == ["уроженки", "проживающей", "судимой", "обвиняемой"]


def test_sentences():
    text = "Суд г. Твери взыскал 5 руб. Иск к Иванову А.А. Петров не заявлял. Жалоба Иванова А.А. Суд отказал"
    sentences = Sentences(text)
    spans = dict.fromkeys(sentences.around(position) for position in range(len(text)))
    assert [text[start:end].split()[0] for start, end in spans] == ["Суд", "Иск", "Жалоба", "Суд"]
