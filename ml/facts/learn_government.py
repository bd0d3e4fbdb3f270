"""Fits the weights of `ml.russian.government`: `python -m ml.facts.learn_government ACTS.jsonl.xz`.

The examples label themselves: they are names, and words such as «истцу», whose endings show their case.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from random import Random

import numpy as np

from ml.facts.persons import find_persons
from ml.russian.government import CASES, CONTEXT, UNGRAMMATICAL, WEIGHTS_FILE, Case, clues, title_cases
from ml.storage.corpus import read_corpus

_STAND_IN = re.compile(
    r"\b(?:[Ии]ст(?:ец|ц(?:а|у|ом))|[Оо]тветчик(?:а|у|ом)?|(?:[Ии]сти|[Оо]тветчи)ц(?:а|ы|у|ей)"
    r"|[Пп](?:одсудим|отерпевш)(?:[ыи]й|ая|ую|[ое](?:го|му)))\b(?! [А-ЯЁ(:–-])"
)
_EXAMPLES_AN_ACT = 150
_FEWEST_ACTS = 5  # a clue seen in fewer acts is dropped, and any stray name with it
_EPOCHS, _STEP, _DECAY = 4, 0.18, 0.004


def shown_cases(text: str) -> Iterator[tuple[int, int, Collection[Case]]]:
    """Spans whose endings rule out at least two cases, with the cases that are left."""
    for person in find_persons(text):
        if any(len({female for female, _ in each.forms}) == 1 for each in person.mentions):
            for mention in person.mentions:
                if len(cases := person.cases(mention)) < 5:
                    yield mention.start, mention.end, cases
    for word in _STAND_IN.finditer(text):
        # A name takes the case of the title before it, but «истца» in «представитель истца» does not.
        if not any(map(title_cases, text[max(0, word.start() - 30) : word.start()].split()[-1:])):
            yield *word.span(), title_cases(word[0])


def fit(texts: list[str]) -> dict[str, list[float]]:
    """Multinomial logistic regression by Adagrad. An example may leave several cases open."""
    random = Random(0)
    examples, acts = [], Counter[str]()
    for text in texts:
        places = list(shown_cases(text))
        found = [
            (*clues(text[max(0, start - CONTEXT) : start], after), cases)
            for start, end, cases in random.sample(places, min(len(places), _EXAMPLES_AN_ACT))
            for after in (text[end : end + CONTEXT], None)
        ]
        acts.update({feature for features, _, _ in found for feature in features})
        examples += found
    rows = {
        feature: row
        for row, feature in enumerate(sorted(each for each in acts if acts[each] >= _FEWEST_ACTS))
    }
    coded = [
        (
            np.array([rows[each] for each in features if each in rows]),
            np.array(priors),
            np.array([case in cases for case in CASES]),
        )
        for features, priors, cases in examples
        if any(priors[CASES.index(case)] > UNGRAMMATICAL for case in cases)  # «у Иванов» is a slip
    ]
    weights, squares = np.zeros((len(rows), len(CASES))), np.ones((len(rows), len(CASES)))
    later = []  # their mean is far steadier than the last of them
    for epoch in range(_EPOCHS):
        random.shuffle(coded)
        for step, (present, priors, is_open) in enumerate(coded):
            odds = np.exp(priors + weights[present].sum(0))
            gradient = odds / odds.sum() - odds * is_open / (odds * is_open).sum() + _DECAY * weights[present]
            squares[present] += gradient**2
            weights[present] -= _STEP * gradient / np.sqrt(squares[present])
            if epoch >= _EPOCHS / 2 and step % 5000 == 0:
                later.append(weights.copy())
    weights = np.mean(later, 0)
    return {
        feature: weights[row].round(2).tolist()
        for feature, row in rows.items()
        if abs(weights[row]).max() > 0.15
    }


def save(weights: dict[str, list[float]]) -> None:
    lines = [
        json.dumps({feature: row}, ensure_ascii=False, separators=(",", ":"))[1:-1]
        for feature, row in weights.items()
    ]
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    save(fit([record.text for record in read_corpus(Path(sys.argv[1]))]))
