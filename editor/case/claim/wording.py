"""What a claim says in words: its court, its subject and its demands."""

import re
from collections.abc import Iterator
from itertools import pairwise

from editor.case.card.courts import court_in_nominative
from editor.case.card.details import LABEL
from editor.case.claim.labels import NUMBERING, ROLE_WORD
from editor.case.claim.outline import Outline, is_infinitive
from ml.russian.titles import decline_title

Found = tuple[str, int, int]  # a value, and where it was read

_ADJECTIVE = r"(?<![\w-])(?!уважаем|настоящ)[\w-]+(?:ий|ый|ой|ого|ому)\s+"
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
    r"[,;\n]| ?\(|(?<=[а-яё]{4})\.(?= |$)| \d{6}| (?:от|с иском|подаё?е?т\w*|обраща\w+) | [–—] "
    r"| (?=[А-ЯЁ][а-яё]+ [А-ЯЁ]\. ?[А-ЯЁ]\.)|(?<!судье)(?<!судья) судье |$"
)
_ABOUT = re.compile(r"[.:]?[ \n]?(?:\([^()\n]{0,60}\)[ \n]?)?(?:[^\n]{0,120}?[ \n])??\(?об? ", re.IGNORECASE)
_OF_AN_ORDER = re.compile(
    r"(?:выдаче|вынесении) судебн\w+ приказ\w+,?[ \n]?(?:\(?(?P<preposition>об?|на) )?", re.IGNORECASE
)
_SUBJECT_ENDS = re.compile(
    r"(?<=[а-яёА-ЯЁ]{4})[.!](?: |$)|\s\(цена|,? (?:с должника|с ответчика|а также|в размере|с ценой|цена иска"
    r"|на сумму)|(?<!\()\b\)?$|$"
    r"| [кК] (?=[А-ЯЁ]|ответчик)| от (?=[А-ЯЁ])|;",
    re.MULTILINE,
)
_SIDE = r"(?:должник\w+|ответчи\w+|взыскателя|истца|[А-ЯЁ][\w.-]*|«[^»\n]{1,80}»|солидарно|и(?= [А-ЯЁ]))"
_FROM_WHOM = re.compile(
    rf"(?P<opening>взыскани[ие])(?: солидарно)?(?: (?:со?|в пользу)(?:,? {_SIDE}){{1,12}}){{1,2}}(?= [а-яё]{{4}})"
)
_SUBJECT_GOES_ON = re.compile(
    r"\n(?!цена|госпошлин|от |к |в \S+ (?:\S+ )?суд|мировому|истец|ответчик)(?:[а-яё][^\n.:]{0,150}"
    r"|(?:И|ПО|ЗА|НА) [^\nа-яё.:\d]{0,150})$",
    re.MULTILINE,
)
_SUBJECT_LABEL = re.compile(
    r"(?:предмет|суть|категория|^о ч[её]м)(?: (?:иска|требовани[яй]|спора|заявления|дела))?"
    r"(?: ?[:–—-] ?|\n)(?P<about>об? )?"
    r"|\b(?:иском|иск|заявлением?)(?: [^\n]{3,200}?)?? (?P<said>об?) |\bприказ (?P<ordered>об?) "
    r"|\bв (?=защиту прав)",
    re.IGNORECASE | re.MULTILINE,
)
_ABOUT_LINE = re.compile(r"^(?:тема: ?)?об? (?!ч[её]м)", re.IGNORECASE | re.MULTILINE)
_ITEM_STARTS = re.compile(
    rf"(?:^|(?<=[\s:]))(?:{NUMBERING})(?P<numbered>[а-яё]+)"
    r"|(?:\n|; |\. (?=(?-i:[А-ЯЁ]))|,? (?:и|а также) |, )(?P<plain>[а-яё]+)",
    re.IGNORECASE,
)
_DATE_OF_SIGNING = re.compile(r"(?<=[а-яё]{4})\. \d\d?[./]\d\d[./]\d{4}(?: ?г)?\.?$")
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


def _subject_from(text: str, start: int) -> Found:
    """Without the sides, whom an act names apart from it."""
    sides = _FROM_WHOM.match(text, start)
    opening, after = (sides["opening"], sides.end()) if sides else ("", start)
    stop = _SUBJECT_ENDS.search(text, after)
    end = stop.start() if stop else after
    while more := _SUBJECT_GOES_ON.match(text, end):
        end = more.end()
    written = " ".join((opening + text[after:end]).split()).rstrip(".,")
    written += ")" * (written.count("(") > written.count(")"))
    return written.lower() if written.isupper() else written, start, end


def _after_about(subject: str) -> str:
    """«выселение и взыскание платы» as «выселении и взыскании платы»."""
    first, *others = re.split(r"((?: и|,) )(?=\w+ие\b)", subject)
    return decline_title(first, "loct", ("nomn", "accs")) + "".join(
        decline_title(each, "loct") if each[1:2].isalpha() and len(each) > 3 else each for each in others
    )


def find_subject(text: str, outline: Outline) -> Found | None:
    """As it reads after «о»."""
    about = _ABOUT.match(text, outline.title_end) if outline.has_title else None
    order = _OF_AN_ORDER.match(text, about.end()) if about else None
    if about and not order:
        return _subject_from(text, about.end())
    if order and order["preposition"]:
        subject, start, end = _subject_from(text, order.end())
        return decline_title(subject, "loct", ("loct", "accs")), start, end
    if line := _ABOUT_LINE.search(
        text, order.end() if order else 0, outline.title_start + 1 + 300 * bool(order)
    ):
        return _subject_from(text, line.end())
    if label := _SUBJECT_LABEL.search(text, order.end() if order else 0):
        order = _OF_AN_ORDER.match(text, label.end())
        subject, start, end = _subject_from(
            text, order.end() if order and order["preposition"] else label.end()
        )
        subject = subject[:1].lower() + subject[1:]
        return subject if label.lastgroup else _after_about(subject), start, end
    line = about if order else _ABOUT_LINE.search(text, 0, outline.asking)
    return _subject_from(text, line.end()) if line else None


def find_demands(text: str, outline: Outline) -> Iterator[Found]:
    """A demand starts at a number of a list, or at an infinitive. A list of sums stays in its demand."""
    start = outline.demands_start
    prayer, cuts = text[start : outline.demands_end], [(0, 0)]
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
            yield re.sub(r"(?:(?<=[а-яё]{4})|(?<=[\d»)₽]))\.$", "", written), start + first, start + last
