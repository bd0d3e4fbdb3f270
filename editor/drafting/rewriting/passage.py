"""A passage of an old act, made safe to insert into another case's."""

from collections.abc import Sequence

from ml.completion.guard import foreign_facts
from ml.completion.known import KnownFacts, card_text

_FIELDS = {
    "person": "имя",
    "address": "адрес",
    "organisation": "организация",
    "date": "дата",
    "sum": "сумма",
    "term": "срок",
    "share": "доля",
    "rate": "ставка",
    "identifier": "номер",
    "number": "число",
    "health": "состояние здоровья",
    "conviction": "судимость",
    "trade": "работа",
    "school": "учёба",
    "origin": "происхождение",
    "faith": "вероисповедание",
    "family": "семейное положение",
    "belonging": "марка",
    "alias": "псевдоним",
    "mask": "сведения",
}


def with_fields(passage: str, document: str, card: Sequence[str]) -> str:
    """Each fact that neither the document nor its card has becomes a field to fill in."""
    known = KnownFacts()
    known.update([document], card_text(card))
    text, position, last_kind = "", 0, ""
    for fact in foreign_facts(passage, known):
        gap = passage[position : fact.start]
        if fact.start >= position and (gap.strip(" ") or fact.kind != last_kind):
            text, last_kind = f"{text}{gap}[{_FIELDS[fact.kind]}]", fact.kind
        position = max(position, fact.end)
    return text + passage[position:]
