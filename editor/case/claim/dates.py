"""A claim's contract, its period and its own date."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from editor.case.card import model
from editor.case.card.details import Detail
from editor.case.claim.outline import Outline
from editor.case.claim.wording import Found
from editor.case.papers.paper import Paper
from ml.facts.dates import WrittenDate, parse_date, write_date
from ml.russian.declension import CASES
from ml.russian.titles import decline_title

_CONTRACT = re.compile(
    r"(?<![а-яё])(?P<kind>(?:(?:кредитн|трудов|страхов|агентск|лицензионн|муниципальн|государственн|долгов"
    r"|брачн)[а-я]{2,3} )?"
    r"(?:договор[а-я]{0,2}|контракт[а-я]{0,2}|полис[а-я]{0,2}|расписк[а-я]{1,2}|соглашени[а-я]{1,2})\b"
    r"(?: (?:(?:на |об? |в )?(?!от\b)[а-яё-]+(?:[аиыя]|ого|ой|ов|ых|ии|ние|ом|ку|ве)|услуг|работ|ОСАГО"
    r"|КАСКО)\b(?<!л[аи])(?<!на)){0,5})",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    r",? ?\(?(?:№|N|номер) ?(?P<value>(?:[A-ZА-Я]{2,4} (?=\d))?[\w/-]*\d[\w/-]*(?:\.\d[\w/-]*)*)"
    r"|,? (?:серии )?(?P<series>[A-ZА-Я]{3} №? ?\d{10})"
)
_DATED = re.compile(r",? ?(?:от|заключ[её]н\w*|дата:?) ", re.IGNORECASE)
_SIDE_CONTRACT = re.compile(r"цесси|уступк|поручительств|залог|юридическ|дополнительн", re.IGNORECASE)
_LENT = re.compile(r"заключ|подписа|оформ|взял|занял|передал|выдал|получил|одолжил|составл", re.IGNORECASE)
_SHORT_DATE = re.compile(r"(?<![\d.])\d\d?\.\d\d?\.(?:\d{4}|\d\d)(?![\d.]*\d)")
_OUTGOING = re.compile(r"(?:исх[.\w]*[^\n]{0,30}?|^(?:дата[^\n\d]{0,20})?)$", re.IGNORECASE)
_LONGEST_SIGNATURE = 130
_ACCOUNT = re.compile(r"(?:лицев\w+ сч[её]т\w*|\bл/сч?\b)[ :№]*(\d[\d-]{3,})", re.IGNORECASE)


def _found(date: WrittenDate) -> Found:
    return write_date(date.value, in_words=False) if date.value else "", *date.span


def _dates_between(paper: Paper, start: int, end: int) -> list[WrittenDate]:
    return [each for each in paper.act.dates if start <= each.start < end and each.value]


def _terms(paper: Paper, contract: re.Match[str], starts: dict[int, WrittenDate]) -> dict[str, Found]:
    """The number and the date that follow a contract's name, in either order."""
    found, position = dict[str, Found](), contract.end()
    for _ in range(2):
        if number := _NUMBER.match(paper.text, position):
            group = "value" if number["value"] else "series"
            found[model.CONTRACT_NUMBER], position = (number[group], *number.span(group)), number.end()
        if (dated := _DATED.match(paper.text, position)) and (date := starts.get(dated.end())):
            found[model.CONTRACT_DATE], position = _found(date), date.end
    return found


