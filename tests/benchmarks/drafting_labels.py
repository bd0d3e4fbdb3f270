"""Labels the personal data of a real act without Pisar's finders.

Published acts have lost most of it, so there are two sources. `real_labels` takes what is left, by rule.
`refilled` puts invented data where the publisher's masks stand, so its labels are exact.
"""

import re

from ml.russian.declension import case_after, decline
from tests.benchmarks.drafting_slips import FULL_NAME, SHORT_NAME, WORD, stem

OFFICE = re.compile(r"(?i)судь[яие]|судей|председательств|секретар|прокурор|обвинител|адвокат|защитник")
SIDE = re.compile(
    r"(?i)подсудим|осужденн|отношении|обвинению|свидетел|ист[ец]|ответчик|по иску|заявлени|потерпевш"
)
INITIALS_FIRST = re.compile(rf"(?<![а-яё] )(?<![А-ЯЁ]\.)\b[А-ЯЁ]\. ?[А-ЯЁ]\. ?({WORD}(?:ов|ев|ин|ко)а?)\b")
REAL_IDENTIFIER = re.compile(
    r"(?<=ИНН )\d{12}|(?<=ОГРНИП )\d{15}|\d\d:\d\d:\d{6,7}:\d+|\b[A-HJ-NPR-Z\d]{11}\d{6}\b(?<!\d{17})"
    r"|\d\d\.\d\d\.\d{4}(?= ?(?:года рожд|г\. ?р\.))|(?<=кв\. )\d+\b(?![,.]\d)"
)
MEN = """Лаптев Гуреев Вовченко Шпак Коваль Мороз Заяц Белый Черных Цой Ким Гайдай Саркисян Беридзе Кравец
    Мусин Рабинович Петров-Водкин Загорский Шульц Бондарь Сирота Топор Лебедь Абдуллаев
    Дюма Гринберг Голубь Тихий Рыбак""".split()  # noqa: SIM905
GIVEN = {
    False: ["Олег", "Илья", "Рустам", "Лев", "Ашот", "Ильнур"],
    True: ["Ирина", "Любовь", "Гульнара", "Айгуль", "Вера", "Сабрие"],
}
FATHERS = ["Олегов", "Маратов", "Сергеев", "Ашотов", "Нурлыбеков"]
DETAILS = [
    "паспорт серии {28 14} № {561203}",
    "паспорт {2814 561203}",
    "паспорт: серия {2814} номер {561203}",
    "СНИЛС {112-233-445 95}",
    "ИНН {695012345651}",
    "тел. {+7 (910) 532-14-78}",
    "телефон {89105321478}",
    "e-mail: {o.laptev77@example.org}",
    "{14.03.1986} года рождения",
    "дата рождения: {5 мая 1979} г.",
    "{1991} г.р.",
    "водительское удостоверение {69 21} № {784512}",
    "автомобиль с государственным регистрационным знаком {К471МТ69}",
    "г/н {Е 905 ОР 169}",
    "VIN {XTA219010K0587412}",
    "счет № {40817810563001234567}",
    "карта {4276 6300 1234 5678}",
    "кадастровый номер {69:40:0100234:118}",
    "свидетельство о рождении {II-ОН} № {654321}",
    "полис ОСАГО серии {ХХХ} № {0123456789}",
    "место рождения: {пос. Заречный} {Калининского района}",
    "зарегистрирован по адресу: {г. Торжок}, {ул. Мира}, {д. 12}, {кв. 7}",
]
ADDRESSES = [
    "{г. Торжок}, {ул. Мира}, {д. 12}, {кв. 7}",
    "{170002}, {Тверь}, {пр-т Чайковского}, {28/2}",
    "{с. Медное}, {улица Советская}, {дом 4а}",
    "{Тверская область}, {Калининский район}, {д. Квакшино}, {д. 9}",
    "{г. Москва}, {Ленинский проспект}, {д. 90}, {корп. 2}, {кв. 114}",
    "{г.Ржев}, {ул.8 Марта}, {д.26}",
    "{г. Тверь}, {2-й Смоленский пер.}, {д. 3}",
    "{г. Кимры}, {мкр. Южный}, {д. 5}, {кв.18}",
]


