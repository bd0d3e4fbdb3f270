"""The contract that a claim rests on: its kind, its number and its date."""

import re
from collections import Counter
from typing import NamedTuple

from editor.case.card import model
from editor.case.card.details import Detail
from editor.case.claim.dates import written_dates
from editor.case.claim.outline import Outline
from editor.case.claim.wording import Found
from editor.case.papers.paper import Paper
from ml.facts.spans import Cover
from ml.russian.declension import CASES
from ml.russian.morphology import readings
from ml.russian.titles import decline_title

_KINDS = (
    "кредитн|трудов|страхов|агентск|лицензионн|муниципальн|государственн|долгов|брачн|эмиссионн|предварительн"
)
_CONTRACT = re.compile(
    rf"(?<![а-яё])(?:(?:{_KINDS})[а-я]{{2,3}} )?"
    r"(?:(?:договор|контракт|полис|расписк|соглашени)[а-я]{0,2}\b(?:-[а-я]+)?"
    r"|(?:заявлени[а-я]-)?оферт[а-я]{1,2}\b|(?-i:ДДУ|ДКП)\b|дог\.)",
    re.IGNORECASE,
)
_NEXT_WORD = re.compile(r" ([а-яё]+(?:-[а-яё]+)?|(?-i:ОСАГО|КАСКО|ДМС))\b", re.IGNORECASE)
_NUMBER = re.compile(
    r"(?:№|\bN[o°]?|#|номер(?:ом)?):? ?(?P<value>(?:[A-ZА-Я]{2,4} (?:№ ?)?(?=\d))?[\w/-]*\d[\w/-]*(?:\.\d[\w/-]*)*)"
    r"|(?P<series>\b[A-ZА-Я]{3} №? ?\d{10})"
)
_BARE_NUMBER = re.compile(r":? (?P<value>(?=[\w/-]*\d)[\dA-ZА-Я][\w/-]{2,})(?= от |,|;|$)", re.MULTILINE)
_LABELS = {
    model.CONTRACT_NUMBER: re.compile(
        r"(?:номер|№) (?:\w+ )?(?:договора|контракта|полиса)[ :–—№-]+(\S*\d[^\s,;]*)", re.I
    ),
    model.CONTRACT_DATE: re.compile(
        r"дата (?:\w+ )?(?:договора|контракта|полиса|расписки|выдачи (?:займа|кредита))[ :–—-]+", re.I
    ),
}
# After one of these, a number or a date is no longer the contract's.
_ANOTHER_THING = re.compile(
    r"[;\n]|(?<=[а-яё]{4})\. |\b(?:квартир|дом|участ|счет|счёт|поручени|накладн|акт|претензи|приказ"
    r"|заявк[аиу] №|закон|пункт|п\.|ст\.|договор|срок|до |по (?=\d))",
    re.IGNORECASE,
)
_SIDE_CONTRACT = re.compile(r"цесси|уступк|поручительств|залог|юридическ|дополнительн", re.IGNORECASE)
_MADE = re.compile(
    r"заключ|подписа|оформ|взял|занял|передал|выда[лн]|получил|одолжил|составл|написал|\bдала?\b",
    re.IGNORECASE,
)
_REACH = 110  # characters between a contract's name and its number


class _Mention(NamedTuple):
    kind: Found
    terms: dict[str, Found]

    @property
    def number(self) -> str:
        return self.terms.get(model.CONTRACT_NUMBER, ("",))[0]


def _kind_end(text: str, end: int) -> int:
    """«договор участия в долевом строительстве»: nouns and adjectives in oblique cases, and their prepositions."""
    position, is_first = end, True
    while word := _NEXT_WORD.match(text, position):
        position, known = word.end(), [each.tag for each in readings(word[1])]
        if word[1].lower() in ("на", "о", "об") or (word[1].lower() == "в" and not is_first):
            is_first = False
        elif (
            word[1].isupper()
            and not word[1].lower().startswith(("от", "по"))
            and len(word[1]) < 6
            and not text[end - 1].isupper()
        ):
            end = position
        elif not known or (
            known[0].POS in ("NOUN", "ADJF")
            and any(tag.case == "gent" or not is_first for tag in known)
            and word[1].lower() not in ("номер", "серии", "сумму", "размере", "срок", "истца", "ответчика")
        ):
            end, is_first = (
                position if not known or any(tag.POS == "NOUN" for tag in known[:2]) else end,
                False,
            )
        else:
            break
    return end


