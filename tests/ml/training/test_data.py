import re
from itertools import islice

import numpy as np
import pytest
from num2words import num2words

from ml.facts.masks import MASK
from ml.storage.corpus import read_corpus
from ml.training.dataset import BlockMaker, Source
from ml.training.holdout import split_corpus
from ml.training.pseudonyms import Act, pseudonymise

SEEDS = [str(seed) for seed in range(10)]


def rewrite(text, seed):
    return pseudonymise(Act.analyse(text), seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_person_identifier_or_mask_survives_and_the_law_does(old_case, seed):
    text = rewrite(old_case, seed)
    for fact in (
        "Громыхалов",
        "Закорючкин",
        "Аполлинари",
        "Венедиктов",
        "Борщ",
        "902736",
        "Бармалеева",
        "73 419",
    ):
        assert fact not in text
    assert not MASK.search(text)
    assert "статьей 18 Закона РФ от 07.02.1992 № 2300-1" in text


@pytest.mark.parametrize("seed", SEEDS)
def test_a_person_keeps_one_pseudonym_in_the_right_cases(seed):
    text = rewrite(
        "Истец Ракитина Анна Петровна просит передать Ракитиной Анне Петровне иск Ракитиной А.П.", seed
    )
    assert re.fullmatch(
        r"Истец (\w+)ина (\w+)[аяь] (\w+)на просит передать \1иной \2[еи] \3не иск \1иной [А-Я]\.[А-Я]\.",
        text,
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mask_becomes_one_declined_person(seed):
    text = rewrite("ФИО1 обратилась в суд. Взыскать в пользу ФИО1 долг.", seed)
    name = re.fullmatch(
        r"(\w+?)(а|ая|ко|ук) (\S+) обратилась в суд\. Взыскать в пользу \1(\w+) \3 долг\.", text
    )
    assert name[4] == {"а": "ой", "ая": "ой"}.get(name[2], name[2])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_sum_still_agrees_with_its_words(seed):
    figures, words = re.match(
        r"([\d ]+) \((.+)\)", rewrite("7 200 (семь тысяч двести) рублей", seed)
    ).groups()
    assert num2words(int(figures.replace(" ", "")), lang="ru") == words


def test_masks_are_read_but_never_predicted(vocabulary, old_case):
    maker = BlockMaker(vocabulary.tokenizer, vocabulary.end_of_text, 64)
    ids = np.concatenate(list(islice(maker.endless(Source([old_case]), "seed", slice(0, None)), 200)))
    assert "ФИО" in vocabulary.spell(~ids[ids < 0]).decode(errors="ignore")
    assert "ФИО" not in vocabulary.spell(ids[ids >= 0]).decode(errors="ignore")


def test_held_out_acts_are_not_trained_on(shared):
    records = read_corpus(shared / "corpus" / "train.jsonl.xz")
    split = split_corpus(records)
    apart = [*split.held_out, *(act for court in split.courts for act in court)]
    assert (len(split.held_out), len(split.courts), len(apart) + len(split.training)) == (64, 4, len(records))
    assert {act.text for act in apart}.isdisjoint(act.text for act in split.training)
