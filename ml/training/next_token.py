"""The loss of a causal language model."""

import numpy as np
import torch
from torch.nn import functional

from ml.evaluation.prediction import rank_scores
from ml.training.loop import Objective

_IGNORED = -1
TEACHERS_SHARE = 0.35
"""Of each target. It keeps a model that learns from a few acts from growing too sure of them."""


def readable(blocks: torch.Tensor) -> torch.Tensor:
    return torch.where(blocks < 0, ~blocks, blocks)


def _logits(model: torch.nn.Module, blocks: torch.Tensor) -> torch.Tensor:
    return model(input_ids=readable(blocks)[:, :-1], use_cache=False).logits.float()


class NextTokenLoss(Objective):
    """Blocks are [batch, length + 1], and a token stored as `~id` is read but not predicted.

    With a `teacher`, the target is partly the teacher's distribution, and wholly so for a token not predicted.
    """

    def __init__(self, model: torch.nn.Module, teacher: torch.nn.Module | None = None) -> None:
        super().__init__(model)
        self.teacher = teacher and teacher.requires_grad_(False)

    def forward(self, blocks: torch.Tensor) -> torch.Tensor:
        logits, targets = _logits(self.model, blocks), blocks[:, 1:].clamp(min=_IGNORED)
        logits, targets = logits.flatten(0, 1), targets.flatten()
        total = functional.cross_entropy(logits, targets, ignore_index=_IGNORED, reduction="sum")
        if self.teacher is None:
            return total / (targets != _IGNORED).sum().clamp(min=1)
        wanted = _logits(self.teacher.eval(), blocks).flatten(0, 1).softmax(-1)
        shares = torch.where(targets == _IGNORED, 1.0, TEACHERS_SHARE)
        taught = functional.cross_entropy(logits, wanted, reduction="none")
        return ((1 - TEACHERS_SHARE) * total + (shares * taught).sum()) / len(targets)

    def scores(self, batches: list[torch.Tensor]) -> dict[str, float]:
        ranks, losses = [], []
        for blocks in batches:
            for logits, targets in zip(_logits(self.model, blocks), blocks[:, 1:], strict=True):
                true = logits.gather(1, targets.clamp(min=0)[:, None])
                ranks.append((1 + (logits > true).sum(1))[targets >= 0].tolist())
                losses += (logits.logsumexp(1) - true[:, 0])[targets >= 0].tolist()
        return {"loss": float(np.mean(losses)), **rank_scores(ranks)}
