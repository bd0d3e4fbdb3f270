"""Offers the text of a cited provision, and follows a quotation that the clerk has begun."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ml.russian.morphology import fold
from ml.statutes.leading import Lead, sentence_end, words_of
from ml.statutes.provisions import Provision, lines_of
from ml.statutes.quoting import running_text, takes_comma

# How many words in a row show that the clerk is quoting: right after the citation, and further from it.
WORDS_IN_SENTENCE, WORDS_NEARBY, WORDS_WITHOUT_CITATION = 3, 4, 7
_LOOKBACK = 400
_SURE_START = 8  # letters of the provision that show it is being quoted where that is unusual
_COMPLETE_NAME = re.compile(r"(?:Р\.?Ф|Федерации|России|правонарушениях|[»\"”]|[а-я]{4}|-ФК?З)\Z")
_NAME_GOES_ON = re.compile(r"(?:[Кк]одекса|[Зз]акона|Конституции|судопроизводства|Российской|от .*-ФК?З)\Z")
_CLAUSE_END = re.compile(r"[,;:](?=\s)")
_SHORTEST_CLAUSE = 25


class _Source(NamedTuple):
    text: str
    words: list[str]
    ends: list[int]


@lru_cache(maxsize=256)
def _source(text: str) -> _Source:
    found = words_of(text)
    return _Source(text, [fold(each[0]) for each in found], [each.end() for each in found])


@lru_cache(maxsize=256)
def quotable(provision: Provision) -> tuple[str, ...]:
    """The provision, then the rest of its article, which courts run on into."""
    whole = provision._replace(path=(), lines=lines_of(provision.article.text))
    return tuple(filter(None, dict.fromkeys((running_text(provision), running_text(whole)))))


def opening(before: str, lead: Lead, provision: Provision) -> str | None:
    """The first sentence of the provision, or the rest of its first word and on, if nothing else is typed."""
    text, typed = running_text(provision), before[lead.start :]
    link = before[lead.citation.end : lead.start]
    if not text or provision.stands_in or not lead.is_open:
        return None
    if lead.is_applied and len(typed) < _SURE_START:
        return None
    if typed:
        return _to_sentence_end(text, len(typed)) if fold(text).startswith(fold(typed)) else None
    name = before[lead.citation.start : lead.citation.end]
    is_unfinished = _NAME_GOES_ON.search(name) or not _COMPLETE_NAME.search(name)
    if (name[-1].isdigit() and not lead.citation.is_named) or (is_unfinished and not link.strip()):
        return None
    gap = (
        ""
        if link[-1:].isspace() or link[-1:] in ("«", '"')
        else ", "
        if not link and takes_comma(text)
        else " "
    )
    return gap + text[: sentence_end(text, 0)]


def _to_sentence_end(text: str, position: int) -> str | None:
    """At the end of a sentence, the next one; a new paragraph is left to the clerk to begin."""
    return text[position : sentence_end(text, position)] or None


def continuation(before: str, texts: Sequence[str], least: int, since: int = 0) -> str | None:
    """What follows, in one of the texts, the longest run of words that ends `before[since:]`."""
    found = words_of(before, max(since, len(before) - _LOOKBACK))
    begun = fold(found.pop()[0]) if found and found[-1].end() == len(before) else ""
    words = [fold(each[0]) for each in found]
    if not words:
        return None
    matches = (
        (_run_length(source.words, index, words), -order, -index, source)
        for order, source in enumerate(map(_source, texts))
        for index, word in enumerate(source.words[:-1])
        if word == words[-1] and source.words[index + 1].startswith(begun)
    )
    length, _, index, source = max(matches, default=(0, 0, 0, None))
    if source is None or length + bool(begun) * (length < least and len(begun) > 2) < least:
        return None
    position = _aligned(source, -index, before[found[-1].end() :], begun)
    text = _to_sentence_end(source.text, position) if position is not None else None
    # A clerk who has left the text once will again, so gets it a clause at a time: one wrong word spoils a Tab.
    is_faithful = length >= len(words) - 1 and not before.endswith(".")
    clause = text and not is_faithful and _CLAUSE_END.search(text, _SHORTEST_CLAUSE)
    return text[: clause.start()] if text and clause else text


def _run_length(source: list[str], index: int, words: list[str]) -> int:
    length = 1
    while length <= index and length < len(words) and source[index - length] == words[-1 - length]:
        length += 1
    return length


def _aligned(source: _Source, index: int, typed: str, begun: str) -> int | None:
    """The place in the source after word `index` and what is typed since. Punctuation may differ."""
    end, following = source.ends[index], source.ends[index + 1] - len(source.words[index + 1])
    if begun:
        return following + len(begun)
    if source.text.startswith(typed, end):
        return end + len(typed)
    stops = "." in source.text[end:following]
    return (
        following
        if typed[-1:].isspace() and stops == ("." in typed) and (stops or "\n" not in typed)
        else None
    )
