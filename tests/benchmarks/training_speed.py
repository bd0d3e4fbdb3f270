"""Tokens a second of retraining's steps, against transformers' own layers: python -m tests.benchmarks.training_speed"""

import copy
import tempfile
from pathlib import Path

import numpy as np

from ml.completion.torch_network import load_model
from ml.generators.transformer import CONTEXT
from ml.models.folder import STARTER
from ml.training import attention
from ml.training.loop import Recipe, shuffled_rows, train
from ml.training.machine import make_accelerator
from ml.training.near_base import NearBaseLoss
from ml.training.next_token import NextTokenLoss

_BLOCKS = 12

blocks = np.random.default_rng(0).integers(8000, size=(_BLOCKS, CONTEXT + 1))
model = load_model(STARTER)
model.set_attn_implementation(attention.NAME)
quick = NearBaseLoss(model, frozen=5)
for title, objective, batch in (
    ("transformers' layers, a block a step", NextTokenLoss(model, copy.deepcopy(model)), 1),
    ("ours, a block a step", quick, 1),
    ("ours, four blocks a step, as for a large archive", quick, 4),
):
    recipe = Recipe(steps=_BLOCKS // batch, accumulation=batch, muon_rate=0.002, validations=1)
    with tempfile.TemporaryDirectory() as work:
        arguments = shuffled_rows(blocks), blocks[:1, :65], recipe, Path(work), make_accelerator()
        seconds = train(objective, *arguments, lambda progress: None)[-1].seconds
    print(f"{title}: {_BLOCKS * CONTEXT / seconds:.0f} tokens a second", flush=True)
