"""The generator and the discriminator of Krivosheev et al., at the paper's sizes."""

from typing import Any, NamedTuple

import torch
from torch import nn

WIDTH = 150


class Answer(NamedTuple):
    logits: torch.Tensor
    cache: Any
    """The LSTM's state."""


class Generator(nn.Module):
    def __init__(self, words: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, WIDTH)
        self.lstm = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.head = nn.Linear(WIDTH, words)
        nn.init.normal_(self.embedding.weight, std=0.3)

    def forward(self, input_ids: torch.Tensor, cache: Any = None, use_cache: bool = True) -> Answer:
        hidden, state = self.lstm(self.embedding(input_ids), cache)
        return Answer(self.head(hidden), state)


class Discriminator(nn.Module):
    """Gives the logit of a line being real. It starts from the generator's word vectors, which saves most epochs."""

    def __init__(self, generator: Generator) -> None:
        super().__init__()
        self.embedding = nn.Embedding.from_pretrained(
            generator.embedding.weight.detach().clone(), freeze=False
        )
        self.lstm = nn.LSTM(WIDTH, WIDTH, num_layers=2, bidirectional=True, batch_first=True)
        self.head = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))
        self.lstm.load_state_dict(generator.lstm.state_dict(), strict=False)

    def forward(self, lines: torch.Tensor) -> torch.Tensor:  # [batch, length] -> [batch]
        return self.head(self.lstm(self.embedding(lines))[0].mean(1))[:, 0].float()
