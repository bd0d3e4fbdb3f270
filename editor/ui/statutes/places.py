"""The citation at a place in the document."""

from ml.facts.citations import Citation, parse_citations

_LAW_NAMED_WITHIN = 30_000  # how far back «того же Закона» may point
_PLAIN_SPACES = str.maketrans("\xa0\u202f", "  ")


def citation_at(before: str, after: str) -> tuple[str, Citation | None]:
    """The text around the place, and the citation that holds the place or ends just before it."""
    before = before[-_LAW_NAMED_WITHIN:]
    text = (before + after.partition("\n")[0]).translate(_PLAIN_SPACES)
    end = len(before.rstrip(" ,\xa0"))
    found = (each for each in parse_citations(text) if each.start <= len(before) and end <= each.end)
    return text, next((each for each in found if each.references), None)
