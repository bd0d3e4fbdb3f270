"""Fits the mixer, and the bigram weight of Menchukov's method, by likelihood on acts that the model has not seen."""

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch

from ml.archive.index import refresh_index
from ml.archive.store import Archive
from ml.completion.devices import PlacedNetwork
from ml.completion.evidence import CONTEXT_FEATURES, GROUPS, TOKEN_FEATURES, EvidenceGatherer
from ml.completion.mixer import document_bigram, score
from ml.completion.precedents import Precedents
from ml.completion.scoring import read_along
from ml.models.vocabulary import Vocabulary

_HIDDEN = 64
_SHAPES = {
    "context": (CONTEXT_FEATURES, _HIDDEN),
    "context_bias": (_HIDDEN,),
    "situation": (_HIDDEN, _HIDDEN),
    "features": (TOKEN_FEATURES, _HIDDEN),
    "groups": (GROUPS, _HIDDEN),
    "hidden": (_HIDDEN, _HIDDEN // 2),
    "hidden_bias": (_HIDDEN // 2,),
    "candidate": (_HIDDEN // 2, 2),
    "others": (_HIDDEN, GROUPS),
}


class Example(NamedTuple):
    """One position of a text."""

    features: np.ndarray
    groups: np.ndarray
    context: np.ndarray
    others: np.ndarray
    """[GROUPS] the network's probability of the tokens that are not candidates."""
    answer: int
    """The true token's index among the candidates, or else `~group`."""
    network: float
    bigram: float
    """The true token's probability under the network, and under the document's bigram model."""


def scratch_archive(texts: Iterable[str], vocabulary: Vocabulary, work: Path) -> Path:
    """A home of its own under `work`, whose archive holds just these acts."""
    home = Path(tempfile.mkdtemp(dir=work))
    with Archive(home) as archive:
        for text in texts:
            archive.add(text, "")
    refresh_index(home, vocabulary)
    return home


def collect_examples(
    text: str,
    span: tuple[int, int],
    placed: PlacedNetwork,
    vocabulary: Vocabulary,
    archives: Iterable[Precedents | None],
) -> Iterator[Example]:
    """An example for each token in `span`, with the archives taking turns."""
    gatherers = [EvidenceGatherer(vocabulary, archive) for archive in archives]
    for position, (sequence, network, target) in enumerate(read_along(text, placed, vocabulary, span)):
        candidates, features, context, groups, _ = gatherers[position % len(gatherers)].gather(
            sequence, network
        )
        rest = network.copy()
        rest[candidates] = 0
        found = (candidates == target).nonzero()[0]
        bigram = document_bigram(sequence.ids, vocabulary.size)
        yield Example(
            features.astype(np.float16),
            groups[candidates].astype(np.uint8),
            context,
            np.bincount(groups, rest, GROUPS).astype(np.float32),
            int(found[0] if len(found) else ~groups[target]),
            float(network[target]),
            float((network if bigram is None else bigram)[target]),
        )


def _loss(weights: dict[str, torch.Tensor], batch: list[Example]) -> torch.Tensor:
    """The negative log-likelihood, less a term that does not depend on the weights."""
    sizes = np.array([len(example.groups) for example in batch])
    owner = torch.from_numpy(np.repeat(np.arange(len(batch)), sizes))
    features, groups, context, others, answers, *_ = zip(*batch, strict=True)
    table = torch.from_numpy(np.concatenate(features)).float()
    proposed, factors = score(
        weights,
        table,
        torch.from_numpy(np.concatenate(groups)).long(),
        torch.from_numpy(np.stack(context)),
        owner,
    )
    masses = proposed.clamp(max=60).exp().sum(1)
    total = (factors.exp() * torch.from_numpy(np.stack(others))).sum(1).index_add(0, owner, masses)
    answer = np.array(answers)
    among_candidates = proposed[np.cumsum(sizes) - sizes + answer.clip(min=0)].logsumexp(1)
    among_others = factors[np.arange(len(batch)), (~answer).clip(min=0)]
    return (total.log() - torch.where(torch.from_numpy(answer >= 0), among_candidates, among_others)).mean()


def _untrained() -> dict[str, torch.Tensor]:
    generator = torch.Generator().manual_seed(0)
    return {
        name: torch.randn(shape, generator=generator)
        * (0.01 if name in ("others", "groups") else shape[0] ** -0.5)
        for name, shape in _SHAPES.items()
    }


def fit_mixer(
    examples: list[Example], start: dict[str, np.ndarray] | None = None, batch: int = 256
) -> dict[str, np.ndarray]:
    """From `start`, the fit is short and gentle: a court's few acts cannot teach the mixer everything."""
    weights = {name: torch.tensor(start[name]) for name in _SHAPES} if start else _untrained()
    epochs, rate = (2, 0.0003) if start else (4, 0.012)
    optimizer = torch.optim.AdamW([weight.requires_grad_() for weight in weights.values()], weight_decay=0.02)
    steps, random = max(20, epochs * len(examples) // batch), Random(0)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, total_steps=steps, pct_start=0.1)
    for _ in range(steps):
        optimizer.zero_grad()
        _loss(weights, random.choices(examples, k=batch)).backward()
        torch.nn.utils.clip_grad_norm_(list(weights.values()), 1.0)
        optimizer.step()
        schedule.step()
    fitted = {name: weight.detach().numpy() for name, weight in weights.items()}
    return fitted | {"bigram": np.array([fit_bigram_weight(examples)], np.float32)}


def fit_bigram_weight(examples: list[Example]) -> float:
    """Expectation-maximisation of the one convex weight."""
    network = np.array([example.network for example in examples]) + 1e-12
    bigram = np.array([example.bigram for example in examples])
    weight = 0.5
    for _ in range(200):
        weight = float(np.mean(weight * bigram / (weight * bigram + (1 - weight) * network)))
    return weight
