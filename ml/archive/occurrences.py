"""Earlier places where the current context, or at least its last token, occurred."""

from typing import NamedTuple

import numpy as np

WINDOW = 32
"""How many tokens of context are compared."""


class Occurrences(NamedTuple):
    contexts: np.ndarray
    """[places, WINDOW] tokens before each place, nearest first."""
    following: np.ndarray
    """[places, AHEAD] tokens after each place, nearest first."""
    remoteness: np.ndarray
    """[places]: tokens back in the document, or the rank among the archive's best matches."""


AHEAD = 8


def read_around(backwards: np.ndarray, places: np.ndarray, remoteness: np.ndarray) -> Occurrences:
    """`backwards` is a text in reverse, and each place is the index of a context's last token in it."""
    step = backwards.strides[0]
    rows = np.lib.stride_tricks.as_strided(
        backwards, (len(backwards) - WINDOW - AHEAD + 1, WINDOW + AHEAD), (step, step), writeable=False
    )[places - AHEAD]
    return Occurrences(rows[:, AHEAD:], rows[:, AHEAD - 1 :: -1], remoteness)
