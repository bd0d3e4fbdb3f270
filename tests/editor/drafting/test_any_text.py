"""Every finder, and all that stands on them, on repeated and adjacent pieces of ordinary text."""

from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from editor.cli.main import main
from editor.drafting.publication.copy import Publication, find_maskings, published_copy
from ml.completion.guard import Verdict, foreign_facts
from ml.completion.known import KnownFacts
from ml.facts.analysis import Analysis
from ml.facts.fact import QUANTITIES
from ml.facts.tagger.network import KINDS
from ml.training.pseudonyms import Act, pseudonymise
from tests.editor.drafting.acts import document
from tests.ml.facts.pieces import PIECES, in_an_act

CASES = Path(__file__).parents[2] / "cases" / "facts"


def mixtures(count):
    random = Random(0)
    yield from (piece * (160 // len(piece)) for piece in PIECES)
    for _ in range(count):
        yield "".join(
            random.choice(PIECES) * random.choice([1, 1, 2, 7]) for _ in range(random.randrange(12))
        )


@pytest.mark.parametrize("count", [40, pytest.param(500, marks=pytest.mark.slow)])
def test_spans_lie_in_the_text_and_masks_do_not_overlap(count):
    for text in mixtures(count):
        analysis = Analysis(text)
        spans = [*analysis.facts(*KINDS, *QUANTITIES, "mask"), *foreign_facts(text, KnownFacts())]
        spans += [*analysis.amounts, *analysis.dates, *analysis.identifiers]
        assert all(0 <= each.start < each.end <= len(text) for each in spans), text
        assert Verdict(text[:100], text[100:], KnownFacts()).limit <= len(text[100:]), text
        assert bool(pseudonymise(Act.analyse(in_an_act(text), every_fact=True), "seed")), text
        act = Publication(document(in_an_act(text)))
        maskings = find_maskings(act)
        assert all(one.end <= other.start for one, other in pairwise(maskings)), text
        assert "Зубков" not in published_copy(act, [each for each in maskings if each.is_default]).text(), (
            text
        )


def test_the_check_gives_a_result_for_any_text(tmp_path, home, monkeypatch, capsys):
    monkeypatch.setenv("PISAR_HOME", str(home))
    (path := tmp_path / "act.txt").write_text(in_an_act("\n".join(mixtures(30))), "utf-8")
    for each in (path, CASES / "groups.txt"):
        assert main(["check", str(each), "--json"]) == 1
        assert capsys.readouterr().out.startswith("[")
