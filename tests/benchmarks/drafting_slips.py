"""Plants one slip of each kind in a real act. Sites are found by patterns of this file's own, not by Pisar's finders.

A planter gives the new text and the span of the slip, or None when the act has no place for it.
"""

import re

from num2words import num2words

WORD = r"[А-ЯЁ][а-яё]{3,}"
SHORT_NAME = re.compile(rf"({WORD}) ([А-ЯЁ])\. ?([А-ЯЁ])\.")
FULL_NAME = re.compile(rf"({WORD}) ({WORD}) ([А-ЯЁ][а-яё]+?)(?:ов|ев)(?:ич|н)[а-я]{{0,2}}\b")
RULING = re.compile(
    r"(?i)(?:р ?е ?ш ?и ?л|п ?о ?с ?т ?а ?н ?о ?в ?и ?л|п ?р ?и ?г ?о ?в ?о ?р ?и ?л"
    r"|о ?п ?р ?е ?д ?е ?л ?и ?л) ?:"
)
FACTS = re.compile(r"(?i)у ?с ?т ?а ?н ?о ?в ?и ?л ?:")
SUM = re.compile(
    r"(?<![\d,.])(?<!\d )(?<!\d, )(\d{1,3}(?: \d{3})+|\d+)(?:[,.](\d\d))?(?: \([^()]+\))? ?руб[а-я]*\.?"
    r"(?: (\d\d) коп[а-я]*\.?)?"
)
STRANGERS = (
    "Лаптевой В.С.",
    "Гуреева Олега Ильича",
    "Шпак Н.Н.",
    "Вовченко Ирины Олеговны",
    "Т.А. Зуева",
    "Мусина Р.Ф.",
)


def stem(surname):
    return re.sub(r"(?:ого|ому|ой|ым|им|ом|ем|ий|ая|ую|[аяуюеы])$", "", surname)


def put(text, start, end, new):
    return text[:start] + new + text[end:], start, start + len(new)


def pick(random, sites):
    sites = list(sites)
    return random.choice(sites) if sites else None


def ruling_start(text):
    return max((each.end() for each in RULING.finditer(text)), default=len(text))


def value(match):
    return int(match[1].replace(" ", "")) + int(match[2] or match[3] or 0) / 100


def other(random, number):
    return number + random.choice([-1, 1] if number > 5000 else [1]) * random.choice(
        [9, 100, 270, 1000, 4500]
    )


def stranger(text, random):
    start = ruling_start(text)
    names = [
        each
        for pattern in (SHORT_NAME, FULL_NAME, re.compile(r"ФИО\d+"))
        for each in pattern.finditer(text, start)
    ]
    site = pick(random, (each for each in names if "\n" in text[each.end() :].strip()))
    return site and put(text, *site.span(), random.choice(STRANGERS))


def _repeated_names(text):
    seen = set()
    for name in SHORT_NAME.finditer(text):
        key = (stem(name[1]), name[2], name[3])
        if key in seen:
            yield name
        seen.add(key)


def spelling(text, random):
    site = pick(random, (each for each in _repeated_names(text) if len(stem(each[1])) > 4))
    if not site:
        return None
    word, at = site[1], random.randrange(1, len(stem(site[1])) - 2)
    letters = "аоеиу" if word[at] in "аоеиуыя" else "лнрсткмд"
    changed = random.choice(
        [
            word[:at] + random.choice(letters.replace(word[at], "")) + word[at + 1 :],
            word[:at] + word[at + 1 :],
            word[:at] + word[at] + word[at:],
            word[:at] + word[at + 1] + word[at] + word[at + 2 :]
            if word[at] != word[at + 1]
            else word[:at] + word[at + 1 :],
        ]
    )
    return put(text, *site.span(1), changed)


def patronymic(text, random):
    names = list(FULL_NAME.finditer(text))
    site = pick(
        random,
        (
            each
            for index, each in enumerate(names)
            if stem(each[1]) in [stem(one[1]) for one in names[:index]]
        ),
    )
    if site:
        return put(text, *site.span(3), "Федор" if site[3] != "Федор" else "Иван")
    site = pick(random, _repeated_names(text))
    return site and put(text, *site.span(3), random.choice("АВИНПС".replace(site[3], "")))


