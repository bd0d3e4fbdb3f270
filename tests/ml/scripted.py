"""A network that knows only the sentences it is given, so that tests of the engine need not know the starter."""

from collections import Counter, defaultdict
from unittest.mock import patch

import numpy as np

from ml import Completer
from ml.completion.network import Network

_LONGEST_CONTEXT = 12


class ScriptedNetwork(Network):
    """After the longest context that its script has, it expects what followed there; elsewhere, any token alike."""

    def __init__(self, vocabulary, script):
        super().__init__(1024)
        self._size, self._following = vocabulary.size, defaultdict(Counter)
        for sentence, weight in script.items():
            ids = [vocabulary.end_of_text, *vocabulary.encode(sentence + "\n")]
            for end in range(1, len(ids)):
                for start in range(max(0, end - _LONGEST_CONTEXT), end):
                    self._following[tuple(ids[start:end])][ids[end]] += weight

    def _extend(self, kept, new, count):
        ids = [*self._cached.tolist(), *new.tolist()]
        return np.stack([self._after(ids[:end]) for end in range(len(ids) - count + 1, len(ids) + 1)])

    def _after(self, ids):
        row = np.full(self._size, 1e-3 / self._size, np.float32)
        contexts = (tuple(ids[-length:]) for length in range(_LONGEST_CONTEXT, 0, -1))
        following = next((self._following[each] for each in contexts if each in self._following), Counter())
        for token, weight in following.items():
            row[token] += weight / following.total()
        return row / row.sum()


def scripted_completer(home, script, method="network", **options):
    """`script` is sentences, or a dictionary of sentences and their weights."""
    weights = script if isinstance(script, dict) else dict.fromkeys(script, 1)
    with patch(
        "ml.completion.completer.open_network", lambda model, _: ScriptedNetwork(model.vocabulary, weights)
    ):
        return Completer.open(home, method=method, **options)
