from random import Random

import numpy as np
import pytest

from ml.completion.plan import Prices, _costs, calm_ends, plan
from ml.completion.search import Forecast
from ml.evaluation.clerk import type_all


def forecast(*pieces):
    """Each piece is a text and the chance of all the text up to its end; the doubt is in its first letter."""
    chances = [chance for text, chance in pieces for _ in text]
    return Forecast("".join(text for text, _ in pieces), np.array([1.0, *chances]))


@pytest.mark.parametrize(
    ("pieces", "shown"),
    [
        ([(" один", 0.9), (" два", 0.89), (" три.", 0.88)], " один два три."),
        ([(" один два три четыре ", 0.9), ("пять.", 0.45)], " один два три четыре "),
        ([(" заявленные требования", 0.9), (", и", 0.3)], " заявленные требования"),
        ([(" требовани", 0.8), ("я ", 0.3)], " требовани"),
        ([(" иск.", 0.1)], ""),
        ([(",", 0.99)], ""),
    ],
)
def test_a_suggestion_ends_where_going_on_would_cost_keys(pieces, shown):
    expected = forecast(*pieces)
    chosen = plan(expected, calm_ends(expected, begun=False), Prices())
    assert expected.text[: chosen.end if chosen.gain > 0 else 0] == shown


@pytest.mark.parametrize("seed", range(20))
def test_the_planned_price_is_what_the_simulated_clerks_pay_on_average(seed):
    random, prices = Random(seed), Prices(miss=0.7, hit=-0.2, hurry=0.3)
    text = " ".join(random.choices(["в", "суде,", "требования", "иск"], k=4))[random.randrange(3) :]
    chances = np.cumprod([1, *(random.choice([1, 1, 0.7]) for _ in text)])
    start = random.randrange(len(text) - 2)
    end = random.randint(start + 2, len(text))
    ghost, paid = text[start:end], 0.0
    for right in range(start, end + 1):
        typed = text[start:right] + "#" * (right < end)
        tally = type_all([(typed, (0, len(typed)))], lambda before: "" if before else ghost)
        keys = (1 - prices.hurry) * tally.keys + prices.hurry * tally.hurried_keys
        chance = chances[right] - (chances[right + 1] if right < end else 0)
        paid += chance * (keys + (prices.hit if tally.useful else prices.miss))
    assert _costs(text, chances, prices)[0][start, end] == pytest.approx(paid)
