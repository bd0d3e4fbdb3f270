"""A newly trained model with an index of its training acts, on which it is fitted and judged."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from ml.archive.index import ArchiveIndex
from ml.archive.store import Archive
from ml.completion.devices import PlacedNetwork, best_device, open_network
from ml.completion.mixer import MIXER_FILE
from ml.completion.precedents import Precedents, common_wording
from ml.models.folder import ModelFolder
from ml.training.court.acts import CleanActs
from ml.training.court.comparison import Comparison, compare, fit_caution, spans_to_type
from ml.training.mixing import collect_examples, fit_mixer, scratch_archive

_MOST_INDEXED = 2000


class Trial:
    """Its methods take digests of acts that the model has not trained on."""

    def __init__(self, model: ModelFolder, archive: Archive, training: list[str], minutes: float) -> None:
        self.model, self._archive = model, archive
        self._characters = int(min(30_000, 1000 + 3000 * minutes))
        shutil.rmtree(scratch := model.path.with_name("scratch"), ignore_errors=True)
        scratch.mkdir()
        indexed = filter(None, CleanActs(archive, training[:_MOST_INDEXED]))
        self._home = scratch_archive(indexed, model.vocabulary, scratch)

    def refit(self, base: ModelFolder, digests: list[str], report: Callable[[float], None]) -> None:
        """The mixer, and then the bar for speaking."""
        model, acts = self.model, list(CleanActs(self._archive, digests))
        placed = PlacedNetwork(partial(open_network, model), best_device())
        index = Precedents(model.vocabulary, ArchiveIndex(self._home, model.vocabulary), common_wording())
        examples = [
            example
            for text, span in spans_to_type(acts, 4 * self._characters)
            for example in collect_examples(text, span, placed, model.vocabulary, [index, index, index, None])
        ]
        save_file(weights := fit_mixer(examples, load_file(base.fitted(MIXER_FILE))), model.path / MIXER_FILE)
        report(0.4)
        caution = fit_caution(self._home, model.path, acts, self._characters)
        save_file(weights | {"caution": np.array([caution], np.float32)}, model.path / MIXER_FILE)

    def against(self, old: Path, digests: list[str], report: Callable[[float], None]) -> Comparison:
        acts = list(CleanActs(self._archive, digests))
        return compare(self._home, old, self.model.path, acts, self._characters, report)
