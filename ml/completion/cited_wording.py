"""Which wording has followed which citation. It is kept as hashes, from which no text can be read."""

import zlib
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import numpy as np
from safetensors.numpy import load_file

from ml.facts.citations import Citation, parse_citations
from ml.statutes.leading import find_leads, folded_words
from resources import ROOT

WEIGHTS = ROOT / "statutes" / "cited-wording.safetensors"
OPENING = 3
"""So many words after a citation choose what is quoted."""
PHRASE = 4
"""Later on, a phrase of so many words tells one provision from another."""
OWNED, COMMON = "owned", "common"
"""Stand in a key in place of a provision: the phrase has followed few citations, or many."""


def key(owner: str, words: Sequence[str]) -> int:
    return zlib.crc32(" ".join((owner, *words)).encode())


def articles_of(citation: Citation) -> list[str]:
    """«ГК 809» for each reference; a plenum ruling's point stands for an article."""
    law = citation.law
    name = (law.code or law.number.removesuffix("-ФЗ") or law.title.lower()[:20]) if law else "?"
    return [f"{name} {each.article or ''.join(each.path[:1])}" for each in citation.references]


def parts_of(citation: Citation) -> list[str]:
    """«ГК 809/1», or «ГК 809/» where no part is named."""
    parts = ("".join(each.path[:1]) if each.article else "" for each in citation.references)
    return [f"{article}/{part}" for article, part in zip(articles_of(citation), parts, strict=True)]


def said_after_citations(text: str) -> Iterator[tuple[Citation, list[str]]]:
    for lead in find_leads(text, parse_citations(text)):
        yield lead.citation, folded_words(text[lead.start : lead.end])


def opening_keys(citation: Citation, words: Sequence[str]) -> set[int]:
    owners = [*parts_of(citation), *(f"{each}/*" for each in articles_of(citation))]
    return {key(owner, words[:count]) for owner in owners for count in range(1, OPENING + 1)}


def phrases_of(words: Sequence[str]) -> Iterator[tuple[str, ...]]:
    return (tuple(words[start : start + PHRASE]) for start in range(len(words) - PHRASE + 1))


@lru_cache(maxsize=4096)
def keys_of(paragraph: str) -> frozenset[int]:
    """What one paragraph of the document, or of a template, teaches."""
    keys: set[int] = set()
    for citation, words in said_after_citations(paragraph):
        keys |= opening_keys(citation, words)
        keys.update(
            key(owner, each) for each in phrases_of(words) for owner in (OWNED, *articles_of(citation))
        )
    return frozenset(keys)


@cache
def _learned() -> np.ndarray:
    return load_file(WEIGHTS)["keys"]


def was_learned(wanted: int) -> bool:
    """From public acts, by `ml.training.cited_wording`."""
    keys = _learned()
    return bool(keys[keys.searchsorted(np.uint32(wanted)) % len(keys)] == wanted)
