"""The paraphraser on stock sentences, and BLEU's speed beside nltk's: python -m tests.benchmarks.generators"""

import argparse
import re
import time
from pathlib import Path
from random import Random

import numpy as np
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu

from editor.cli.lab import read_lines
from ml.evaluation.bleu import ORDERS, References, mean_bleu
from ml.generators.meaning import meaning, words_in
from ml.generators.rephraser import SHIPPED, Rephraser
from ml.generators.seq2seq import Seq2Seq
from ml.models.vocabulary import plain
from ml.russian.sentences import split_sentences
from ml.storage.corpus import read_corpus
from ml.training.lab.mining import stock_sentences

STOCK = re.compile(
    r"не явил|извещ[её]н|уведомл[её]н|^(?:Выслушав|Заслушав|Исследовав|Изучив)|^При (?:таких|указанных) обстоятельствах"
    r"|^Обстоятельств,? (?:отягчающих|смягчающих)|^(?:Отягчающих|Смягчающих)"
)


def acts_of(arguments, name):
    return [record.text for record in read_corpus(arguments.shared / "corpus" / f"{name}.jsonl.xz")]


def offers(arguments):
    """Prints each sentence with its first offer, to be labelled."""
    every = (each for act in acts_of(arguments, "dev") for each in split_sentences(plain(act)))
    sentences = sorted({each for each in every if 50 <= len(each) <= 220 and STOCK.search(each)})
    rephraser, answered, seconds = Rephraser(SHIPPED), 0, []
    for sentence in Random(0).sample(sentences, len(sentences)):
        began = time.perf_counter()
        wordings = rephraser.rephrase(sentence)
        seconds.append(time.perf_counter() - began)
        answered += bool(wordings)
        print(f"{answered if wordings else '-'}\t{sentence}\t{wordings[0] if wordings else ''}")
    print(
        f"{answered} of {len(sentences)} get a wording; median {np.median(seconds):.2f} s, most {max(seconds):.2f} s"
    )


def bleu(arguments):
    """On the sentences of `dev` that `train` lacks and that have other wordings in either: the references."""
    trained, unseen = (stock_sentences(acts_of(arguments, name)) for name in ("train", "dev"))
    groups, known, cases = {}, set(map(words_in, trained)), []
    for sentence in trained + unseen:
        groups.setdefault(meaning(sentence), set()).add(words_in(sentence))
    for sentence in unseen:
        group, own = groups[meaning(sentence)], words_in(sentence)
        if len(group) > 1 and own not in known:
            cases.append((sentence, [words for words in group if words != own]))
    networks = {"ours": Seq2Seq.load(SHIPPED)} | (
        {"plain": Seq2Seq.load(arguments.plain)} if arguments.plain else {}
    )
    writers = {"copying": lambda sentence: sentence}
    for name, network in networks.items():
        writers[name] = lambda sentence, network=network: (network.search(sentence, 8) or [(0, [])])[0][1]
    print(
        f"{len(cases)} sentences; BLEU-4 of the network's best, unfiltered, against references and against the input"
    )
    for name, write in writers.items():
        rows = []
        for sentence, references in cases:
            words = words_in(pieces := write(sentence))
            scores = (References(each).score(words)[2] for each in (references, [words_in(sentence)]))
            rows.append([*scores, words != words_in(sentence) and meaning(pieces) == meaning(sentence)])
        print(
            "{:8} {:.3f} {:.3f}; other words with the meaning kept {:.0%}".format(
                name, *np.mean(rows, axis=0)
            )
        )


def speed(arguments):
    samples, references = (
        [line.split() for line in read_lines(arguments.shared / "stihi" / f"{name}.txt.xz")]
        for name in ("train", "test")
    )
    began = time.perf_counter()
    ours = mean_bleu(samples[:500], References(references))
    middle, weights = time.perf_counter(), [[1 / order] * order for order in ORDERS]
    theirs = [
        sentence_bleu(references, words, weights, SmoothingFunction().method1) for words in samples[:500]
    ]
    seconds, error = time.perf_counter() - middle, np.abs(np.mean(theirs, axis=0) - ours).max()
    print(
        f"ours {middle - began:.2f} s, nltk {seconds:.1f} s, {seconds / (middle - began):.0f} times; error {error:.0e}"
    )


PARTS = {"offers": offers, "bleu": bleu, "speed": speed}
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
parser.add_argument("--shared", type=Path, default=Path("../shared"))
parser.add_argument("--plain", type=Path, help="the baseline, from `pisar lab paraphraser --plain`")
options = parser.parse_args()
for part in options.parts or PARTS:
    PARTS[part](options)
