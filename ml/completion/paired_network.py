"""A retrained network beside its base. Training on a few acts makes a network worse on all others, so each
has its say by how well it foresaw the last lines."""

import numpy as np

from ml.completion.network import Network

_LAST_TOKENS = 64
_SLACK = 32  # so that Backspace does not re-read those tokens
_MOST_EVIDENCE = 3.0  # of one token, in nats
_TINY = np.float32(1e-9)


class PairedNetwork(Network):
    """`parts` give the retrained network's probabilities and then the base's, side by side in each row."""

    def __init__(self, parts: list[Network], vocabulary: int) -> None:
        super().__init__(parts[0].context)
        self.device, self._parts = parts[0].device, parts
        # Retrained to base, after each position.
        self._odds = np.empty((self.context, vocabulary), np.float32)
        self._first_known = 0

    def _extend(self, kept: int, new: np.ndarray, count: int) -> np.ndarray:
        ids = np.concatenate([self._cached, new])
        first = max(0, len(ids) - count - _LAST_TOKENS)
        if not self._first_known <= first <= kept:
            kept = self._first_known = max(0, first - _SLACK)
        rows = np.hstack([part.predict(ids, len(ids) - kept) for part in self._parts])
        retrained, base = np.hsplit(rows, 2)
        np.divide(retrained + _TINY, base + _TINY, out=self._odds[kept : len(ids)])

        evidence = np.log(self._odds[np.arange(first, len(ids) - 1), ids[first + 1 :]])
        totals = np.append(0, evidence.clip(-_MOST_EVIDENCE, _MOST_EVIDENCE).cumsum())
        ends = np.arange(len(totals) - count, len(totals))
        lead = totals[ends] - totals[np.maximum(0, ends - _LAST_TOKENS)]
        share = (1 / (1 + np.exp(1 - lead / 3))).astype(np.float32)[:, None]  # set on held-out acts
        return share * retrained[-count:] + (1 - share) * base[-count:]