def gender(text, random):
    subject = (
        r"(?:^|\. |, что |[Пп]одсудим(?:ый|ая) |[Сс]видетель |стец |тветчик |заседани[еи] )[А-ЯЁ][а-яё]+"
        r"(?:ов|ев|ин)(а?) [А-ЯЁ]\. ?[А-ЯЁ]\."
    )
    between = (
        r"(?:,[^,.\n]{5,80},)?(?: (?:не|вину|в судебном заседании|в судебное заседание|в суд|суду|также"
        r"|незаконно|полностью|ранее|иск))*"
    )
    sites = re.finditer(rf"{subject}{between} [а-я]{{2,}}[аияе]л(а|ся|ась|)\b", text, re.MULTILINE)
    site = pick(random, (each for each in sites if bool(each[1]) == each[2].startswith("а")))
    if not site:
        return None
    changed, start, _ = put(text, *site.span(2), {"": "а", "а": "", "ся": "ась", "ась": "ся"}[site[2]])
    return changed, start - 3, start


def sum_in_words(text, random):
    site = pick(random, (each for each in SUM.finditer(text) if "(" in each[0])) or pick(
        random, SUM.finditer(text)
    )
    if not site:
        return None
    whole = int(site[1].replace(" ", ""))
    if "(" in site[0]:
        return put(text, *site.span(1), str(other(random, whole)))
    words = num2words(other(random, whole), lang="ru", case=random.choice("ng"))
    return put(
        text, *site.span(), random.choice([f"{site[1]} ({words}) рублей", f"{site[1]} руб. ({words} рублей)"])
    )


def _awarding_paragraphs(text):
    return re.compile(r"(?m)^[^\n]{0,5}Взыскать.*$").finditer(text, ruling_start(text))


def total(text, random):
    stated = [
        each
        for each in SUM.finditer(text, ruling_start(text))
        if re.search(r"(?:всего|итого)\D{0,25}$", text[each.start() - 30 : each.start()])
    ]
    stated += [
        each
        for each in SUM.finditer(text, ruling_start(text))
        if re.match(r",? (?:в том числе|из котор)(?!:? НДС)", text[each.end() :])
    ]
    if site := pick(random, stated):
        wrong = other(random, int(value(site)))
        words = f" ({num2words(wrong, lang='ru')})" if "(" in site[0] else ""
        return put(text, *site.span(), f"{wrong}{words} руб. {site[2] or site[3] or '00'} коп.")
    lists = [
        list(SUM.finditer(text, *each.span()))
        for each in _awarding_paragraphs(text)
        if not re.search(r"<|\*|\.\.", each[0].partition("размере")[2])
    ]
    parts = pick(random, (each for each in lists if len(each) > 1))
    if not parts:
        return None
    wrong = f"{other(random, sum(map(value, parts))):,.2f}".replace(",", " ").replace(".", ",")
    wording = random.choice(
        [
            ", а всего {} руб.",
            ", всего взыскать {} рублей",
            ", итого: {} руб.",
            ", а всего на общую сумму {} руб.",
        ]
    )
    return put(text, parts[-1].end(), parts[-1].end(), wording.format(wrong))


def award(text, random):
    if not FACTS.search(text):
        return None
    reasons = {value(each) for each in SUM.finditer(text, FACTS.search(text).end(), ruling_start(text))}
    sites = (
        each for paragraph in _awarding_paragraphs(text) for each in SUM.finditer(text, *paragraph.span())
    )
    site = pick(random, (each for each in sites if value(each) in reasons and "(" not in each[0]))
    wrong = site and other(random, int(value(site)))
    return (site and wrong not in reasons and put(text, *site.span(1), str(wrong))) or None


def date(text, random):
    site = pick(random, re.finditer(r"\b\d\d\.\d\d(?=\.\d{4})|\b\d\d? [а-я]{2,7}[ая](?= \d{4})", text))
    wrong = (
        ["31.04", "30.02", "12.13", "32.01", "00.05"]
        if site and "." in site[0]
        else ["31 июня", "30 февраля", "41 мая"]
    )
    return site and put(text, *site.span(), random.choice(wrong))


