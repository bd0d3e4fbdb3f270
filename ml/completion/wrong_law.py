"""What follows a citation is never another provision's text, and an offered article exists."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from ml.archive.phrases import stand_together
from ml.completion import cited_wording as wording
from ml.facts.citations import Citation, Reference
from ml.russian.morphology import fold
from ml.statutes import numbering
from ml.statutes.leading import Lead, folded_words, words_of
from ml.statutes.library import Library

_LINK_WORDS = 3  # «…ГК РФ установлено, что…»
_SENTENCE_WORDS = 80
_QUOTED_WORDS = 6  # so many words in a row are a quotation, not a turn of phrase
# The rest of a citation, and words that lead from it to the law's text.
_SAYS_NOTHING = re.compile(
    r"р|рф|россий\w*|федерац\w*|федеральн\w*|закон[ау]?|кодекса|фз|далее|от|года?|г|что|и|стат\w+|ст|пункт\w*|п|част\w+"
    r"|ч|\d+|(?:установлен|предусмотрен|определен|закреплен|разъяснен|указан)[аоы]?|следует"
)


def missing_article(
    library: Library, text: str, caret: int, citations: Sequence[Citation], earlier: str
) -> int:
    """Where the text after `caret` first names an article that does not exist; else its end."""
    for citation in (each for each in citations if each.end > caret):
        for reference in (each for each in citation.references if each.article):
            start, end = reference.span
            is_offered = end > caret
            if not (is_offered or citation.is_named) or _exists(library, citation, reference, is_offered):
                continue
            if not is_offered:  # the number is the clerk's, and the code that is offered cannot have it
                return max(caret, citation.references[-1].span[1])
            if not re.search(rf"(?<![\d.]){re.escape(text[start:end])}(?!\.?\d)", earlier):
                return max(caret, start)
    return len(text)


def _exists(library: Library, citation: Citation, reference: Reference, is_offered: bool) -> bool:
    law, codes = citation.law if citation.is_named else None, numbering.known_codes()
    for number in filter(None, (reference.article, reference.last_article)):
        if law and (entry := library.holder(law, number)):
            found = entry.article(number) is not None
        elif law is None:
            found = any(numbering.exists(code, number) for code in codes) or any(
                each.article(number) for each in library.entries()
            )
        else:
            found = law.code not in codes or (numbering.exists if is_offered else numbering.may_exist)(
                law.code, number
            )
        if not found:
            return False
    return True


@lru_cache(maxsize=2)
def keys_of_text(text: str) -> frozenset[int]:
    return frozenset().union(*map(wording.keys_of, text.split("\n")))


class Precedent:
    """What is known to have followed one citation: in public acts, this document, templates and the archive."""

    def __init__(
        self, home: Path, library: Library, lead: Lead, text: str, known: Sequence[frozenset[int]]
    ) -> None:
        self._home, self._library, self._citation, self._known = home, library, lead.citation, known
        self._articles = wording.articles_of(lead.citation)
        start = lead.citation.references[-1].span[0] or lead.citation.start
        self._as_typed = folded_words(text[start : lead.citation.end])
        law = lead.citation.law
        self._provisions = list(library.provisions(law, lead.citation.references)) if law else []
        self._quotable = [f" {' '.join(folded_words(each.article.text))} " for each in self._provisions]

    def _has(self, owner: str, words: Sequence[str]) -> bool:
        key = wording.key(owner, words)
        return any(key in each for each in self._known) or wording.was_learned(key)

    def may_open_with(self, words: Sequence[str]) -> bool:
        owners = [
            owner
            for article, part in zip(self._articles, wording.parts_of(self._citation), strict=True)
            for owner in (part, f"{article}/" + "*" * part.endswith("/"))
        ]
        return (
            any(self._has(owner, words) for owner in owners)
            or any(
                folded_words(line.text)[: len(words)] == words
                for each in self._provisions
                for line in each.lines
            )
            or stand_together(self._home, self._as_typed, words, _LINK_WORDS)
        )

    def is_anothers(self, words: Sequence[str]) -> bool:
        """Whether the last of the words end a phrase of some other provision."""
        phrase = words[-wording.PHRASE :]
        if any(f" {' '.join(phrase)} " in each for each in self._quotable) or any(
            self._has(article, phrase) for article in self._articles
        ):
            return False
        is_owned = self._has(wording.OWNED, phrase) and not self._has(wording.COMMON, phrase)
        if not is_owned and self._provisions and len(words) >= _QUOTED_WORDS:
            is_owned = bool(self._library.matching(f'"{" ".join(words[-_QUOTED_WORDS:])}"', 1))
        return is_owned and not stand_together(self._home, self._as_typed, phrase, _SENTENCE_WORDS)


def foreign_wording(text: str, caret: int, lead: Lead, precedent: Callable[[], Precedent]) -> int:
    """Where the text after `caret` stops being fit to follow the lead's citation; else its end.

    The first words must have followed this citation before. Later ones must only not be another's.
    A word that the clerk has begun may always be finished.
    """
    found = words_of(text, lead.start, lead.end)
    words = [fold(each[0]) for each in found]
    for index in (index for index, each in enumerate(found) if each.start() >= caret):
        said = words[: index + 1]
        if index >= wording.OPENING:
            is_wrong = precedent().is_anothers(said)
        else:
            is_wrong = not all(map(_SAYS_NOTHING.fullmatch, said)) and not precedent().may_open_with(said)
        if is_wrong:
            return found[index].start()
    return len(text)
