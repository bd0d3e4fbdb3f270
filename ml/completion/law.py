"""Suggestions that know the law: the cited provision is offered, and another one never is."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from ml.completion import quotations, wrong_law
from ml.facts.citations import Citation, parse_citations
from ml.refusal import Refusal
from ml.statutes.leading import Lead, find_leads, folded_words
from ml.statutes.library import Library
from ml.statutes.provisions import Provision

_RECENT = 2500  # a quotation may run for some paragraphs after its citation
_SENTENCE = 900
_LAW_NAMED_WITHIN = 30_000  # how far back «того же Закона» may point
_EARLIER_TEXT = 100_000
_MOST_CITED = 6
_PLAIN_SPACES = str.maketrans("\xa0\u202f\u2028", "  \n")


class LawGuide:
    """`wording` is the text of the clerk's templates. An answer depends on the arguments and on `home` alone."""

    def __init__(self, home: Path, wording: Sequence[str] = ()) -> None:
        self.notice: Refusal | None = None
        self._home = home
        self._templates = cache(lambda: wrong_law.keys_of_text.__wrapped__("\n".join(wording)))

    def quotation(self, before: str) -> str | None:
        """The law's own words for this place, to the end of their sentence. They need no guard."""
        library = self._library()
        if not library.shelves:
            return None
        try:
            return _quotation(library, before)
        except Refusal as fault:
            self.notice = fault
            return None

    def limit(self, before: str, proposed: str) -> int:
        """How many characters of `proposed` may be offered. Its last word should be whole."""
        try:
            return self._limit(self._library(), before, proposed)
        except Refusal as fault:
            self.notice = fault
            return self._limit(self._library()._replace(shelves=()), before, proposed)

    def _library(self) -> Library:
        return Library.open(self._home)

    def _limit(self, library: Library, before: str, proposed: str) -> int:
        start = max(before.rfind("\n", -_SENTENCE) + 1, len(before) - _SENTENCE)
        caret, text = len(before) - start, (before[start:] + proposed).translate(_PLAIN_SPACES)
        citations = parse_citations(text)
        if not citations:
            return len(proposed)
        limit = wrong_law.missing_article(library, text, caret, citations, before[-_EARLIER_TEXT:])
        for lead in find_leads(text, citations):
            if lead.end > caret:
                earlier = before[max(0, start - _EARLIER_TEXT) : start]
                precedent = cache(
                    lambda lead=lead, earlier=earlier: self._precedent(library, earlier, text, lead)
                )
                limit = min(limit, wrong_law.foreign_wording(text, caret, lead, precedent))
        return limit - caret

    def _precedent(self, library: Library, earlier: str, text: str, lead: Lead) -> wrong_law.Precedent:
        known = (
            wrong_law.keys_of_text(earlier),
            wrong_law.keys_of_text(text[: lead.citation.start]),
            self._templates(),
        )
        lead = lead._replace(citation=_resolved(lead.citation, earlier, text))
        return wrong_law.Precedent(self._home, library, lead, text, known)


def _resolved(citation: Citation, earlier: str, text: str) -> Citation:
    """With its law as the whole document tells it. `text` is the piece that it was found in."""
    if citation.is_named and citation.law and (citation.law.code or citation.law.date):
        return citation
    last = _last_citation(earlier[-_LAW_NAMED_WITHIN:] + text[: citation.end])
    return citation._replace(law=last.law) if last else citation


@lru_cache(maxsize=16)
def _last_citation(text: str) -> Citation | None:
    return next(reversed(parse_citations(text)), None)


def _provisions(library: Library, citation: Citation) -> list[Provision]:
    found = library.provisions(citation.law, citation.references[:_MOST_CITED]) if citation.law else ()
    return [each for each in found if not each.is_repealed][:_MOST_CITED]


def _quotation(library: Library, before: str) -> str | None:
    start = max(0, len(before) - _RECENT)
    earlier, text = before[max(0, start - _LAW_NAMED_WITHIN) : start], before[start:].translate(_PLAIN_SPACES)
    leads = list(find_leads(text, parse_citations(text)))
    if leads:
        lead = leads[-1]
        provisions = _provisions(library, _resolved(lead.citation, earlier, text))
        texts = [each for provision in provisions for each in quotations.quotable(provision)]
        if lead.end == len(text) and not text.endswith("."):
            first = quotations.opening(text, lead, provisions[0]) if provisions else None
            return first or quotations.continuation(text, texts, quotations.WORDS_IN_SENTENCE, lead.start)
        if following := quotations.continuation(text, texts, quotations.WORDS_NEARBY, lead.start):
            return following
    return _uncited(library, text)


def _uncited(library: Library, text: str) -> str | None:
    """A quotation whose citation will come after it. It is followed only as far as every source agrees."""
    line = text[text.rfind("\n") + 1 :][-_SENTENCE:]
    words = folded_words(line)[: -1 if line[-1:].isalnum() else None][-quotations.WORDS_WITHOUT_CITATION :]
    if len(words) < quotations.WORDS_WITHOUT_CITATION or line.rstrip().endswith("."):
        return None
    found = library.matching(f'"{" ".join(words)}"', 2)
    if len(found) != 1:
        return None
    return quotations.continuation(line, quotations.quotable(found[0]), quotations.WORDS_WITHOUT_CITATION)