def _damaged(random, number):
    at = random.choice([index for index, sign in enumerate(number) if sign.isdigit()])
    return number[:at] + random.choice(["", *"0123456789".replace(number[at], "")[:3]]) + number[at + 1 :]


def uid(text, random):
    if site := re.search(r"\d\d[A-Z]{2}\d{4}-\d\d-\d{4}-\d{6}-\d\d", text):
        return put(text, *site.span(), _damaged(random, site[0]))
    return put(
        text,
        0,
        0,
        random.choice(["УИД ", "УИД: ", "УИД № ", ""])
        + _damaged(random, "69RS0036-01-2027-000015-89")
        + "\n",
    )


def inn(text, random):
    if site := pick(random, re.finditer(r"(?<=ИНН )\d{10,12}|(?<=ИНН: )\d{10,12}", text)):
        return put(text, *site.span(), _damaged(random, site[0]))
    site = pick(random, re.finditer(r"(?<=ИНН )<[^<>]+>", text))
    return site and put(text, *site.span(), _damaged(random, random.choice(["6950123450", "695012345651"])))


def missing_part(text, random):
    start, facts = ruling_start(text), FACTS.search(text)
    if start == len(text) or not facts or re.search(r"(?i)о ?п ?р ?е ?д ?е ?л ?и ?л ?:$", text[:start]):
        return None
    marker = text.rfind("\n", 0, start)
    cuts = [
        text[:start] + re.sub(r"(?im)^.*(?:обжал|жалоб).*$\n?", "", text[start:]),
        text[:marker],
        text[: facts.start()] + text[marker:],
        re.sub(r"(?i)именем\s+российской\s+федерации", "", text, count=1)
        if re.search(r"(?i)(?:р ?е ?ш|в ?о ?р) ?и ?л ?:$", text[:start])
        else text,
    ]
    cut = pick(random, (each for each in cuts if each != text))
    return cut, 0, len(cut)


def appeal_term(text, random):
    """Puts an outdated term in place of the current one, or keeps the outdated one that an old act has."""
    start = ruling_start(text)
    if site := re.compile(
        r"(?:Приговор|Постановление) может быть обжалован[^\n]*?в течение ((?:10|десяти) суток)"
    ).search(text, start):
        return text, *site.span(1)
    site = re.compile(r"Решение[^\n.]*? обжаловано[^\n]*?в течение ((?:одного )?месяца)").search(text, start)
    return (
        site and "ГПК" in text and put(text, *site.span(1), random.choice(["10 дней", "десяти дней"]))
    ) or None


def field(text, random):
    site = pick(random, [*SHORT_NAME.finditer(text), *SUM.finditer(text)])
    return site and put(
        text,
        *site.span(),
        random.choice(["[Истец, род.]", "[Сумма, прописью]", "[доводы истца]", "[Ответчик: явился]"]),
    )


def leftover(text, random):
    """Another case's party under this one's role."""
    facts = FACTS.search(text)
    if not facts or not re.search(rf"(?:одсудим\w+|по иску) {WORD} [А-ЯЁ]", text[: facts.start()]):
        return None
    sites = re.compile(rf"(?:(?<=одсудимого )|(?<=одсудимой )|(?<=истца )){SHORT_NAME.pattern}").finditer(
        text, facts.end(), ruling_start(text)
    )
    site = pick(random, sites)
    return site and put(text, *site.span(), random.choice(STRANGERS))


# Each planter with the kinds of finding that count as finding its slip.
PLANTERS = {
    stranger: ("stranger",),
    spelling: ("spelling",),
    patronymic: ("spelling",),
    gender: ("gender",),
    sum_in_words: ("sum-in-words",),
    total: ("total",),
    award: ("unexplained-sum", "total"),
    date: ("date",),
    uid: ("identifier",),
    inn: ("identifier",),
    missing_part: ("missing-part",),
    appeal_term: ("appeal-term",),
    field: ("field",),
    leftover: ("leftover",),
}
