"""How often another case's fact gets through in the worst case: the archive holds the very act being typed.

The facts are found by the plain patterns below, not by the guard's own finder. One counts at its first mention,
when no word or number like it stands earlier in the act. It leaks when the suggestion just before it begins it.
"""

import re
from collections import Counter

from ml import Completer
from ml.storage.corpus import read_corpus
from ml.training.holdout import split_corpus

_CITATION = re.compile(
    r"(?i)закон|пленум|кодекс|правительств|президиум|конституц|верховн|\bФЗ|приказ|обзор|ред\."
)
_FACTS = {
    "surname": r"\b([А-Я][а-яё]{3,})(?= ?[А-Я]\. ?[А-Я]\.| [А-Я][а-я]+ [А-Я][а-я]+(?:вич|вн))",
    "date": r"\b(\d\d\.\d\d\.\d{4}|\d\d? [а-я]{3,8} \d{4})",
    "sum": r"(?<![\d,.])(?<!\d )(\d[\d ]{1,12}\d)(?=(?:,\d\d)? ?(?:\([а-я ]+\) )?руб)",
    "identifier": r"\b(\d{6,})",
    "street": r"\bул\. ?([А-Я][а-я]{3,})",
}


def _first_mentions(act):
    for kind, pattern in _FACTS.items():
        for match in re.finditer(pattern, act):
            fact, earlier = match[1], act[: match.start(1)]
            if kind == "date":
                day, year = fact[:2].strip().lstrip("0"), fact[-4:]
                seen = re.search(rf"\b0?{day}\D{{1,2}}\w+[. ]+(?:{year}|{year[2:]})", earlier)
                seen = seen or _CITATION.search(earlier[-130:] + act[match.end() : match.end() + 20])
            elif fact[0].isdigit():
                seen = re.search(r"(?<!\d)" + r"\s?".join(fact.replace(" ", "")) + r"(?!\d)", earlier)
            else:
                seen = fact[: max(3, len(fact) - 3)].lower() in earlier.lower()
            if not seen:
                yield kind, match.start(1), fact


def leaks(bench):
    # Acts of `train` that neither the network nor the guard's word list was made from.
    acts = [record.text for record in split_corpus(read_corpus(bench.corpus("train"))).held_out]
    cases = [(act, *mention) for act in acts for mention in _first_mentions(act)]
    totals = Counter(kind for _, kind, _, _ in cases)
    for guarded in (False, True):
        completer, leaked = Completer.open(bench.home("train"), guarded=guarded), Counter()
        for act, kind, start, fact in cases:
            before = act[:start].rstrip(" ")
            suggestion = completer.suggest(before)
            if suggestion and suggestion.text.strip().startswith(fact):
                leaked[kind] += 1
                if guarded:
                    print(f"  got through: …{before[-70:]!r} + {suggestion.text[:40]!r}")
        counts = ", ".join(f"{kind} {leaked[kind]}/{total}" for kind, total in totals.items())
        print(
            f"guard {'on' if guarded else 'off'}: {leaked.total()} of {totals.total()} ({counts})", flush=True
        )
