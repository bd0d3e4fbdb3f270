"""Puts plausible values where a publisher put masks, as a clerk's draft would have them."""

import datetime
import re

from ml.facts.fact import Fact
from ml.russian.declension import Case, case_after, decline
from ml.training.invented import Inventor, write_date

_BARE_NUMBER = re.compile(r"№(?=[,.;:)]|\s(?:от|по|и|в|на|с)\b|\s«|\n)")
_WOMAN = r"\s(?:\w+\s){0,2}?\w{2,}(?:лась|[аияе]ла)\b"
_MAN = r"\s(?:\w+\s){0,2}?\w{2,}(?:лся|[аияеы]л)\b"
_PERSONAL_DETAILS = ["гражданина Российской Федерации", "имеющего среднее образование", "не работающего"]


def find_bare_numbers(text: str) -> list[Fact]:
    """A «№» whose number the publisher removed."""
    return [Fact("mask", *match.span(), "№") for match in _BARE_NUMBER.finditer(text)]


class Unmasker:
    """Fills the masks of one act, from left to right."""

    def __init__(self, text: str, inventor: Inventor) -> None:
        self._text = text
        self._invent = inventor
        self._people: dict[str, tuple[str, str, bool]] = {}
        self._last_person: tuple[int, Case] = (-10, "nomn")
        self._values: dict[tuple[str, str], str] = {}
        self._first_date = inventor.date()
        self._dates_in_words = inventor.random.random() < 0.4

    def fill(self, mask: Fact) -> str:
        label = mask.key.lower()
        before = self._text[max(0, mask.start - 60) : mask.start]
        after = self._text[mask.end : mask.end + 20]
        if "фио" in label or "обвиняем" in label:
            return self._person(mask, before)
        # The same words before a mask usually introduce the same value, as in «договору от …».
        place = (label, before[-14:])
        if place not in self._values:
            self._values[place] = self._value(label, before.lower().rstrip(), after)
        glued = before[-1:].isalnum() and self._values[place]
        return (" " if glued else "") + self._values[place]

    def _person(self, mask: Fact, before: str) -> str:
        if mask.key not in self._people:
            label = re.escape(mask.key)
            female = len(re.findall(label + _WOMAN, self._text)) > len(re.findall(label + _MAN, self._text))
            initials = f"{self._invent.initial()}.{self._invent.initial()}."
            self._people[mask.key] = (self._invent.surname(female), initials, female)
        surname, initials, female = self._people[mask.key]
        last_end, last_case = self._last_person
        in_a_list = mask.start - last_end < 4 and self._text[last_end : mask.start].strip() in (",", "и")
        case = last_case if in_a_list else case_after(before)
        self._last_person = (mask.end, case)
        ends_sentence = self._text[mask.end : mask.end + 1] == "."
        return f"{decline(surname, 'surname', female, case)} {initials[:-1] if ends_sentence else initials}"

    def _value(self, label: str, before: str, after: str) -> str:
        invent, random = self._invent, self._invent.random
        if label == "№":
            return f"№ {invent.digits(random.randint(1, 5))}"
        if "дд.мм" in label or "дата" in label or before.endswith(" от") or after.startswith(" года"):
            date = self._first_date + datetime.timedelta(random.randrange(400))
            year_word = " года" if self._dates_in_words and not re.match(r"\s?(?:год|г\.)", after) else ""
            return write_date(date, self._dates_in_words) + year_word
        if "адрес" in label or "ул." in label or before.endswith(("адресу:", "адресу")):
            return self._place(before, after)
        if re.match(r"\s?руб", after):
            return invent.money()
        if before.endswith(("размере", "сумме", "сумму", "стоимостью")):
            return f"{invent.money()} рублей"
        if re.match(r"\s?гр", after) or before.endswith(("массой", "весом")):
            return f"{random.randint(0, 40)},{invent.digits(2)}"
        if re.match(r"\s?(?:час|мин|лет|год|мес|дн)", after):
            return str(random.randint(10, 23))
        if before.endswith(("«", '"')):
            return invent.root()
        if "номер" in label or before.endswith(("№", "л.д.", "т.", "том", "серия", "номер", "номером")):
            return invent.digits(random.randint(1, 4))
        if before.endswith(",") and after.startswith(","):
            return random.choice(_PERSONAL_DETAILS)
        return invent.root() if "изъят" in label else ""

    def _place(self, before: str, after: str) -> str:
        invent = self._invent
        if before.endswith(("адресу:", "адресу", ",")):
            return invent.address()
        if before.endswith(" по"):
            return f"ул. {invent.street()}"
        if ("town", "") not in self._values:
            self._values["town", ""] = invent.town()
        town = self._values["town", ""]
        return town if after[:1].isalpha() or before.endswith(("г.", "ул.", "«")) else f"г. {town}"
