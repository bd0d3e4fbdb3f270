"""Finds citations of law. Their numbers and dates belong to no case."""

import re

MONTHS = "января февраля марта апреля мая июня июля августа сентября октября ноября декабря".split()  # noqa: SIM905

_DIVISION = (
    r"(?:ст|стст|ч|п|пп|подп|абз|гл|разд)(?:\.|\b)|стат(?:ь[а-я]{1,3}|ей)|част(?:ь|и|ью|ей|ями|ях)"
    r"|(?:под)?пункт[а-я]{0,3}|абзац[а-я]{0,3}|глав(?:а|ы|е|у|ой|ами)?|раздел[а-я]{0,3}|параграф[а-я]{0,3}|§"
)
_ORDINAL = r"(?:перв|втор|трет|четв[её]рт|пят|шест|седьм|восьм|девят|десят)(?:ь?[аоыиеуя][а-я]{1,2})\b"
_ITEM = rf"(?:\d{{1,4}}(?:\.\d{{1,2}}){{0,3}}(?!\d|\.\d)|{_ORDINAL})"
_NOT_A_QUANTITY = r"(?!\s?(?:руб|коп|%|\d{3}\b|(?:" + "|".join(MONTHS) + r")\b))"
_DIVISIONS = re.compile(
    rf"(?<![а-яё])(?:{_DIVISION})\s*(?:№\s*)?{_ITEM}{_NOT_A_QUANTITY}"
    rf"(?:\s*(?:[,\-–—]|и)\s*{_ITEM}{_NOT_A_QUANTITY})*",
    re.IGNORECASE,
)
_OTHER_DOCUMENT = re.compile(
    r"\s*(?:[а-я]+(?:ого|ых|ой)\s+)?(?:договор|контракт|соглашени|устав)", re.IGNORECASE
)

_LAW = (
    r"\bзакон(?:а|е|у|ом|ы|ов|ами)?\b|\bФЗ\b|\bФКЗ\b|пленум|президиум|правительств|президент|кодекс|конвенци"
    r"|(?:конституционн|верховн)[а-я]+\s+суд[а-я]*\s+(?:РФ|Росси)|\b[КВ]С\s+РФ|\bВАС\b|высшего\s+арбитражного"
    r"|(?:приказ|указани|письм)[а-я]*\s+(?:мин|банка\s+россии|ЦБ)|обзор[а-я]*\s+судебной|в\s+ред(?:\.|акции)"
)
_DATE = r"\d{1,2}(?:\.\d{1,2}\.|\s+[а-я]{3,8}\s+)\d{2,4}(?:\s*(?:года|г\b\.?))?"
# The tail of a date or number may be missing: a suggestion is checked while it is still growing.
_OPEN_DATE = rf"от\s+(?:{_DATE}|\d{{1,2}}(?:\s+[а-я]{{3,8}})?$)"
_NUMBER = r"(?:№|N)\s*\d{1,5}(?:[-/][\dА-ЯЁA-Z]{1,4})?[а-я]?(?![\d/-])"
_TITLE = r"(?:\s*[«\"][^«»\"\n]{1,200}[»\"])?"
_ISSUER = r"[а-яё]*(?:\s+(?:(?-i:[А-ЯЁ][а-яёА-ЯЁ-]*)|суда|области|края|палаты|практики)){0,7}"
_ENACTMENT = re.compile(
    rf"(?:{_LAW}){_ISSUER}{_TITLE}(?P<details>(?:,?\s*(?:{_OPEN_DATE}|{_NUMBER})){{1,2}})"
    rf"|(?:от\s+{_DATE}\s*)?(?:(?:№|N)\s*)?\b\d{{1,4}}\s?-\s?ФК?З\b",
    re.IGNORECASE,
)
_NAMED = re.compile(r"\bГОСТ\s*Р?\s*[\d.-]+|\b(?:СНиП|СанПиН)\s*[\d.-]+")


def find_citations(text: str) -> list[tuple[int, int]]:
    """Spans of article numbers and of the dates and numbers of statutes and plenum rulings, by start."""
    spans = [
        match.span() for match in _DIVISIONS.finditer(text) if not _OTHER_DOCUMENT.match(text, match.end())
    ]
    spans += [match.span("details" if match["details"] else 0) for match in _ENACTMENT.finditer(text)]
    spans += [match.span() for match in _NAMED.finditer(text)]
    return sorted(spans)
