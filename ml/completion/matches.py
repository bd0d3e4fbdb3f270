"""Finds where the current context occurred in a text short enough to scan: the document, or the templates."""

import numpy as np

from ml.archive.occurrences import AHEAD, WINDOW, Occurrences

_KEPT_PER_LENGTH = 96
_BACK = np.arange(0, -WINDOW, -1)
_FORWARD = np.arange(1, AHEAD + 1)


def find_in_document(padded: np.ndarray) -> Occurrences:
    places = places_in(padded[:-1], padded[: -WINDOW - 1 : -1])
    return read_at(padded, places, len(padded) - 1 - places)


def places_in(padded: np.ndarray, context: np.ndarray) -> np.ndarray:
    """The latest places at each match length, and always the longest match, however far back it is."""
    places = (padded == context[0]).nonzero()[0]
    kept = []
    for back in range(1, WINDOW):
        if len(places) <= _KEPT_PER_LENGTH:
            break
        goes_on = padded[places - back] == context[back]
        kept.append(places[~goes_on][-_KEPT_PER_LENGTH // back :])
        places = places[goes_on]
    return np.concatenate([*kept, places[-_KEPT_PER_LENGTH:]])


def read_at(padded: np.ndarray, places: np.ndarray, remoteness: np.ndarray) -> Occurrences:
    column = places[:, None]
    return Occurrences(padded[column + _BACK], padded.take(column + _FORWARD, mode="clip"), remoteness)
