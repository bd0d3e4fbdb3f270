"""Finds dates, sums, terms, identifiers and other numbers, in figures or in words."""

import re
from collections.abc import Iterator
from functools import cache

from num2words import num2words

from ml.facts.citations import MONTHS, find_citations
from ml.facts.fact import Fact, Kind
from ml.russian.morphology import analyzer, fold

_SCALES = {"тысяча": 10**3, "миллион": 10**6, "миллиард": 10**9}
_MONTH = "|".join(MONTHS)
_MONTH_IN_ANY_CASE = (
    r"(?:январ|феврал|апрел|июн|июл|сентябр|октябр|ноябр|декабр)[ьяе]|(?:март|август)[ае]?|ма[йяе]"
)
_UNITS: dict[str, tuple[Kind, str]] = {
    "руб": ("sum", r"руб|р\.|₽"),
    "коп": ("sum", r"коп"),
    "дней": ("term", r"(?:календарн\w+\s+|рабоч\w+\s+)?(?:дн(?:ей|я|ям|ями|ях)|день)\b|-?дневн"),
    "суток": ("term", r"сут(?:ок|ки|кам)"),
    "недель": ("term", r"недел"),
    "месяцев": ("term", r"месяц|месячн"),
    "лет": ("term", r"лет\b|год|г\."),
    "часов": ("number", r"час(?:\b|а|ов|ам)"),
    "минут": ("number", r"мин(?:\b|ут)"),
    "процентов": ("number", r"%|процент"),
    "граммов": ("number", r"грамм|гр?\b"),
}
_UNIT = re.compile(
    r"(?:-?(?:ти|ми|х)\b)?\)?\s*(?:[(/][а-яё\s]{3,120}[)/]\s*)?(?:"
    + "|".join(f"(?P<{name}>{pattern})" for name, (_, pattern) in _UNITS.items())
    + ")",
    re.IGNORECASE,
)
_FIGURES = re.compile(
    r"(?=[\dA-ZА-ЯЁ])(?:"
    r"(?P<dotted>(?P<d>\d{1,2})\.(?P<m>\d{2})\.(?P<y>\d{4}|\d{2}))(?!\d)"
    rf"|(?P<spelled>(?P<day>\d{{1,2}})[»\"]?\s*(?P<month>{_MONTH})(?:\s+(?P<year>\d{{4}}))?)"
    r"|(?P<grouped>\d{1,3}(?:[ \xa0]\d{3})+(?:[,.]\d{1,2})?)(?![\d/])"
    r"|(?P<plain>\d+(?:[,.]\d+)?)(?![-/:.]?\d|[-/]?[A-ZА-ЯЁ]+-?\d|[а-я]-\d)"
    r"|(?P<code>(?:\b[A-ZА-ЯЁ]{1,4}-?)?\d(?:[-/:.]?[A-ZА-ЯЁ]*[а-я]?-?\d)*))"
)
_SCALE_WORD = re.compile(r"\s(тысяч(?:|а|и|у|ам|ами)|милли(?:он|ард)(?:|а|ов|ам|ами))\b")
_WORD = re.compile(r"[а-яё]+", re.IGNORECASE)
_LONE_MONTH = re.compile(_MONTH_IN_ANY_CASE)
_COMPOUND_TERM = re.compile(r"(.*?)(дневн|суточн|недельн|месячн|летн|годичн)[а-я]{2,3}")
_COMPOUND_UNITS = {"дневн": "дней", "суточн": "суток", "недельн": "недель", "месячн": "месяцев"}
_BARE_TERMS = {"месяца": "месяцев", "года": "лет", "недели": "недель", "суток": "суток"}
_WITHIN = re.compile(r"(?:течени[еи]|позднее)\s+$")


@cache
def _numerals() -> dict[str, int]:
    """Every case form of the words that numbers are made of."""
    values = {num2words(value, lang="ru"): value for value in (*range(21), *range(30, 100, 10))}
    values |= {num2words(value, lang="ru"): value for value in range(100, 1000, 100)} | _SCALES
    values |= {"двое": 2, "трое": 3, "четверо": 4, "пятеро": 5, "шестеро": 6, "семеро": 7}
    return {
        fold(form.word): value
        for word, value in values.items()
        for reading in analyzer().parse(word)
        if reading.normal_form == word and reading.tag.POS in ("NUMR", "ADJF", "NOUN")
        if reading.tag.POS != "NOUN" or word in _SCALES or value == 0
        for form in reading.lexeme
    }