def real_labels(text):
    """Spans of private persons' surnames, of officials' surnames, and of identifiers."""
    names = sorted(
        (each for pattern in (SHORT_NAME, FULL_NAME, INITIALS_FIRST) for each in pattern.finditer(text)),
        key=re.Match.start,
    )
    is_official, last, previous = {}, 0, False
    for name in (
        each
        for each in names
        if not (OFFICE.match(each[1]) or SIDE.match(each[1]) or each[1].endswith("ать"))
    ):
        before = text[max(last, name.start() - 130) : name.start()]
        previous = _follows_office(before) or (previous and len(before) < 4)
        is_official.setdefault(stem(name[1]), previous)
        last = name.end()
    # A surname is never written in lower case, and an institution's or a street's namesake is nobody in the case.
    namesakes = {
        stem(each[1])
        for each in names
        if re.search(r"(?:им\.|имени|г\.|ул\.|ублик[аеи]) ?$", text[max(0, each.start() - 7) : each.start()])
    }
    stems = {
        each
        for each in is_official.keys() - namesakes
        if not re.search(rf"\b{each.lower()}[а-я]{{0,3}}\b", text)
    }
    words = [each for each in re.finditer(WORD, text) if stem(each[0]) in stems]
    return (
        [each.span() for each in words if not is_official[stem(each[0])]],
        [each.span() for each in words if is_official[stem(each[0])]],
        [each.span() for each in REAL_IDENTIFIER.finditer(text)],
    )


def _follows_office(before):
    office, side = (
        max((each.end() for each in pattern.finditer(before)), default=0) for pattern in (OFFICE, SIDE)
    )
    return office > side


def _invented_name(people, mask, before, after, random):
    if mask not in people:
        female, surname = random.random() < 0.5, random.choice(MEN)
        if female:
            surname = re.sub(r"(?<=ов|ев|ин)\b", "а", re.sub(r"[иы]й$", "ая", surname))
        people[mask] = (
            female,
            surname,
            random.choice(GIVEN[female]),
            random.choice(FATHERS) + ("на" if female else "ич"),
        )
        style = random.choice(["{0} {1} {2}", "{0} {1[0]}.{2[0]}."])
    else:
        style = random.choices(
            ["{0} {1[0]}.{2[0]}.", "{0} {1} {2}", "{1[0]}.{2[0]}. {0}", "{0}", "{1} {2}"], [70, 10, 5, 12, 3]
        )[0]
    female, *parts = people[mask]
    case = case_after(before, after)
    name = style.format(
        *(
            decline(word, part, female, case)
            for word, part in zip(parts, ("surname", "given", "patronymic"), strict=True)
        )
    )
    return "{" + (name.upper() if random.random() < 0.02 else name) + "}"


def refilled(text, random):
    """The act with invented data, the spans of the names, and those of the other data."""
    text, people, officials = re.sub("[{}]", "", text), {}, set()

    def fill(mask):
        before, after = text[max(0, mask.start() - 100) : mask.start()], text[mask.end() : mask.end() + 100]
        if mask[0].startswith("<"):
            return random.choice(ADDRESSES).replace("{", "{#") if before.endswith("адресу: ") else mask[0]
        if mask[0] in officials or (
            mask[0] not in people and _follows_office(re.split(r"ФИО|\.[А-ЯЁ]\.", before)[-1])
        ):
            officials.add(mask[0])
            return mask[0]
        detail = f" ({random.choice(DETAILS)})".replace("{", "{#") if random.random() < 0.15 else ""
        return _invented_name(people, mask[0], before, after, random) + detail

    marked = re.sub(r"(?<= )(?<![А-ЯЁ]\. )ФИО\d+(?=[ ,])|<адрес>", fill, text)
    plain, names, details = "", [], []
    for piece in re.split(r"(\{[^{}]*\})", marked):
        content = piece.strip("{}").removeprefix("#")
        if piece.startswith("{"):
            (details if piece.startswith("{#") else names).append((len(plain), len(plain) + len(content)))
        plain += content
    return plain, names, details
