"""Finds the names of companies and institutions."""

import re

from ml.facts.fact import Fact
from ml.russian.morphology import fold

_FORM = (
    r"\b(?:[ОЗПН]?АО|ООО|[МГФ]{1,2}[БКА]?[ДО]{0,2}У[ПЗ]?|ТСЖ|ТСН|СНТ|ЖСК|АНО|НКО|А?КБ|СПАО|САО|СК|УК|МФК|МКК"
    r"|КПК)\b"
    r"|(?i:ответственностью|обществ[а-я]{1,2}|предприяти[а-я]{1,2}|учреждени[а-я]{1,2}|компани[а-я]{1,2}"
    r"|кооператив[а-я]{0,2}|товариществ[а-я]{1,2}|организаци[а-я]{1,2}|банк[а-я]{0,2}|магазин[а-я]{0,2})"
)
_ORGANISATION = re.compile(
    rf"(?:{_FORM})(?:\s+[А-ЯЁ]{{2,5}})?\s*[«\"“](?P<quoted>[^\s«»\"“”][^»\"”\n]{{0,80}})"
    r"|\b(?:[ОЗП]?АО|ООО|СПАО)\s+(?P<bare>[А-ЯЁA-Z][\w-]{2,})(?![\w-]|\s*[«\"“])"
)
_MAY_NAME_ONE = re.compile(r"[«\"“]|[АО]О")  # far cheaper, and most texts stop here


def find_organisations(text: str) -> list[Fact]:
    """The name alone, without its legal form and quotes. The closing quote may still be missing."""
    if not _MAY_NAME_ONE.search(text):
        return []
    return [
        Fact("organisation", *match.span(match.lastgroup or 0), fold(match[match.lastgroup or 0]))
        for match in _ORGANISATION.finditer(text)
    ]