def is_numeral(word: str) -> bool:
    return fold(word) in _numerals()


def _quantity(text: str, start: int, end: int, value: str) -> Fact:
    """A number together with its unit: «10 суток» and «10 часов» are different facts."""
    unit = _UNIT.match(text, end)
    if unit is None or unit.lastgroup is None:
        if _WITHIN.search(text, max(0, start - 12), start):
            return Fact("term", start, end, f"{value} ?")
        return Fact("identifier" if value.isdigit() and len(value) > 5 else "number", start, end, value)
    if unit.lastgroup == "лет" and len(value) == 4:
        return Fact("date", start, end, value)
    return Fact(_UNITS[unit.lastgroup][0], start, end, f"{value} {unit.lastgroup}")


def _in_figures(text: str) -> Iterator[Fact]:
    for match in _FIGURES.finditer(text):
        start, end = match.span()
        if match["dotted"]:
            year = match["y"] if len(match["y"]) == 4 else "20" + match["y"]
            yield Fact("date", start, end, f"{int(match['d'])}.{int(match['m'])}.{year}")
        elif match["spelled"]:
            month = MONTHS.index(match["month"]) + 1
            yield Fact("date", start, end, f"{int(match['day'])}.{month}.{match['year'] or ''}")
        elif match["code"]:
            yield Fact("identifier", start, end, match[0])
        else:
            value = re.sub(r"\s|[,.]00$", "", match[0]).replace(",", ".")
            if (scale := _SCALE_WORD.match(text, end)) and len(value) < 12:  # «500 тысяч» is one number
                end, value = scale.end(), str(round(float(value) * _numerals()[fold(scale[1])]))
            yield _quantity(text, start, end, re.sub(r"^0(?=\d$)", "", value))


def _value_of(parts: list[int]) -> int:
    total = group = 0
    for part in parts:
        if part >= 1000:
            total, group = total + (group or 1) * part, 0
        else:
            group += part
    return total + group


def _term_in_one_word(text: str, word: re.Match[str], folded: str) -> str | None:
    """The key of «десятидневный», or of «месяца» after «в течение»."""
    if folded in _BARE_TERMS and _WITHIN.search(text, max(0, word.start() - 12), word.start()):
        return f"1 {_BARE_TERMS[folded]}"
    compound = _COMPOUND_TERM.fullmatch(folded)
    if compound and (compound[1] in _numerals() or (not compound[1] and compound[2] == "месячн")):
        return f"{_numerals().get(compound[1], 1)} {_COMPOUND_UNITS.get(compound[2], 'лет')}"
    return None


def _in_words(text: str) -> Iterator[Fact]:
    numerals = _numerals()
    runs: list[list[re.Match[str]]] = []
    for word in _WORD.finditer(text):
        folded = fold(word[0])
        if folded in numerals:
            if runs and text[runs[-1][-1].end() : word.start()].isspace():
                runs[-1].append(word)
            else:
                runs.append([word])
        elif _LONE_MONTH.fullmatch(word[0]):
            yield Fact("date", *word.span(), folded[:3].replace("мая", "май").replace("мае", "май"))
        elif term := _term_in_one_word(text, word, folded):
            yield Fact("term", *word.span(), term)
    for run in runs:
        value = _value_of([numerals[fold(word[0])] for word in run])
        fact = _quantity(text, run[0].start(), run[-1].end(), str(value))
        # «С одной стороны», «одним из»: without a unit, this word is a pronoun.
        if fact.key != "1" or text[fact.start - 1 : fact.start] == "(":
            yield fact


def find_numbers(text: str) -> list[Fact]:
    """Numbers outside citations of law, in order. A fact's span leaves its unit out; its key has it."""
    taken = bytearray(len(text))
    for start, end in find_citations(text):
        taken[start:end] = b"\1" * (end - start)
    facts = []
    for fact in (*_in_figures(text), *_in_words(text)):
        if 0 in taken[fact.start : fact.end]:
            taken[fact.start : fact.end] = b"\1" * (fact.end - fact.start)
            facts.append(fact)
    return sorted(facts, key=lambda fact: fact.start)
