"""Makes up names, dates, sums and addresses."""

import datetime
import re
import string
from functools import cache
from random import Random

from ml.facts.citations import MONTHS
from ml.russian.morphology import analyzer

_FATHERS = {
    "Александр": "Александров", "Алексей": "Алексеев", "Анатолий": "Анатольев", "Андрей": "Андреев",
    "Антон": "Антонов", "Артур": "Артуров", "Борис": "Борисов", "Вадим": "Вадимов", "Валерий": "Валерьев",
    "Василий": "Васильев", "Виктор": "Викторов", "Виталий": "Витальев", "Владимир": "Владимиров",
    "Вячеслав": "Вячеславов", "Геннадий": "Геннадьев", "Григорий": "Григорьев", "Денис": "Денисов",
    "Дмитрий": "Дмитриев", "Евгений": "Евгеньев", "Иван": "Иванов", "Игорь": "Игорев",
    "Константин": "Константинов", "Леонид": "Леонидов", "Максим": "Максимов", "Марат": "Маратов",
    "Михаил": "Михайлов", "Николай": "Николаев", "Олег": "Олегов", "Павел": "Павлов", "Роман": "Романов",
    "Руслан": "Русланов", "Сергей": "Сергеев", "Тимур": "Тимуров", "Эдуард": "Эдуардов", "Юрий": "Юрьев",
}  # fmt: skip
_WOMEN = """Алина Алла Анастасия Анна Валентина Вера Виктория Галина Дарья Екатерина Елена Зоя Инна Ирина
    Ксения Лариса Лилия Любовь Людмила Марина Мария Надежда Наталья Нина Оксана Ольга Светлана Тамара Татьяна
    Эльвира Юлия Яна""".split()  # noqa: SIM905
_STREETS = """Садовая Лесная Школьная Советская Центральная Молодежная Набережная Заводская Полевая Мира
    Победы Строителей Октябрьская Луговая Речная Вокзальная Северная Южная Парковая Новая""".split()  # noqa: SIM905
# Stock wording, which says nothing of any real person.
_DETAILS = {
    "health": ("хроническое заболевание", "заболевания", "ушиб", "гипертония", "инвалидом"),
    "conviction": ("не судимого", "ранее не судим", "судимого"),
    "trade": ("не работающего", "водителем", "продавцом", "пенсионера"),
    "school": ("среднее", "высшее", "школе"),
    "origin": ("Российской Федерации", "РФ"),
    "faith": ("верующим",),
    "family": ("женатого", "холостого", "малолетнего ребенка"),
}
_INITIALS = "ААААВВВВССННЕЕИИММДДОЮГЛТРПКБЭФЯЗХ"


@cache
def _surname_roots() -> list[str]:
    """Roots of the dictionary's surnames: thousands, so that a model must copy a name and cannot guess it."""
    dictionary = analyzer().dictionary
    paradigms = {
        index for index in range(len(dictionary.paradigms)) if "Surn" in dictionary.build_tag_info(index, 0)
    }
    return sorted(
        {
            word[:-2].capitalize()
            for word, (paradigm, form) in dictionary.words.iteritems()
            if form == 0
            and paradigm in paradigms
            and re.fullmatch(r"[а-я]{2,8}[б-джзк-нп-тфхч-щ](ов|ев|ин)", word)
        }
    )


class Inventor:
    def __init__(self, seed: str) -> None:
        self.random = Random(seed)

    def root(self) -> str:
        return self.random.choice(_surname_roots())

    def surname(self, female: bool) -> str:
        root = self.root()
        male_suffix, female_suffix = self.random.choices(
            [("ов", "ова"), ("ин", "ина"), ("ский", "ская"), ("енко", "енко"), ("ук", "ук")],
            [55, 25, 6, 9, 5],
        )[0]
        return re.sub(r"(?<=[жчшщц])ов(?=а?$)", "ев", root + (female_suffix if female else male_suffix))

    def given_name(self, female: bool) -> str:
        return self.random.choice(_WOMEN if female else list(_FATHERS))

    def patronymic(self, female: bool) -> str:
        return self.random.choice(list(_FATHERS.values())) + ("на" if female else "ич")

    def initial(self) -> str:
        return self.random.choice(_INITIALS)

    def date(self) -> datetime.date:
        return datetime.date(2009, 1, 1) + datetime.timedelta(self.random.randrange(18 * 365))

    def digits(self, count: int) -> str:
        return str(self.random.randrange(10 ** (count - 1), 10**count))

    def like(self, figures: str) -> str:
        """Other digits in the same shape; a round number stays round."""
        significant = re.sub(r"[0\s,.]+$", "", figures)
        fresh = iter(self.digits(max(1, sum(map(str.isdigit, significant)))))
        return re.sub(r"\d", lambda _: next(fresh), significant) + figures[len(significant) :]

    def letters_like(self, word: str) -> str:
        alphabet = string.ascii_uppercase if word.isascii() else _INITIALS
        letters = zip(word, self.random.choices(alphabet, k=len(word)), strict=True)
        return "".join(new if old.isupper() else new.lower() for old, new in letters)

    def money(self) -> str:
        amount = self.random.randint(1, 999) * self.random.choice([1, 10, 100, 100, 1000])
        return f"{amount:,}".replace(",", self.random.choice([" ", " ", ""]))

    def detail(self, kind: str) -> str:
        return self.random.choice(_DETAILS[kind]) if kind in _DETAILS else self.root()

    def town(self) -> str:
        return self.root() + self.random.choice(["ск", "овск", "инск", "ово", "ино"])

    def street(self) -> str:
        return self.random.choice(_STREETS) if self.random.random() < 0.5 else self.root() + "ова"

    def address(self) -> str:
        flat = f", кв. {self.random.randint(1, 200)}" if self.random.random() < 0.5 else ""
        return f"г. {self.town()}, ул. {self.street()}, д. {self.random.randint(1, 120)}{flat}"


def write_date(date: datetime.date, in_words: bool) -> str:
    return f"{date.day:02} {MONTHS[date.month - 1]} {date.year}" if in_words else f"{date:%d.%m.%Y}"
