"""The mixes that a Completer can use: the full engine, and its parts for comparison."""

from typing import Literal

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from ml.completion.evidence import EvidenceGatherer
from ml.completion.mixer import MIXER_FILE, BigramMixer, LearnedMixer, Mixer
from ml.completion.precedents import Precedents
from ml.models.folder import ModelFolder

Method = Literal["network", "bigram", "document", "archive"]
"""Each adds a source to the one before. `bigram` is Menchukov's method."""


def _fitted(model: ModelFolder) -> dict[str, np.ndarray]:
    try:
        return load_file(model.fitted(MIXER_FILE))
    except (SafetensorError, OSError) as error:
        raise model.damaged(error) from error


def caution_of(model: ModelFolder) -> float:
    """How much surer than the starter a retrained model must be, to be right as often."""
    return float(_fitted(model).get("caution", [0])[0])


def make_mixer(method: Method, model: ModelFolder, precedents: Precedents) -> Mixer:
    if method == "network":
        return BigramMixer(0.0)
    weights = _fitted(model)
    if method == "bigram":
        return BigramMixer(weights["bigram"].item())
    return LearnedMixer(
        weights, EvidenceGatherer(model.vocabulary, precedents if method == "archive" else None)
    )
