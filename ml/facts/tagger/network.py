"""Runs the tagger with NumPy: dilated convolutions over the tokens' vectors.

The first layers look only to the left, and have an output of their own. The guard reads that one, since
what follows a suggestion is not yet written. The last layers look both ways.
"""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from threadpoolctl import ThreadpoolController

from ml.facts.fact import DETAILS, Kind
from ml.facts.tagger.words import describe
from resources import ROOT

FOLDER = ROOT / "tagger"
KINDS: tuple[Kind, ...] = ("person", "place", "address", "organisation", *DETAILS, "conclusion")
LEFT_DILATIONS, BOTH_DILATIONS = (1, 2, 4, 8, 12), (1, 2, 4)
REACH = 2 * sum(LEFT_DILATIONS) + sum(BOTH_DILATIONS)
"""How many tokens away a token can still change the answer."""
VECTOR_SCALE = 32
"""The pretrained vectors are stored as bytes, in this many steps to a standard deviation."""
_REMEMBERED_WORDS = 30_000  # about 20 MB


def _normalised(states: np.ndarray) -> np.ndarray:
    return states / np.sqrt(np.einsum("ij,ij->i", states, states)[:, None] / states.shape[1] + 1e-5)


class Network:
    def __init__(self, folder: Path) -> None:
        pretrained = load_file(folder / "vectors.safetensors")
        self._lemmas, self._vectors = pretrained["lemmas"], pretrained["vectors"]
        weights = load_file(folder / "model.safetensors")
        self._features = weights.pop("features.weight")
        self._weights = {name: np.ascontiguousarray(each.T, np.float32) for name, each in weights.items()}
        self._embedded = lru_cache(_REMEMBERED_WORDS)(self._embed)

    def _linear(self, name: str, states: np.ndarray) -> np.ndarray:
        return states @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]

    def _embed(self, token: str) -> np.ndarray:
        lemma, identity, form = describe(token)
        row = int(self._lemmas.searchsorted(np.uint32(lemma))) % len(self._lemmas)
        vector = self._vectors[row] * np.float32((self._lemmas[row] == lemma) / VECTOR_SCALE)
        features = self._features[identity + form].sum(axis=0, dtype=np.float32)
        return self._linear("embedding", np.concatenate([vector, features]))

    def _layer(self, name: str, states: np.ndarray, shifts: tuple[int, int, int]) -> np.ndarray:
        count, width = states.shape
        normalised, taps = _normalised(states), np.zeros((count, 3, width), np.float32)
        for tap, shift in enumerate(shifts):
            if (kept := count - abs(shift)) > 0:
                taps[max(0, -shift) :][:kept, tap] = normalised[max(0, shift) :][:kept]
        return states + np.maximum(self._linear(name, taps.reshape(count, -1)), 0)

    def chances(self, tokens: list[str], glued: list[bool], left_only: bool) -> np.ndarray:
        """For each token, the probability of each of `KINDS`. `glued` tokens have no space before them."""
        states = np.array([self._embedded(token) for token in tokens])
        states[glued] += self._weights["glued"]
        for index, step in enumerate(LEFT_DILATIONS):
            states = self._layer(f"left.{index}", states, (-2 * step, -step, 0))
        for index, step in enumerate(() if left_only else BOTH_DILATIONS):
            states = self._layer(f"both.{index}", states, (-step, 0, step))
        logits = self._linear("left_output" if left_only else "output", _normalised(states))
        return 0.5 + 0.5 * np.tanh(logits / 2)  # the sigmoid, without overflow


@cache
def shipped_network() -> Network:
    # The matrices are small. OpenBLAS's threads only wait for each other, a hundred times as long on a busy PC.
    ThreadpoolController().select(internal_api="openblas").limit(limits=1)
    return Network(FOLDER)
