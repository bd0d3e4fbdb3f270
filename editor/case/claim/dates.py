"""A claim's dates: its period and its own."""

import re
from collections.abc import Iterator
from datetime import date as Day
from functools import cache
from itertools import pairwise

from num2words import num2words

from editor.case.card import model
from editor.case.card.details import Detail
from editor.case.claim.outline import Outline
from editor.case.claim.wording import Found
from editor.case.papers.paper import Paper
from ml.facts.dates import parse_date, write_date
from ml.facts.laws import MONTHS
from ml.facts.spans import Cover
from ml.russian.morphology import fold

_AS_IN_A_FORM = re.compile(r"(?<![\d./-])(?:\d\d?\.\d\d?\.(?:\d{4}|\d\d)|\d{4}-\d\d-\d\d)(?![./-]?\d)")
_SPELLED = re.compile(
    rf"\b(?P<day>(?:(?:два|три)дцать )?[а-яё]+(?:го|[оь]е)) (?P<month>{'|'.join(MONTHS)}) "
    r"(?P<year>\d{4}|две тысячи (?:[а-яё]+ )??[а-яё]+го\b)",
    re.IGNORECASE,
)
_OPENS_PERIOD = re.compile(r"(?:период\w*:?|за|задолженност\w+) с $", re.IGNORECASE)
_OF_ANOTHER_THING = re.compile(r"\b(?:от|по|с|до|на|за|рождения:?|выдан\w*:?) $", re.IGNORECASE)
_SAID_TO_BE_OWN = re.compile(
    r"(?:^|[.;] )(?:дата(?: (?:подачи|отправки|иска|заявления|составления|подписания|обращения)\w*"
    r"(?: \w+)?)?|подано"
    r"|отправлено)\W*$",
    re.I,
)
_OUTGOING_NUMBER = r"исх[.\w]*[^\n]{0,30}?|^(?:[а-яё ]*заявление )?(?:№ ?\S+ )?(?:от )?"
_TOWN = r"^[^\n\d:]{0,30}, |^г\. ?[\w-]+ "
_OUTGOING = re.compile(rf"(?:{_OUTGOING_NUMBER}|{_TOWN})$", re.IGNORECASE)
_LONGEST_SIGNATURE = 130


@cache
def _ordinals() -> dict[tuple[str, ...], int]:
    """The days of a month and the years of this century, by the words that name them."""
    numbers = (*range(1, 32), *range(2000, 2051))
    return {_stems(num2words(each, lang="ru", to="ordinal")): each for each in numbers}


def _stems(words: str) -> tuple[str, ...]:
    return tuple(re.sub(r"(?:ь?его|ого|ь?е|ое|[иыо]й)$", "", word) for word in fold(words).split())


def _spelled_dates(text: str) -> Iterator[tuple[Day | None, int, int]]:
    """«Десятого января 2025 года», and with the year in words too."""
    for written in _SPELLED.finditer(text):
        day, year = (_ordinals().get(_stems(written[part])) for part in ("day", "year"))
        if day:
            yield parse_date(f"{day} {written['month'].lower()} {year or written['year']}"), *written.span()


def written_dates(paper: Paper) -> list[Found]:
    """With «14.01.26» and «2026-01-14», which in an act would likelier be something else."""
    formal = ((parse_date(each[0]), *each.span()) for each in _AS_IN_A_FORM.finditer(paper.text))
    days = {
        start: (day, start, end)
        for day, start, end in (
            *formal,
            *_spelled_dates(paper.text),
            *((each.value, *each.span) for each in paper.act.dates),
        )
    }
    return [
        (write_date(day, in_words=False), start, end) for _, (day, start, end) in sorted(days.items()) if day
    ]


def find_period(paper: Paper, outline: Outline) -> Iterator[tuple[str, Found]]:
    """A later statement wins, since the demands come last."""
    text, dates = paper.text, [each for each in written_dates(paper) if each[1] < outline.demands_end]
    for first, last in pairwise(dates):
        is_range = re.fullmatch(r"(?i) ?(?:г\.?|года)? по ", text[first[2] : last[1]][:20])
        if is_range and _OPENS_PERIOD.search(text, max(0, first[1] - 20), first[1]):
            yield from ((model.PERIOD_START, first), (model.PERIOD_END, last))
    for date in dates:
        if text[max(0, date[1] - 13) : date[1]].lower() == "состоянию на ":
            yield model.DEBT_DATE, date


def find_own_date(paper: Paper, outline: Outline, details: list[Detail], births: set[str]) -> Found | None:
    """One that is called so, or else the date beside the signature, or else that of the outgoing number."""
    text = paper.text
    taken = Cover(
        text, (each for each in details if each.name != model.ADDRESS)
    )  # «Бийск, 9 июня» is no house
    called, signed, headed = list[Found](), list[Found](), list[Found]()
    for date in (
        each for each in written_dates(paper) if not taken.touches(*each[1:]) and each[0] not in births
    ):
        _, start, end = date
        line = text[max(0, start - _LONGEST_SIGNATURE) : start].rpartition("\n")[2]
        rest = text[end : end + _LONGEST_SIGNATURE].partition("\n")[0]
        is_at_the_end = start >= outline.demands_end or (start > outline.title_end and len(text) - end < 40)
        if _SAID_TO_BE_OWN.search(line):
            called.append(date)
        elif (
            is_at_the_end
            and (line.lower().startswith("исх") or not _OF_ANOTHER_THING.search(line))
            and len(rest) < 80
        ):
            signed.append(date)
        elif (
            (start < outline.title_end + 30 or len(rest) < 30)
            and start < outline.title_end + 300
            and _OUTGOING.search(line)
        ):
            headed += [date] * (not re.match(r" ?г?\.? ?р", rest))
    return next(iter((*reversed(called), *reversed(signed), *headed)), None)
