"""What a claim says in words: its court, its subject and its demands."""

import re
from collections.abc import Iterator
from itertools import pairwise

from editor.case.card.courts import court_in_nominative
from editor.case.card.details import LABEL
from editor.case.claim.labels import ROLE_WORD
from editor.case.claim.outline import Outline, is_infinitive
from ml.russian.titles import decline_title

Found = tuple[str, int, int]  # a value, and where it was read

_COURT = re.compile(
    r"(?:миров(?:ому|ой) судь[ея]|судебн(?:ый|ого) участ(?:ок|ка)|(?:[\w-]+(?:ий|ый|ой)\s+){1,4}суд)\b",
    re.IGNORECASE,
)
_COURT_GOES_ON = re.compile(
    r"\n(?:(?:г\.|гор\.|города) ?[^\n,\d]+|[^\n,:\d]{0,60}\b(?:области|края|района|округа"
    r"|республики[^\n,:\d]{0,30})|(?:судебного )?участка[^\n,]*|№ ?\d[^\n,]*)(?=,?$)",
    re.IGNORECASE | re.MULTILINE,
)
_COURT_ENDS = re.compile(r"[,;(\n]|(?<=[а-яё]{4})\.(?= |$)| \d{6}| от (?=[А-ЯЁ])|$")
_ABOUT = re.compile(r"[ \n]?(?:\([^()\n]{0,60}\)[ \n]?)?(?:[^\n]{0,80}?[ \n])??\(?об? ", re.IGNORECASE)
_OF_AN_ORDER = re.compile(
    r"(?:выдаче|вынесении) судебного приказа,?[ \n]?(?:\(?(?:об?|(?P<accusative>на)) )?", re.IGNORECASE
)
_SUBJECT_ENDS = re.compile(
    r"\n(?![а-яё])|(?<=[а-яё]{4})\.(?: |$)|\s\(цена|\)?$|\n(?=цена|госпошлин)| к (?=[А-ЯЁ])", re.MULTILINE
)
_SUBJECT_GOES_ON = re.compile(
    r"\n(?:[а-яё][^\n.:]{0,150}|(?:И|ПО|ЗА|НА) [^\nа-яё.:\d]{0,150})$", re.MULTILINE
)
_SUBJECT_LABEL = re.compile(
    r"(?:предмет(?: (?:иска|требовани[яй]|спора|заявления))?|категория спора) ?[:–—-] ?(?P<about>об? )?"
    r"|\b(?:иском|иск|заявлением)(?: к [^\n]{3,120}?)? (?P<said>об?) ",
    re.I,
)
_ITEM_STARTS = re.compile(
    r"(?:^|(?<=[\s:]))(?:\d{1,2}[.)](?!\d)|[а-я]\)|(?:(?<=\n)|^)[–—•*-]) ?(?P<numbered>[а-яё]+)"
    r"|(?:\n|[;.] |,? (?:и|а также) |, )(?P<plain>[а-яё]+)",
    re.IGNORECASE,
)


def find_court(text: str, outline: Outline) -> Found | None:
    court = _COURT.search(text, 0, outline.caption_end) or _COURT.search(text, 0, outline.title_end + 300)
    if court is None:
        return None
    start = court.start() + len(re.match(r"(?i)(?:уважаемый\s+)?", court[0])[0])  # type: ignore[index]
    stops = (pattern.search(text, court.end()) for pattern in (_COURT_ENDS, ROLE_WORD, LABEL))
    end = min(each.start() for each in stops if each)
    while more := _COURT_GOES_ON.match(text, end):
        end = more.end()
    return court_in_nominative(" ".join(text[start:end].split())), start, end


def _subject_from(text: str, start: int) -> Found:
    stop = _SUBJECT_ENDS.search(text, start)
    end = stop.start() if stop else start
    while more := _SUBJECT_GOES_ON.match(text, end):
        end = more.end()
    written = " ".join(text[start:end].split()).rstrip(".,")
    return written.lower() if written.isupper() else written, start, end


def find_subject(text: str, outline: Outline) -> Found | None:
    """As it reads after «о»."""
    about = _ABOUT.match(text, outline.title_end) if outline.title_end > outline.caption_end else None
    order = _OF_AN_ORDER.match(text, about.end()) if about else None
    if about and not order:
        return _subject_from(text, about.end())
    if order and re.search(r"(?i)(?:\bоб?|на) $", order[0]):
        subject, start, end = _subject_from(text, order.end())
        return decline_title(subject, "loct", ("accs",)) if order["accusative"] else subject, start, end
    if label := _SUBJECT_LABEL.search(text):
        subject, start, end = _subject_from(text, label.end())
        subject = subject[:1].lower() + subject[1:]
        return subject if label["about"] or label["said"] else decline_title(subject, "loct"), start, end
    line = re.compile(r"^об? ", re.IGNORECASE | re.MULTILINE).search(text, 0, outline.asking)
    return _subject_from(text, line.end()) if line and not order else None


def find_demands(text: str, outline: Outline) -> Iterator[Found]:
    """A demand starts at a number or a dash of a list, or at an infinitive. A list of sums stays in its demand."""
    start, end = outline.demands_start, outline.demands_end
    prayer, cuts = text[start:end], [(0, 0)]
    for item in _ITEM_STARTS.finditer(prayer):
        word = item["numbered"] or item["plain"]
        is_listed = (
            item["numbered"]
            and word[0].isupper()
            and item[0][0].isdigit()
            and prayer[: item.start()][-1:] in "\n"
        )
        if is_infinitive(word) or is_listed:
            cuts.append((item.start(), item.end() - len(word)))
    for (_, first), (last, _) in pairwise([*cuts, (len(prayer), 0)]):
        written = " ".join(prayer[first:last].split()).rstrip(" ;,")
        written = written.lower() if written.isupper() else written[:1].lower() + written[1:]
        if written:
            yield re.sub(r"(?:(?<=[а-яё]{4})|(?<=[\d»)]))\.$", "", written), start + first, start + last
