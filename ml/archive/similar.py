"""Finds the past acts that are most like a text, by the words that set that text apart from the archive."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from ml.archive.query import snippet
from ml.archive.store import Archive, Hit, best_matches, digest_of
from ml.models.vocabulary import plain
from ml.russian.morphology import fold

# In lower case only: a shared surname or street does not make two cases alike.
_WORD = re.compile(r"(?<!\w)[а-яё]{4,30}(?!\w)")
_ARTICLE = re.compile(r"(?:\bст\.|\bстать\w+) ?(\d{2,4})\b")
_FIELD = re.compile(r"\[[^\[\]\n]{1,80}\]")
_LONGEST_READ = 60_000  # of the text; by then its subject is plain
_MOST_WEIGHED, _MOST_SOUGHT, _MOST_SHOWN = 400, 40, 8  # each word weighed costs one look-up in each archive


def telling_words(archives: Sequence[Archive], text: str) -> list[str]:
    """Words and articles' numbers that are frequent in the text and rare in the archives, by tf-idf."""
    text = _FIELD.sub(" ", plain(text[:_LONGEST_READ]))
    words = Counter([*map(fold, _WORD.findall(text)), *_ARTICLE.findall(text)])
    counts = dict(words.most_common(_MOST_WEIGHED))
    acts, holding = sum(archive.count() for archive in archives), Counter[str]()
    for archive in archives:
        holding.update(archive.acts_with(list(counts)))

    def weight(word: str) -> float:
        return (1 + math.log(counts[word])) * math.log((acts + 1) / holding[word])

    return sorted(holding, key=weight, reverse=True)[:_MOST_SOUGHT]


def similar_acts(archives: Sequence[Archive], text: str, limit: int) -> list[Hit]:
    """Best first. The text's own copy in the archive is left out."""
    if not (words := telling_words(archives, text)):
        return []
    own, shown = digest_of(text), " ".join(words[:_MOST_SHOWN])
    found = best_matches(archives, " OR ".join(f'"{word}"' for word in words), limit + 1)
    others = [(match, archive) for match, archive in found if match.digest != own][:limit]
    return [Hit(match.id, match.title, snippet(archive.text(match.id), shown)) for match, archive in others]
