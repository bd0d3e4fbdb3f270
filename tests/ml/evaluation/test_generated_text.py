from random import Random
from types import SimpleNamespace

import pytest
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu
from rouge_score.rouge_scorer import RougeScorer

from ml.evaluation.bleu import ORDERS, References, copied_share, self_bleu
from ml.evaluation.rouge import rouge, words_of

WORDS = ["суд", "иск", "дело", "ёж", "право", "срок"]


def lines(seed, count, least=0):
    random = Random(seed)
    return [random.choices(WORDS, k=random.randint(least, 9)) for _ in range(count)]


def by_nltk(words, references):
    return [sentence_bleu(references, words, [1 / n] * n, SmoothingFunction().method1) for n in ORDERS]


@pytest.mark.parametrize(("seed", "count"), [(1, 1), (2, 3), (3, 40)])
def test_bleu_equals_nltks(seed, count):
    references = lines(seed, count, least=1)
    ours = References(references)
    for words in [*lines(seed + 10, 60), ["другое"], ["другое", "суд"]]:
        assert ours.score(words) == pytest.approx(by_nltk(words, references), abs=1e-9)


def test_self_bleu_scores_each_line_against_the_others():
    samples = lines(4, 25) + lines(4, 3)
    theirs = [by_nltk(words, samples[:index] + samples[index + 1 :]) for index, words in enumerate(samples)]
    assert self_bleu(samples) == pytest.approx(
        [sum(each) / len(each) for each in zip(*theirs, strict=True)], abs=1e-9
    )


def test_the_share_copied_counts_whole_lines():
    assert copied_share([["а", "б"], ["а"], ["б", "а"], ["а", "б"]], [["а", "б"], ["а", "в"]]) == 0.5


@pytest.mark.parametrize("seed", range(20))
def test_rouge_equals_the_reference_package_given_a_tokenizer_for_cyrillic(seed):
    generated, reference = ("\n".join(map(" ".join, lines(each, 3, least=1))) for each in (seed, seed + 100))
    ours = rouge(generated, reference)
    theirs = RougeScorer(list(ours), tokenizer=SimpleNamespace(tokenize=words_of)).score(reference, generated)
    assert ours == pytest.approx({name: score.fmeasure for name, score in theirs.items()})


def test_rouge_reads_cyrillic_whatever_its_case():
    assert set(rouge("Суд ПРИШЁЛ к выводу.", "суд пришел к выводу").values()) == {1}