def find_contract(paper: Paper, outline: Outline, details: list[Detail]) -> dict[str, Found]:
    """The one that is named most often, and not a surety or an assignment beside it."""
    text, starts = paper.text, {each.start: each for each in paper.act.dates}
    births = {each.start for each in details}
    mentions = [
        (each, _terms(paper, each, starts)) for each in _CONTRACT.finditer(text, 0, outline.demands_end)
    ]
    numbers = Counter(
        terms[model.CONTRACT_NUMBER][0] for _, terms in mentions if model.CONTRACT_NUMBER in terms
    )

    def weight(mention: tuple[re.Match[str], dict[str, Found]]) -> tuple[bool, bool, int, bool]:
        match, terms = mention
        named = numbers[terms[model.CONTRACT_NUMBER][0]] if model.CONTRACT_NUMBER in terms else 0
        return (
            not _SIDE_CONTRACT.search(match[0]),
            bool(terms),
            named,
            match.start() > outline.title_end + 100,
        )

    if not mentions:
        return {}
    match, terms = max(mentions, key=weight)
    number = terms.get(model.CONTRACT_NUMBER, ("",))[0]
    for _, other in mentions:
        terms = other | terms if number and other.get(model.CONTRACT_NUMBER, ("",))[0] == number else terms
    if model.CONTRACT_DATE not in terms:
        start, end = paper.act.sentences.around(match.start())
        near = _dates_between(paper, start, end) if terms or _LENT.search(text, start, end) else []
        if not near and "расписк" in match[0].lower():
            told = _dates_between(paper, outline.title_end, outline.asking)
            near = [each for each in told if _LENT.search(paper.act.sentence_at(each.end + 1))]
        if date := next((each for each in near if each.start not in births), None):
            terms[model.CONTRACT_DATE] = _found(date)
    kind = decline_title(match["kind"].lower(), "nomn", CASES)
    return (
        ({model.CONTRACT: (re.sub("осаго|каско", lambda each: each[0].upper(), kind), *match.span())} | terms)
        if terms
        else {}
    )


def find_period(paper: Paper, outline: Outline) -> Iterator[tuple[str, Found]]:
    """A later statement wins, since the demands come last."""
    text, dates = paper.text, _dates_between(paper, outline.title_end, outline.demands_end)
    for first, last in pairwise(dates):
        if text[first.end : last.start].strip().lower() == "по" and re.search(
            r"(?i)(?:период|за|задолженност\w+) с $", text[max(0, first.start - 20) : first.start]
        ):
            yield from ((model.PERIOD_START, _found(first)), (model.PERIOD_END, _found(last)))
    for date in dates:
        if text[max(0, date.start - 13) : date.start].lower() == "состоянию на ":
            yield model.DEBT_DATE, _found(date)
    if account := _ACCOUNT.search(text):
        yield model.PERSONAL_ACCOUNT, (account[1], *account.span(1))


def find_own_date(paper: Paper, outline: Outline, details: list[Detail]) -> Found | None:
    """The date beside the signature, or else the one in the caption's outgoing number."""
    text, taken = paper.text, {at for each in details for at in range(each.start, each.end)}
    short = ((day, each) for each in _SHORT_DATE.finditer(text) if (day := parse_date(each[0])))
    dates = {each.start(): (write_date(day, in_words=False), *each.span()) for day, each in short}
    dates |= {each.start: _found(each) for each in paper.act.dates if each.value}
    signed, headed = list[Found](), list[Found]()
    for start in sorted(set(dates) - taken):
        before = text[max(0, start - _LONGEST_SIGNATURE) : start]
        line = before.rpartition("\n")[2]
        rest = text[dates[start][2] : start + _LONGEST_SIGNATURE].partition("\n")[0]
        is_last_words = (
            start + _LONGEST_SIGNATURE > len(text)
            and len(rest) < 40
            and not re.search(r"(?i)\b(?:от|по|с|до|на) $", line)
        )
        if start >= outline.demands_end or (is_last_words and start > outline.title_end):
            signed += [dates[start]] * (
                not re.search(r"(?i)\b(?:от|по|с|до|на|за) $|рождения\W*$", line) and len(rest) < 80
            )
        elif start < outline.caption_end + _LONGEST_SIGNATURE and _OUTGOING.search(line):
            headed += [dates[start]] * (start < outline.caption_end or len(rest) < 30)
    return signed[-1] if signed else headed[0] if headed else None
