"""SeqGAN without Monte Carlo search: a whole line gets one reward, and a large batch averages the noise away."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import torch
from torch.nn import functional

from ml.evaluation.bleu import Words
from ml.generators.lines import LineModel, as_blocks
from ml.generators.lstm import Discriminator, Generator
from ml.refusal import Refusal
from ml.training.loop import Progress
from ml.training.machine import make_accelerator

EPOCHS = 25
_POLICY_BATCH, _POLICY_STEPS = 1000, 2
_PAIRS = 100  # of a real line and a written one, in a step of the discriminator


class Budget(NamedTuple):
    """The discriminator's steps: before the generator starts to learn, and after each of its steps."""

    first_steps: int
    later_steps: int


QUICK = Budget(800, 3)
PAPER = Budget(15_000, 125)
"""The paper's 300 epochs of 10,000 lines, and then 50,000 lines for each epoch of the generator."""


def _policy_loss(generator: Generator, lines: torch.Tensor, advantages: torch.Tensor) -> torch.Tensor:
    blocks = as_blocks(lines)
    logits = generator(blocks[:, :-1].clamp(min=0)).logits.float()
    surprises = functional.cross_entropy(
        logits.flatten(0, 1), blocks[:, 1:].flatten(), ignore_index=-1, reduction="none"
    )
    return surprises.view(lines.shape).sum(1) @ advantages


def train_adversarially(
    model: LineModel,
    lines: Sequence[Words],
    epochs: int,
    seed: int,
    report: Callable[[Progress], None],
    budget: Budget = QUICK,
) -> None:
    """Goes on from a generator trained by likelihood. There is no validation loss to choose by: the last stays."""
    if not isinstance(model.network, Generator):
        raise Refusal("SeqGAN обучает только LSTM.")
    torch.manual_seed(seed)
    accelerator = make_accelerator()
    generator, real = model.network.to(accelerator.device), torch.from_numpy(model.encode(lines))
    if not len(real):
        raise Refusal("В каждой строке есть слово, которого модель не знает.")
    judge = Discriminator(generator).to(accelerator.device)
    of_judge = torch.optim.Adam(judge.parameters(), 0.002, fused=True)
    # Adam would scale the noise on rare words up to full steps, and the lines get worse.
    of_generator = torch.optim.SGD(generator.train().parameters(), 0.4)
    labels = (torch.arange(2 * _PAIRS, device=accelerator.device) < _PAIRS).float()

    def teach_judge(steps: int) -> dict[str, float]:
        """Its loss and accuracy on each batch just before it learns from it."""
        losses, hits = [], []
        for fake in written_batches(steps):
            with accelerator.autocast():
                logits = judge(torch.cat([real[torch.randint(len(real), (_PAIRS,))].to(fake.device), fake]))
            loss = functional.binary_cross_entropy_with_logits(logits, labels)
            of_judge.zero_grad()
            loss.backward()
            of_judge.step()
            losses.append(loss.detach())
            hits.append(((logits > 0) == labels).float().mean())
        return {
            "loss": float(torch.stack(losses[-20:]).mean()),
            "accuracy": float(torch.stack(hits[-20:]).mean()),
        }

    def draw(count: int) -> torch.Tensor:
        with accelerator.autocast():
            return model.draw(count)

    def written_batches(count: int) -> Iterator[torch.Tensor]:
        at_once = _POLICY_BATCH // _PAIRS
        for done in range(0, count, at_once):
            yield from draw(_PAIRS * min(at_once, count - done)).split(_PAIRS)

    def policy_step() -> dict[str, float]:
        fakes = draw(_POLICY_BATCH)
        with torch.no_grad(), accelerator.autocast():
            rewards = judge(fakes).sigmoid()
        advantages = (rewards - rewards.mean()) / (rewards.std() + 1e-6) / _POLICY_BATCH
        of_generator.zero_grad()
        for part, weights in zip(fakes.split(125), advantages.split(125), strict=True):
            with accelerator.autocast():
                loss = _policy_loss(generator, part, weights)
            loss.backward()
        torch.nn.utils.clip_grad_norm_(generator.parameters(), 2.0)
        of_generator.step()
        return teach_judge(budget.later_steps) | {"reward": float(rewards.mean())}

    began, steps = time.monotonic(), budget.first_steps
    if budget == QUICK:  # two passes over a short file are enough
        steps = min(steps, 4 + 2 * len(real) // _PAIRS)
    teach_judge(steps - steps // 4)
    of_judge.param_groups[0]["lr"] /= 4
    report(Progress(0, 0.0, time.monotonic() - began, None, teach_judge(steps // 4)))
    for epoch in range(1, epochs + 1):
        scores = [policy_step() for _ in range(_POLICY_STEPS)][-1]
        report(Progress(epoch, epoch / epochs, time.monotonic() - began, None, scores))
    generator.eval()
