"""Grammar that is wrong beyond doubt. Each sentence is judged once, since a series repeats its wording."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from editor.case.act import Act
from editor.document.flat_text import Edit
from editor.drafting.check.agreement import disagreements
from editor.drafting.check.commas import missing_commas
from editor.drafting.check.finding import Finding
from ml.russian.morphology import fold

_TOKEN = re.compile(
    r"(?:[А-ЯЁ]\.){1,2}|[^\W_]+(?:[-.,/][^\W_]+(?<=\d)|-[^\W_]+)*|[,;:()–—]|(?<= )-"
    r"|[«\"][^«»\"]{0,200}[»\"]|[<{][^<>{}]{0,40}[>}]"
)
_LONGEST_SENTENCE = 3000


def grammar_slips(act: Act) -> Iterator[Finding]:
    for start, end in act.sentences.spans():
        for slip in _slips(act.text[start:end]) if end - start < _LONGEST_SENTENCE else ():
            fix = slip.fix and Edit(start + slip.fix.start, start + slip.fix.end, slip.fix.text)
            yield replace(slip, start=start + slip.start, end=start + slip.end, fix=fix)


@lru_cache(maxsize=4096)
def _slips(sentence: str) -> tuple[Finding, ...]:
    tokens = list(_TOKEN.finditer(sentence))
    words = [fold(each[0]) for each in tokens]
    return (*missing_commas(sentence, tokens, words), *disagreements(tokens, words))
