"""Masks for dates and places of birth, addresses, and the numbers of people, papers and property."""

import re
from collections.abc import Iterator

from editor.case.act import Act
from editor.drafting.publication.masking import Masking
from ml.facts.identifiers import Identifier, find_document_numbers

DATE_MASK, ADDRESS_MASK, NUMBER_MASK, REMOVED = "ДД.ММ.ГГГГ", "<адрес>", "№", "<данные изъяты>"

_BORN_AFTER = r"\s*,?\s*(?:года?\s*|г\.?\s*)?(?:рождения|рожд\b|р\.|г\. ?р\b|гр\.|г/р)"
_IS_BIRTH_AFTER = re.compile(rf"(?:\s*(?:,|и)\s*[\d.]{{4,10}})*{_BORN_AFTER}", re.IGNORECASE)
_IS_BIRTH_BEFORE = re.compile(
    r"(?:\bроди(?:вш|л)[а-я]+|(?<!о )\bрожд(?:ени[яе]|[её]нн[а-я]+|\.)|\bд\. ?р\.|\bрод\.)[\s:–—-]*$",
    re.IGNORECASE,
)
_BIRTH_YEAR = re.compile(r"(?<![\d.])(?:19|20)\d\d(?!\d)")
_ISSUED = re.compile(
    r"(?:паспорт|удостоверени|свидетельств)[^\n;]{0,90}?\bвыдан[а-я]{0,4}:?\s+"
    r"(?P<by>(?=[А-ЯЁ\d]|отдел|управлен|территор)(?:(?!,\s*[а-я]{3}|[а-я]{4}\.\s+[А-ЯЁ]"
    r"|\.\n)[^;()\n]){3,200})",
    re.IGNORECASE,
)
_ISSUER_END = re.compile(
    r"(?:\d{4}(?: ?года| ?г\b\.?)?|[А-ЯЁ][\w-]*|област[ьи]|кра[яюе]|район[ае]?|округ[ауе]|>)(?![\w-])"
)
_ISSUER_WORD = re.compile(
    r"\s*,?\s*(?:[А-ЯЁ№<\d][^\s,]*|(?:г|гор|с|обл)\.\S*|по|в|и|года?|города?|(?:отдел|управлен|район|област"
    r"|кра|округ|внутренн|дел|милици|полици|вопрос|миграци|территор|пункт)[а-я]*)(?![а-я])"
)
_UNIT_CODE = re.compile(r"(?:код\w* подразделения|к/п)[\s:№–-]*(\d{3} ?-? ?\d{3})", re.IGNORECASE)
_PUBLIC_LABEL = re.compile(
    r"(?:БИК|КПП|ОКТМО|ОКАТО|ОКПО|КБК|ЕКС|ОГРН|ИНН|классификации|[кК]/сч?)(?:[\s:№./)–-]|банка|получателя"
    r"|ТОФК|\d{10,13}/)*$"
)
_TREASURY_ACCOUNTS = ("40101", "40102", "031", "032", "30101")
_PUBLIC_SITE = re.compile(
    r"(?:arbitr|sudrf|msudrf|mos-gorsud|gov|consultant|garant|vsrf|ksrf|fedresurs)\.ru\b|^(?:https?://"
    r"|www\.)[\w.-]+/?$"
)


def _births(act: Act) -> Iterator[Masking]:
    text = act.text
    name_ends = {mention.end for mention, _ in act.mentions if mention.patronymic}
    born = set()
    for date in act.dates:
        after_name = (
            date.start - 2 in name_ends
            and text[date.end : date.end + 1] in ",)"
            and act.day
            and date.year < act.day.year - 13
        )
        if (
            after_name
            or _IS_BIRTH_AFTER.match(text, date.year_end)
            or _IS_BIRTH_BEFORE.search(text, max(0, date.start - 25), date.start)
        ):
            born.add(date[2:5])
    for date in act.dates:
        if date[2:5] in born:
            yield Masking(date.start, date.year_end, DATE_MASK, "birth")
    for year in _BIRTH_YEAR.finditer(text):
        if _IS_BIRTH_AFTER.match(text, year.end()) or re.search(
            r"роди(?:вш|л)[а-я]+ в $", text[max(0, year.start() - 16) : year.start()]
        ):
            yield Masking(*year.span(), DATE_MASK, "birth")


def _is_public(act: Act, identifier: Identifier) -> bool:
    """The case's own number, a company's registration, the treasury's details and the court's contacts."""
    kind, start, end = identifier
    written = act.text[start:end]
    digits = len(re.sub(r"\D", "", written))
    if kind in ("phone", "email", "link") and (act.in_letterhead(start) or _PUBLIC_SITE.search(written)):
        return True
    if kind in ("uid", "inn", "ogrn"):
        return kind == "uid" or digits == (10 if kind == "inn" else 13)
    if kind == "account" and written.startswith(_TREASURY_ACCOUNTS):
        return True
    return digits not in (12, 15) and _PUBLIC_LABEL.search(act.text, max(0, start - 40), start) is not None


def _number(act: Act, start: int, end: int) -> Masking:
    """«№ 123» becomes a bare «№», as publishers write it."""
    sign = re.search(r"(?:№|\bN) *$", act.text[max(0, start - 4) : start])
    return Masking(start - len(sign[0] if sign else ""), end, NUMBER_MASK, "number")


def _issuers(act: Act) -> Iterator[Masking]:
    """Who gave out a passport, and when, tells where its holder lives."""
    for match in _ISSUED.finditer(act.text):
        start = end = match.start("by")
        while (word := _ISSUER_WORD.match(act.text, end, match.end("by"))) and word[0].strip(", ") not in (
            "ИНН",
            "СНИЛС",
        ):
            end = (
                word.end()
                if _ISSUER_END.search(word[0]) or _ISSUER_WORD.match(act.text, word.end(), match.end("by"))
                else end
            )
            if end < word.end():
                break
        if end > start:
            yield Masking(
                start, len(act.text[:end].removesuffix(" в").removesuffix(" по")), REMOVED, "number"
            )
    for match in _UNIT_CODE.finditer(act.text):
        yield _number(act, *match.span(1))


def detail_maskings(act: Act) -> Iterator[Masking]:
    yield from _births(act)
    public = [each[1:] for each in act.identifiers if _is_public(act, each)] + [
        each.span() for each in act.case_numbers
    ]
    papers = [
        span
        for span in find_document_numbers(act.text)
        if not any(start < span[1] and span[0] < end for start, end in public)
    ]
    for each in act.identifiers:
        if each[1:] not in public:
            is_contact = each.kind in ("phone", "email", "link")
            start, end = next(
                (span for span in papers if span[0] <= each.start and each.end <= span[1]), each[1:]
            )
            yield (
                Masking(each.start, each.end, REMOVED, "contact") if is_contact else _number(act, start, end)
            )
    for start, end in act.addresses:
        if not act.in_letterhead(start):
            yield Masking(start, end, ADDRESS_MASK, "address")
    yield from (_number(act, *span) for span in papers if span[1] - span[0] > 2)
    yield from _issuers(act)
