"""The loss of a causal language model."""

import numpy as np
import torch
from torch.nn import functional

from ml.evaluation.prediction import rank_scores
from ml.training.loop import Objective

_IGNORED = -1


def _logits(model: torch.nn.Module, blocks: torch.Tensor) -> torch.Tensor:
    inputs = torch.where(blocks < 0, ~blocks, blocks)[:, :-1]
    return model(input_ids=inputs, use_cache=False).logits.float()


class NextTokenLoss(Objective):
    """Blocks are [batch, length + 1], and a token stored as `~id` is read but not predicted.

    With a `teacher`, a block that is nearly all `~id` is replay: the model must answer it as the teacher does.
    """

    def __init__(self, model: torch.nn.Module, teacher: torch.nn.Module | None = None) -> None:
        super().__init__(model)
        self.teacher = teacher and teacher.requires_grad_(False)

    def forward(self, blocks: torch.Tensor) -> torch.Tensor:
        logits, targets = _logits(self.model, blocks), blocks[:, 1:].clamp(min=_IGNORED)
        predicted = targets != _IGNORED
        total = functional.cross_entropy(
            logits.flatten(0, 1), targets.flatten(), ignore_index=_IGNORED, reduction="sum"
        )
        count = predicted.sum()
        if self.teacher is not None and (replayed := predicted.float().mean(1) < 0.1).any():
            wanted = _logits(self.teacher.eval(), blocks[replayed]).softmax(-1).flatten(0, 1)
            total = total + functional.cross_entropy(logits[replayed].flatten(0, 1), wanted, reduction="sum")
            count = count + len(wanted)
        return total / count.clamp(min=1)

    def scores(self, batches: list[torch.Tensor]) -> dict[str, float]:
        ranks, losses = [], []
        for blocks in batches:
            for logits, targets in zip(_logits(self.model, blocks), blocks[:, 1:], strict=True):
                true = logits.gather(1, targets.clamp(min=0)[:, None])
                ranks.append((1 + (logits > true).sum(1))[targets >= 0].tolist())
                losses += (logits.logsumexp(1) - true[:, 0])[targets >= 0].tolist()
        return {"loss": float(np.mean(losses)), **rank_scores(ranks)}
