"""The benchmark's goals, on a few real acts by default and on all of them under `-m slow`."""

import pytest

from editor.case.act import Act
from ml.storage.corpus import read_corpus
from tests.benchmarks.drafting import as_document, measure_check, measure_publication


@pytest.fixture(params=[6, pytest.param(1, marks=pytest.mark.slow)], ids=["sample", "all"])
def texts(request, shared):
    acts = read_corpus(shared / "corpus" / "dev.jsonl.xz")[:: request.param]
    return [
        Act(as_document(each.text)).text for each in acts if request.param == 1 or len(each.text) < 20_000
    ]


def test_slips_are_found_with_few_false_alarms(texts):
    planted, found, unchanged = measure_check(texts)
    assert found.total() >= 0.95 * planted.total() > 0
    # Published acts do have slips of grammar and punctuation, about one and a half each.
    of_wording = sum(unchanged[kind] for kind in ("comma", "agreement", "punctuation", "doubled-word"))
    assert unchanged.total() - of_wording < len(texts)
    assert of_wording < 2 * len(texts)


def test_personal_data_is_masked(texts):
    counts, right = measure_publication(texts)
    masked = [name for name in counts if not name.endswith("kept")]
    assert sum(right[name] for name in masked) >= 0.99 * sum(counts[name] for name in masked) > 0
    assert right["awarded sums kept"] == counts["awarded sums kept"]
