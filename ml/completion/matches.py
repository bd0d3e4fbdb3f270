"""Finds where the current context occurred earlier in this document."""

import numpy as np

from ml.archive.occurrences import AHEAD, WINDOW, Occurrences

_KEPT_PER_LENGTH = 96
_BACK = np.arange(0, -WINDOW, -1)
_FORWARD = np.arange(1, AHEAD + 1)


def find_in_document(padded: np.ndarray) -> Occurrences:
    """The latest places at each match length, and always the longest match, however far back it is."""
    last = len(padded) - 1
    places = (padded[:last] == padded[last]).nonzero()[0]
    kept = []
    for back in range(1, WINDOW):
        if len(places) <= _KEPT_PER_LENGTH:
            break
        goes_on = padded[places - back] == padded[last - back]
        kept.append(places[~goes_on][-_KEPT_PER_LENGTH // back :])
        places = places[goes_on]
    places = np.concatenate([*kept, places[-_KEPT_PER_LENGTH:]])
    column = places[:, None]
    return Occurrences(padded[column + _BACK], padded.take(column + _FORWARD, mode="clip"), last - places)
