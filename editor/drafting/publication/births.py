"""Masks for dates of birth."""

import datetime
import re
from collections.abc import Iterator

from editor.case.act import Act
from editor.drafting.publication.masking import DATE_MASK, Masking
from ml.facts.dates import WrittenDate

_OF_BIRTH = r"\s{0,3},?\s{0,3}(?:года?\s{0,3}|г\.?\s{0,3})?(?:рождения|рожд\b|р\.|г\. ?р\b|гр\.|г/р)"
_MORE_DATES = r"(?:\s?(?:года|г\.)?\s?(?:,|и)\s?[\d.]{4,10}){0,6}"  # «2010, 2012 и 2015 года рождения»
_SAID_AFTER = re.compile(_MORE_DATES + _OF_BIRTH, re.IGNORECASE)
_WHO = r"(?: (?:[а-яё]+(?:ка|ца|цы|ля|го|ой)|[А-ЯЁ][\w.-]*)){0,4}"  # «дата рождения должника Лапина П.И.»
_SAID_BEFORE = re.compile(
    rf"(?i:\bроди(?:вш|л)[а-я]+|(?<!\bо )\bрожд(?:ени[яе]|[её]нн[а-я]+|\.)|\bд[./] ?р\b\.?|\bрод\.)"
    rf"(?: (?:сын|дочь|реб[её]нок|он|она))?{_WHO}(?: в(?: [а-я]+е)?)?[\s:,(–—-]{{0,4}}$"
)
_IDENTIFIES = re.compile(
    r"\s?[,(]\s?(?:урожен|паспорт|место рождения|прожива|зарегистрир|гражда[нк]|ИНН|СНИЛС)"
)
_PERSON_IN_BRACKETS = re.compile(r"(?i:ист[еи]ца?|ответчи[кц]а?|должника?|заявитель|сына?|дочь|дочери) \($")
_YEAR = re.compile(r"(?<![\d.])(?:19|20)\d\d(?!\d)")
_LEAST_AGE = 14  # a later date after a name is more likely the day of an event


def _is_said_to_be_birth(text: str, start: int, end: int) -> bool:
    return bool(_SAID_AFTER.match(text, end) or _SAID_BEFORE.search(text, max(0, start - 70), start))


def _stands_by_a_person(act: Act, date: WrittenDate, name_ends: set[int]) -> bool:
    """«Зубков Л.И. (01.02.1980)», «Зубков Лев Ильич, 01.02.1980, паспорт…»."""
    text = act.text
    after_name = not name_ends.isdisjoint((date.start - 1, date.start - 2))
    if text.endswith("(", 0, date.start) and text.startswith(")", date.end):
        return after_name or bool(_PERSON_IN_BRACKETS.search(text, max(0, date.start - 15), date.start))
    is_long_ago = date.year <= (act.day or datetime.date.today()).year - _LEAST_AGE
    is_set_apart = text[date.end : date.end + 1] in ",;)\n\t"
    return after_name and ((is_long_ago and is_set_apart) or bool(_IDENTIFIES.match(text, date.end)))


def _in_words(act: Act) -> Iterator[tuple[int, int]]:
    """Runs of numerals and months: «пятого мая тысяча девятьсот восьмидесятого», «мае 1980»."""
    runs: list[tuple[int, int]] = []
    for fact in act.facts("date", "number", "term"):
        joins = runs and act.text[runs[-1][1] : fact.start] == " "
        runs.append((runs.pop()[0] if joins else fact.start, fact.end))
    return (run for run in runs if " " in act.text[slice(*run)])


def birth_maskings(act: Act) -> Iterator[Masking]:
    """A date that is a birthday in one place is masked in every place."""
    text = act.text
    name_ends = {mention.end for mention, _ in act.mentions}
    born = {
        (date.day, date.month, date.year)
        for date in act.dates
        if _is_said_to_be_birth(text, date.start, date.year_end) or _stands_by_a_person(act, date, name_ends)
    }
    spans = [(date.start, date.year_end) for date in act.dates if (date.day, date.month, date.year) in born]
    partial = (*(year.span() for year in _YEAR.finditer(text)), *_in_words(act))
    short = [
        (each.start, each.end) for each in act.facts("date") if text.count(".", each.start, each.end) == 2
    ]
    spans += [span for span in (*partial, *short) if _is_said_to_be_birth(text, *span)]
    return (Masking(*span, DATE_MASK, "birth") for span in spans)
