import numpy as np
import pytest
import torch

from ml import Completer
from ml.completion.torch_network import load_model
from ml.evaluation.clerk import type_all, windows
from ml.evaluation.prediction import score_predictions
from ml.models.folder import STARTER


@pytest.mark.parametrize(
    ("text", "ghosts", "characters", "keys", "shown", "useful"),
    [
        ("суд решил", {}, 9, 9, 0, 0),
        ("суд решил", {"": "суд решил"}, 9, 1, 1, 1),
        # Ctrl+Right takes «суд»; the rest stays through the space and hides the better suggestion.
        ("суд решил", {"": "суд постановил", "суд ": "решил", "суд р": "ешил"}, 9, 4, 2, 2),
        # A wrong ending keeps the ghost text up while the common letters are typed.
        ("иском", {"": "иска", "и": "ском"}, 5, 5, 1, 0),
        ("а, б", {"а": ", в"}, 4, 4, 1, 0),
        ("от ДД.ММ.ГГГГ и ФИО12", {}, 6, 6, 0, 0),
        ("от <адрес> и", {"": "от <адрес> и"}, 5, 1, 1, 1),
    ],
)
def test_the_clerk_spends_keys_by_the_contract(text, ghosts, characters, keys, shown, useful):
    tally = type_all(windows([text], None), lambda before: ghosts.get(before, ""))
    assert (tally.characters, tally.keys, tally.shown, tally.useful) == (characters, keys, shown, useful)


def test_the_hurried_clerk_types_whatever_is_shorter_than_eight_characters():
    ghosts = {"": "суд", "суд": " рассмотрел иск истицы"}
    tally = type_all(windows(["суд рассмотрел иск ответчика"], None), lambda before: ghosts.get(before, ""))
    assert (tally.keys, tally.hurried_keys) == (1 + 1 + 1 + 10, 3 + 1 + 4 + 10)
    assert tally.shown_per_100 == pytest.approx(100 * 2 / 28)


def test_windows_are_staggered_and_inside_their_acts():
    spans = [span for _, span in windows(["я" * 10_000] * 10 + ["коротко"], 400)]
    assert spans.pop() == (0, 7)
    assert all(end - start == 400 and end <= 10_000 for start, end in spans)
    assert {start // 2400 for start, _ in spans} == {0, 1, 2, 3}


def test_prediction_scores_match_a_direct_computation(home, old_case, vocabulary):
    text = old_case[:600].rstrip()
    scores = score_predictions(Completer.open(home, method="network"), windows([text], None))
    ids = torch.tensor([[vocabulary.end_of_text, *vocabulary.encode(text)]])
    with torch.no_grad():
        output = load_model(STARTER)(ids, labels=ids)
    right = (output.logits[0, :-1].argmax(-1) == ids[0, 1:]).numpy()
    assert scores.prob1 == pytest.approx(right.mean(), abs=0.02)
    assert scores.prob2 == pytest.approx((right[1:] & right[:-1]).mean(), abs=0.02)
    assert scores.bits_per_character == pytest.approx(
        output.loss.item() * len(right) / np.log(2) / len(text), rel=0.01
    )
