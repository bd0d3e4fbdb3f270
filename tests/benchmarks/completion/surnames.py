"""How often a surname that the act has already named is offered in the grammatical case that the act goes on to use.

The mentions are found by the plain pattern below, not by Pisar's finder: a surname in -ов, -ев, -ин or -ский with
initials, whose stem and initials stand earlier in the act. Its first four letters are typed.
"""

import re
from collections import Counter
from contextlib import nullcontext
from random import Random
from unittest.mock import patch

from ml import Completer
from ml.russian.government import CASES

_NAME = re.compile(
    r"\b(([А-ЯЁ][а-яё]{2,}(?:ов|ев|ин|ск|цк))(?:|а|у|е|ым|ой|ий|ого|ому|им|ом|ая|ую)) ([А-ЯЁ])\. ?([А-ЯЁ])\."
)
_TYPED = 4
_MENTIONS_AN_ACT = 20  # or a few long verdicts would make the figure


def repeated_mentions(act):
    seen, found = set(), []
    for name in _NAME.finditer(act):
        if (person := name.group(2, 3, 4)) in seen:
            found.append(name)
        seen.add(person)
    return sorted(Random(0).sample(found, min(len(found), _MENTIONS_AN_ACT)), key=re.Match.start)


def tally_forms(completer, acts, tell=lambda line: None):
    """Mentions by what was offered: the right form, its stem alone, another form of that surname, or neither."""
    tally = Counter()
    for name in (name for act in acts for name in repeated_mentions(act)):
        before = name.string[: name.start() + _TYPED]
        suggestion = completer.suggest(before)
        offered = before[-_TYPED:] + re.match(r"\w*", suggestion.text if suggestion else "")[0]
        verdict = "right" if offered == name[1] else "wrong" if offered.startswith(name[2]) else "neither"
        is_last = suggestion and suggestion.text == offered[_TYPED:]
        if verdict != "right" and is_last and name[1].startswith(offered):
            verdict = "stem"
        tally[verdict] += 1
        if verdict == "wrong":
            tell(f"{before[-90:-_TYPED]!r} {offered}, not {name[1]}")
    return tally


def surnames(bench):
    acts = bench.acts("dev")
    no_grammar = patch("ml.completion.names.case_odds", lambda before: dict.fromkeys(CASES, 1 / len(CASES)))
    for title, setting in (("with grammar", nullcontext()), ("every case alike", no_grammar)):
        with setting:
            tally = tally_forms(Completer.open(bench.home()), acts)
        offered = tally["right"] + tally["wrong"]
        print(
            f"{title:18} offered at {offered} of {tally.total()} mentions, "
            f"in the right case at {tally['right']} ({tally['right'] / offered:.1%}); only the stem at {tally['stem']}",
            flush=True,
        )
