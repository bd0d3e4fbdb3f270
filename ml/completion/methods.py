"""The mixes that a Completer can use: the full engine, and its parts for comparison."""

from typing import Literal

from safetensors import SafetensorError
from safetensors.numpy import load_file

from ml.archive.index import ArchiveIndex
from ml.completion.evidence import Witness
from ml.completion.mixer import MIXER_FILE, BigramMixer, LearnedMixer, Mixer
from ml.models import ModelFolder

Method = Literal["network", "bigram", "document", "archive"]
"""Each adds a source to the one before. `bigram` is Menchukov's method."""


def make_mixer(method: Method, model: ModelFolder, index: ArchiveIndex) -> Mixer:
    if method == "network":
        return BigramMixer(0.0)
    try:
        weights = load_file(model.fitted(MIXER_FILE))
    except (SafetensorError, OSError) as error:
        raise model.damaged(error) from error
    if method == "bigram":
        return BigramMixer(weights["bigram"].item())
    return LearnedMixer(weights, Witness(model.vocabulary, index if method == "archive" else None))
