"""What a claim says in words: its court, its number and its demands."""

import re
from collections.abc import Iterator
from itertools import pairwise

from editor.case.card.courts import court_in_nominative
from editor.case.card.details import LABEL
from editor.case.claim.labels import NUMBERING, ROLE_WORD
from editor.case.claim.outline import Outline
from editor.case.claim.words import is_infinitive

Found = tuple[str, int, int]  # a value, and where it was read

_ADJECTIVE = r"(?<![\w-])(?!уважаем|настоящ|какой)[\w-]+(?:ий|ый|ой|ого|ому)\s+"
_COURT = re.compile(
    rf"(?:миров(?:ому|ой|ого) суд(?:ь[еяи])?|судебн(?:ый|ого|ому) участ(?:ок|ка|ку)|(?:{_ADJECTIVE}){{1,4}}"
    r"(?:гор|рай|обл)?суд[ау]?"
    r"|(?<![^\n]в )(?<=\bв )суд(?= (?:г\.|город|[А-ЯЁ])))\b",
    re.IGNORECASE,
)
_TERRITORY = r"[^\n,:\d]{0,60}\b(?:области|края|района|округа|республики|города|г\.)[^\n,:\d]{0,40}"
_COURT_GOES_ON = re.compile(
    rf"\n(?:{_TERRITORY}|(?:судебного )?участка[^\n,]*|№ ?\d[^\n,]*)(?=,?$)| \((?-i:[А-ЯЁ][а-яё]+(?: [а-яё]+)?)\)",
    re.IGNORECASE | re.MULTILINE,
)
_COURT_ENDS = re.compile(
    r"[,;\n]| ?\(|(?:(?<=[а-яё]{4})|(?<=суд))\.(?=\s|$)| \d{6}| (?:от|с иском|подаё?е?т\w*|обраща\w+) | [–—] "
    r"| (?=[А-ЯЁ][а-яё]+ [А-ЯЁ]\. ?[А-ЯЁ]\.)|(?<!судье)(?<!судья) судье | (?=[а-яё]{3,}[аеиуя]ть\b(?<!область))|$"
)
_ITEM_STARTS = re.compile(
    rf"(?:^|(?<=[\s:]))(?:{NUMBERING})(?P<numbered>[а-яё]+)"
    r"|(?:\n|; |\. (?=(?-i:[А-ЯЁ]))|,? (?:и|а также) |, )(?P<plain>[а-яё]+)",
    re.IGNORECASE,
)
_DATE_OF_SIGNING = re.compile(r"(?<=[а-яё]{4})\. \d\d?[./]\d\d[./]\d{4}(?: ?г)?\.?$")
_TOTAL = re.compile(
    r"[,;.]? (?:а )?(?:всего|итого)\b[а-яё :–—-]{0,25}\d[\d ,.]*(?:руб\w*|₽|р)?\.?(?: \d\d коп\w*\.?)?$", re.I
)
_CASE_NUMBER = re.compile(
    r"(?:дел[оу]|производств[оу]) ?(?:№|N) ?([АAМM]?\d{1,2}[аa]?-\d[\d/-]*)", re.IGNORECASE
)
_OPENING = 400  # characters of running text in which a claim with no caption names its court


def find_court(text: str, outline: Outline) -> Found | None:
    court = _COURT.search(text, 0, outline.title_end + _OPENING) or _COURT.search(text, outline.demands_end)
    if court is None:
        return None
    stops = (pattern.search(text, court.end()) for pattern in (_COURT_ENDS, ROLE_WORD, LABEL))
    end = min(each.start() for each in stops if each)
    while (more := _COURT_GOES_ON.match(text, end)) and not ROLE_WORD.search(more[0]):
        end = more.end()
    return court_in_nominative(" ".join(text[court.start() : end].split())), court.start(), end


def find_number(text: str, outline: Outline) -> Found | None:
    """A counterclaim or objections give the number of their case."""
    number = _CASE_NUMBER.search(text, 0, outline.title_end + 100)
    return (number[1], *number.span(1)) if number else None


def _demands_in(prayer: str) -> Iterator[Found]:
    cuts = [(0, 0)]
    for item in _ITEM_STARTS.finditer(prayer):
        word, before = item["numbered"] or item["plain"], prayer[max(0, item.start() - 2) : item.start()]
        is_listed = item["numbered"] and (
            not before or (before[-1] == "\n" and before[0] != ":" and item[0][0].isalnum())
        )
        if is_infinitive(word) or is_listed:
            cuts.append((item.start(), item.end() - len(word)))
    for (_, first), (last, _) in pairwise([*cuts, (len(prayer), 0)]):
        written = _DATE_OF_SIGNING.sub("", " ".join(prayer[first:last].split())).rstrip(" ;,")
        written = written.lower() if written.isupper() else written[:1].lower() + written[1:]
        if written:
            yield re.sub(r"(?:(?<=[а-яё]{4})|(?<=[\d»)₽]))\.$", "", written), first, last


def find_demands(text: str, outline: Outline) -> Iterator[Found]:
    """A demand starts at a number of a list, or at an infinitive. A list of sums stays in its demand."""
    for start, end in outline.prayer.passages:
        yield from (
            (demand, start + first, start + last) for demand, first, last in _demands_in(text[start:end])
        )


def without_total(demand: str) -> str:
    """A total that closes a list of sums is on the card as the price."""
    total = _TOTAL.search(demand)
    return demand[: total.start()] if total and re.search(r"\d", demand[: total.start()]) else demand
