"""The training loop. It runs for a given time, keeps its best weights, and resumes from its folder."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from accelerate import Accelerator
from safetensors.torch import save_model

from ml.training.dataset import BlockMaker, Mixture, Source


@dataclass(frozen=True)
class Recipe:
    minutes: float
    batch: int = 1
    accumulation: int = 6
    matrix_rate: float = 0.016
    """Muon's, for the matrices inside the layers."""
    other_rate: float = 0.005
    """AdamW's, for embeddings and norms."""
    weight_decay: float = 0.05
    warmup_steps: int = 40
    decay_share: float = 0.7
    """The last share of the time, over which the rates fall linearly to zero."""
    validations: int = 20
    compile: bool = False


class Progress(NamedTuple):
    step: int
    tokens: int
    seconds: float
    training_loss: float
    validation_loss: float


class NextTokenLoss(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, blocks: torch.Tensor) -> torch.Tensor:  # [batch, length + 1]; ~id is not predicted
        inputs = torch.where(blocks < 0, ~blocks, blocks)[:, :-1]
        logits = self.model(input_ids=inputs, use_cache=False).logits.float()
        targets = blocks[:, 1:].clamp(min=-1)
        return torch.nn.functional.cross_entropy(logits.flatten(0, 1), targets.flatten(), ignore_index=-1)


def _optimizers(model: torch.nn.Module, recipe: Recipe) -> list[torch.optim.Optimizer]:
    matrices, others = [], []
    for name, parameter in model.named_parameters():
        in_a_layer = any(part.isdigit() for part in name.split("."))
        (matrices if in_a_layer and parameter.ndim == 2 else others).append(parameter)
    return [
        torch.optim.Muon(matrices, lr=recipe.matrix_rate, weight_decay=recipe.weight_decay),
        torch.optim.AdamW(others, lr=recipe.other_rate, betas=(0.9, 0.98), weight_decay=0.01, fused=True),
    ]


@torch.no_grad()
def _validate(loss_of: torch.nn.Module, blocks: np.ndarray, batch: int, accelerator: Accelerator) -> float:
    mine = torch.from_numpy(blocks[accelerator.process_index :: accelerator.num_processes])
    losses = torch.stack([loss_of(part.to(accelerator.device)) for part in mine.split(batch)])
    return float(accelerator.reduce(losses.mean(), "mean"))


def train(
    model: torch.nn.Module,
    sources: Sequence[Source],
    maker: BlockMaker,
    validation: np.ndarray,
    recipe: Recipe,
    folder: Path,
    accelerator: Accelerator,
    report: Callable[[Progress], None],
) -> Path:
    """Trains `model` and returns the safetensors file of its best weights by validation loss."""
    checkpoint, best_weights = folder / "checkpoint.pt", folder / "best.safetensors"
    folder.mkdir(parents=True, exist_ok=True)
    accelerator.gradient_accumulation_steps = recipe.accumulation
    optimizers = _optimizers(model.to(accelerator.device), recipe)
    history: list[Progress] = []
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=accelerator.device, weights_only=True)
        for part, state in zip([model, *optimizers], saved["states"], strict=True):
            part.load_state_dict(state)
        history = [Progress(*row) for row in saved["history"]]

    loss_of = NextTokenLoss(model)
    if recipe.compile:
        torch._dynamo.config.optimize_ddp = False
        loss_of.compile()
    loss_of, *optimizers = accelerator.prepare(loss_of, *optimizers)
    step, tokens, seconds = history[-1][:3] if history else (0, 0, 0.0)
    shard = slice(accelerator.process_index, None, accelerator.num_processes)
    mixture = Mixture(sources, maker, f"from step {step}", shard)
    budget, began, losses = recipe.minutes * 60, time.monotonic() - seconds, []

    while seconds < budget:
        progress = seconds / budget
        scale = min((step + 1) / recipe.warmup_steps, 1.0, (1 - progress) / recipe.decay_share)
        for optimizer, rate in zip(optimizers, (recipe.matrix_rate, recipe.other_rate), strict=True):
            optimizer.param_groups[0]["lr"] = rate * scale

        for _ in range(recipe.accumulation):
            blocks = torch.from_numpy(mixture.draw(recipe.batch, progress)).to(accelerator.device)
            with accelerator.accumulate(loss_of):
                loss = loss_of(blocks)
                accelerator.backward(loss)
            losses.append(loss.item())
        accelerator.clip_grad_norm_(model.parameters(), 1.0)
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
        step += 1
        tokens += recipe.accumulation * recipe.batch * maker.length * accelerator.num_processes
        # Every process must see the same clock, or they would stop at different steps.
        clock = torch.tensor(time.monotonic() - began, device=accelerator.device)
        seconds = float(accelerator.reduce(clock, "mean"))

        if int(seconds / budget * recipe.validations) > int(progress * recipe.validations):
            loss_of.eval()
            validation_loss = _validate(loss_of, validation, recipe.batch, accelerator)
            loss_of.train()
            history.append(Progress(step, tokens, seconds, float(np.mean(losses)), validation_loss))
            losses.clear()
            if accelerator.is_main_process:
                if validation_loss <= min(row.validation_loss for row in history):
                    save_model(model, str(best_weights))
                states = [part.state_dict() for part in (model, *optimizers)]
                state = {"states": states, "history": list(map(tuple, history)), "recipe": asdict(recipe)}
                torch.save(state, checkpoint.with_suffix(".new"))
                checkpoint.with_suffix(".new").replace(checkpoint)
                report(history[-1])
    accelerator.wait_for_everyone()
    return best_weights
