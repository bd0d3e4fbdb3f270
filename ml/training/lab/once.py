"""A lab's training is short and is not resumed, so its checkpoints are not kept."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from ml.training.loop import Examples, Objective, Progress, Recipe, train
from ml.training.machine import make_accelerator


def train_once(
    objective: Objective,
    examples: Examples,
    validation: np.ndarray,
    recipe: Recipe,
    report: Callable[[Progress], None],
) -> list[Progress]:
    with tempfile.TemporaryDirectory() as folder:
        return train(objective, examples, validation, recipe, Path(folder), make_accelerator(), report)