def _mention(text: str, contract: re.Match[str], dates: dict[int, Found]) -> _Mention:
    end, terms = _kind_end(text, contract.end()), {}
    stop = _ANOTHER_THING.search(text, end, end + _REACH)
    limit = stop.start() if stop else end + _REACH
    number = _NUMBER.search(text, contract.end(), limit) or _BARE_NUMBER.match(text, end)
    if number and number.start() + 1 not in dates:
        group = number.lastgroup or "value"
        terms[model.CONTRACT_NUMBER] = (number[group], *number.span(group))
    for dated in re.compile(r"(?:\bот|заключ[её]н\w*(?: \w+)?|дата:?) ", re.IGNORECASE).finditer(
        text, end, limit
    ):
        if dated.end() in dates:
            terms.setdefault(model.CONTRACT_DATE, dates[dated.end()])
    kind = re.sub(
        r"\b(?:осаго|каско|дду|дкп)\b", lambda each: each[0].upper(), text[contract.start() : end].lower()
    )
    return _Mention((decline_title(kind, "nomn", CASES), contract.start(), end), terms)


def _date_nearby(paper: Paper, outline: Outline, mention: _Mention, dates: dict[int, Found]) -> Found | None:
    """«15.03.2024 стороны заключили договор». A receipt is dated by the loan that it proves."""
    sentences = paper.act.sentences
    start, end = sentences.around(mention.kind[1])
    is_made = mention.terms or _MADE.search(paper.text, start, end)
    near = [date for at, date in dates.items() if start <= at < end and is_made]
    if not near and re.search("расписк|займ", mention.kind[0]):
        told = (date for at, date in dates.items() if outline.title_end < at < outline.asking)
        near = [date for date in told if _MADE.search(paper.text, *sentences.around(date[2]))]
    return near[0] if near else None


def find_contract(
    paper: Paper, outline: Outline, details: list[Detail]
) -> tuple[dict[str, Found], dict[str, str]]:
    """The one that is named most often, and not a surety or an assignment beside it. And the doubts."""
    text, taken = paper.text, Cover(paper.text, details)
    dates = {each[1]: each for each in written_dates(paper) if not taken.touches(*each[1:])}
    mentions = [_mention(text, each, dates) for each in _CONTRACT.finditer(text, 0, outline.demands_end)]
    if not mentions:
        return {}, {}
    counts = Counter(each.number for each in mentions if each.number)
    main = max(
        mentions,
        key=lambda each: (
            not _SIDE_CONTRACT.search(each.kind[0]),
            bool(each.terms),
            counts[each.number],
            each.kind[1] > outline.title_end + 100,
        ),
    )
    terms = dict(main.terms)
    for other in (each for each in mentions if main.number and each.number == main.number):
        terms = other.terms | terms
    if number := _LABELS[model.CONTRACT_NUMBER].search(text):
        terms.setdefault(model.CONTRACT_NUMBER, (number[1].rstrip("."), *number.span(1)))
    dated = _LABELS[model.CONTRACT_DATE].search(text)
    if date := dated and dates.get(dated.end()):
        terms.setdefault(model.CONTRACT_DATE, date)
    doubts = {}
    if model.CONTRACT_DATE not in terms and (date := _date_nearby(paper, outline, main, dates)):
        terms[model.CONTRACT_DATE] = date
        doubts[model.CONTRACT_DATE] = "Не сказано прямо, что это дата договора"
    if len({each.number for each in mentions if each.number and not _SIDE_CONTRACT.search(each.kind[0])}) > 1:
        doubts |= dict.fromkeys(terms, "В иске названо несколько договоров")
    return ({model.CONTRACT: main.kind} | terms if terms else {}), doubts
