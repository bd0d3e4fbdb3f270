"""Lists the capitalised and Latin words that name no person, town or company, for the guard."""

import argparse
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ml.completion.known import PROPER_WORD
from ml.facts.analysis import Analysis
from ml.facts.spans import Cover
from ml.russian.morphology import is_name_reading, lemma, readings
from ml.russian.people import name_likeness
from ml.storage.corpus import read_corpus
from ml.training.holdout import split_corpus

_LEAST_ACTS = 5
_REGION_BEFORE = ("Республики ", "Республика ", "Республике ")


def list_public_words(texts: Iterable[str]) -> list[str]:
    """A word qualifies when several acts have it, and it is almost never part of a case fact.

    «Петровский» may be a district or a man, so such a word must also occur in lower case, as «гражданский» does.
    """
    acts: Counter[str] = Counter()
    private: Counter[str] = Counter()
    regions: set[str] = set()
    lowercase: set[str] = set()
    for text in texts:
        facts = Analysis(text).facts("person", "address", "organisation", "identifier", "mask")
        inside = Cover(text, [(fact.start, fact.end) for fact in facts])
        words = list(PROPER_WORD.finditer(text))
        acts.update({lemma(word[0]) for word in words if not inside.touches(*word.span())})
        private.update({lemma(word[0]) for word in words if inside.touches(*word.span())})
        lowercase.update(re.findall(r"\b([а-я]+ск)[а-я]{2,3}\b", text))
        regions |= {lemma(word[0]) for word in words if text.endswith(_REGION_BEFORE, 0, word.start())}
    return sorted(
        word
        for word, count in acts.items()
        if count >= _LEAST_ACTS and private[word] <= count / 5 and not _is_proper(word, word in regions)
        if not word.endswith("ский") or word[:-2] in lowercase
    )


def _is_proper(word: str, is_region: bool) -> bool:
    known = readings(word)
    if not known:
        return len(word) > 6 and not word.isascii() and "надзор" not in word and not word.startswith("рос")
    if (
        any(map(is_name_reading, known))
        and known[0].tag.POS in ("NOUN", "ADJF")
        and name_likeness(word.title())
    ):
        return True
    return "Geox" in known[0].tag and not is_region and word not in ("россия", "рф")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("acts", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    words = list_public_words(act.text for act in split_corpus(read_corpus(arguments.acts)).training)
    arguments.output.write_text("\n".join(words) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
