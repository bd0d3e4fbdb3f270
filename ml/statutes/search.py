"""Finds provisions by what a clerk types: a citation, a bare number, or words."""

import re

from ml.archive.query import full_text_query
from ml.facts.citations import Law, Reference, parse_citations
from ml.facts.divisions import read_divisions
from ml.facts.laws import CODES, read_law
from ml.statutes.library import Library
from ml.statutes.provisions import Provision

_LAW_FIRST = re.compile(r"(?P<law>\D+?)[\s,]+(?P<place>(?:(?:ст|п|ч)[а-я]*\.?\s*)?\d.*)", re.I)
MOST_RESULTS = 40


def cited(library: Library, query: str) -> list[Provision]:
    """«п. 1 ст. 809 ГК РФ», «809 гк», «гк 809», or «809» in every law that has it."""
    query = " ".join(query.split())
    if (swapped := _LAW_FIRST.fullmatch(query)) and not read_divisions(query, 0):
        query = f"{swapped['place']} {swapped['law']}"
    query = f"ст. {query}" if query[:1].isdigit() else query[:1].lower() + query[1:]
    references, end = read_divisions(query, 0) or ((), 0)
    if not references:
        return []
    if not query[end:].strip(" ."):
        order = {code: index for index, code in enumerate(CODES)}  # the commonest come first
        own = dict.fromkeys(each.edition.law for each in library.entries())
        laws = sorted(own, key=lambda law: order.get(law.code, len(order)))
    elif named := [each.law for each in parse_citations(query)[:1] if each.law] or _law_in(query[end:]):
        laws = named
    else:
        return []
    found = (each for law in laws for each in library.provisions(law, _fitted(law, references)))
    return list(dict.fromkeys(found))[:MOST_RESULTS]


def _law_in(words: str) -> list[Law]:
    """«15 о защите прав потребителей»."""
    law, _ = read_law(f"Закон {words.strip()}", 0) or (None, 0)
    return [law] if law and law.is_identified else []


def _fitted(law: Law, references: tuple[Reference, ...]) -> list[Reference]:
    if law.kind != "plenum":
        return list(references)
    return [Reference(point=each.article) if each.article else each for each in references]


def search(library: Library, query: str) -> list[Provision]:
    words = full_text_query(query)
    return cited(library, query) or (library.matching(words, MOST_RESULTS) if words else [])
