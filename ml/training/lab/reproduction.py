"""The experiment of Krivosheev et al. on any training and test lines, with variety measured beside quality."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from ml.evaluation.bleu import Words
from ml.evaluation.samples import Judge, Scores
from ml.generators.lines import Kind, LineModel
from ml.training.lab import likelihood, seqgan
from ml.training.loop import Progress

SAMPLES = 500
POWERS = (1.0, 1.1, 1.25, 1.5, 2.0)


class Row(NamedTuple):
    name: str
    seed: int
    power: float
    scores: Scores


def reproduce(
    training: Sequence[Words],
    test: Sequence[Words],
    names: Sequence[str],
    seeds: Sequence[int],
    folder: Path,
    report: Callable[[Progress], None],
) -> Iterator[Row]:
    """`names` are of `mle`, `seqgan` and `transformer`. A model that `folder` holds already is not trained again."""

    def trained(name: str, seed: int) -> LineModel:
        file = folder / f"{name}-{seed}.safetensors"
        if not file.exists():
            if name == "seqgan":
                model = trained("mle", seed)
                seqgan.train_adversarially(model, training, seqgan.EPOCHS, seed, report)
            else:
                kind: Kind = "lstm" if name == "mle" else "transformer"
                model = likelihood.train_lines(training, kind, likelihood.EPOCHS[kind], seed, report)
            model.save(file)
        return LineModel.load(file)

    judge = Judge(training, test)
    yield Row("training", 0, 1.0, judge.score(training[:SAMPLES]))
    for seed in seeds:
        for name in names:
            model = trained(name, seed)
            for power in POWERS:
                torch.manual_seed(seed)
                yield Row(name, seed, power, judge.score(model.write(SAMPLES, power)))


def mean_over_seeds(rows: list[Row]) -> dict[tuple[str, float], list[Any]]:
    """For each model and power, the fields of `Scores`."""
    groups: dict[tuple[str, float], list[Scores]] = {}
    for row in rows:
        groups.setdefault((row.name, row.power), []).append(row.scores)
    return {
        key: [np.mean(field, axis=0) for field in zip(*group, strict=True)] for key, group in groups.items()
    }
