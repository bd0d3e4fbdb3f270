"""The network of ml.facts.tagger.network in PyTorch, and its training loop."""

import sys
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from ml.facts.tagger.network import BOTH_DILATIONS, KINDS, LEFT_DILATIONS, VECTOR_SCALE
from ml.facts.tagger.words import ROWS
from ml.training.tagger.dataset import UNSURE

_WIDTH, _FEATURE_WIDTH = 144, 64
_WINDOW, _BATCH = 192, 16
_RATE = 3e-3
_HIDDEN_WORDS = 0.15
_POSITIVE_WEIGHT = 3.0  # a miss is a leak, while a false alarm costs a key
_CHECKPOINT_EVERY = 1000


def _normalised(states: Tensor) -> Tensor:
    return states * torch.rsqrt(states.square().mean(-1, keepdim=True) + 1e-5)


def _layer(linear: nn.Module, states: Tensor, before: int, step: int) -> Tensor:
    length = states.shape[1]
    padded = functional.pad(_normalised(states), (0, 0, before, 2 * step - before))
    taps = torch.cat([padded[:, tap * step : tap * step + length] for tap in range(3)], -1)
    return states + functional.relu(linear(taps))


class Tagger(nn.Module):
    def __init__(self, data: dict[str, Tensor]) -> None:
        super().__init__()
        self._data = data
        self.features = nn.EmbeddingBag(ROWS, _FEATURE_WIDTH, mode="sum", padding_idx=0)
        nn.init.normal_(self.features.weight, std=0.05)
        self.embedding = nn.Linear(data["vectors"].shape[1] + _FEATURE_WIDTH, _WIDTH)
        self.glued = nn.Parameter(torch.zeros(_WIDTH))
        self.left = nn.ModuleList(nn.Linear(3 * _WIDTH, _WIDTH) for _ in LEFT_DILATIONS)
        self.both = nn.ModuleList(nn.Linear(3 * _WIDTH, _WIDTH) for _ in BOTH_DILATIONS)
        self.left_output, self.output = nn.Linear(_WIDTH, len(KINDS)), nn.Linear(_WIDTH, len(KINDS))
        for output in (self.left_output, self.output):
            nn.init.constant_(output.bias, -4)  # most tokens are of no kind

    def forward(self, words: Tensor, glued: Tensor) -> tuple[Tensor, Tensor]:
        """The logits from the left context alone, and from both sides."""
        hidden = torch.rand(words.shape) < _HIDDEN_WORDS * self.training
        distinct, places = torch.unique(2 * words + hidden, return_inverse=True)
        word, shown = distinct // 2, (1 - distinct % 2)[:, None]
        rows = torch.cat([self._data["identity"][word] * shown, self._data["form"][word]], -1)
        described = torch.cat([self._data["vectors"][word] * shown / VECTOR_SCALE, self.features(rows)], -1)
        embedded = self.embedding(functional.dropout(described, 0.2, self.training))
        states = (functional.embedding(places, embedded.float()) + glued[..., None] * self.glued).to(embedded)
        for linear, step in zip(self.left, LEFT_DILATIONS, strict=True):
            states = _layer(linear, states, 2 * step, step)
        from_left = self.left_output(_normalised(states))
        for linear, step in zip(self.both, BOTH_DILATIONS, strict=True):
            states = _layer(linear, states, step, step)
        return from_left.float(), self.output(_normalised(states)).float()


def _loss(logits: Tensor, labels: Tensor) -> Tensor:
    weights = (labels != UNSURE) + (_POSITIVE_WEIGHT - 1) * (labels == 1)
    return functional.binary_cross_entropy_with_logits(logits, (labels == 1).float(), weights) * len(KINDS)


@torch.no_grad()
def report(model: Tagger, data: dict[str, Tensor]) -> None:
    """Recall and precision by words on the held-out sets, at several thresholds."""
    model.eval()
    for name in ("news", "acts", "words"):
        words, labels = data[f"{name}.words"].long(), data[f"{name}.labels"]
        outputs = model(words[None], data[f"{name}.glued"][None])
        for index, kind in enumerate(KINDS):
            counted = data["is_word"][words] & (labels[:, index] != UNSURE)
            truth = labels[counted, index] == 1
            for side, logits in zip(("left", "both"), outputs, strict=True) if truth.sum() > 20 else ():
                chances, scores = logits[0, counted, index].sigmoid(), []
                for least in (0.5, 0.1, 0.03, 0.01):
                    hits, said = (chances[truth] >= least).sum(), (chances >= least).sum()
                    scores.append(f"{least}: {hits / truth.sum():.1%} / {hits / said.clamp(min=1):.1%}")
                print(f"{name} {kind} ({truth.sum()} of {len(truth)}), {side}:", "   ".join(scores))
    model.train()


def fit(data_path: Path, model_path: Path, steps: int, start_from: Path | None) -> None:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    data = load_file(data_path)
    model = Tagger(data)
    if start_from:
        model.load_state_dict(load_file(start_from))
    rate = _RATE / 2 if start_from else _RATE
    optimizer = torch.optim.AdamW(model.parameters(), rate, (0.9, 0.98), weight_decay=0.2, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda at: min((at + 1) / 100, 1 - at / steps))
    count, losses = len(data["training.words"]), []
    for step in range(1, steps + 1):
        places = torch.from_numpy(random.integers(0, count - _WINDOW, (_BATCH, 1)) + np.arange(_WINDOW))
        with torch.autocast("cpu", torch.bfloat16):
            outputs = model(data["training.words"][places].long(), data["training.glued"][places])
        loss = torch.stack([_loss(logits, data["training.labels"][places]) for logits in outputs]).sum()
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if step % _CHECKPOINT_EVERY == 0 or step == steps:
            print(
                f"step {step}: loss {np.mean(losses[-_CHECKPOINT_EVERY:]):.4f}", file=sys.stderr, flush=True
            )
            save_file({name: each.half() for name, each in model.state_dict().items()}, model_path)
    report(model, data)
