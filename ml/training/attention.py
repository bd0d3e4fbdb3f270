"""Causal attention for training on a CPU."""

from typing import Any

import torch
from transformers import AttentionInterface

NAME = "causal_strips"
_STRIP = 256


def attend_in_strips(
    module: torch.nn.Module,
    query: torch.Tensor,  # [batch, heads, positions, head width]; key and value may have fewer heads
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: torch.Tensor | None,
    scaling: float,
    **_: Any,
) -> tuple[torch.Tensor, None]:
    """Plain matrix products over the causal triangle, a strip of queries at a time.

    torch's fused CPU kernel gains little from bfloat16; these products gain in full.
    """
    strips = []
    positions = torch.arange(query.shape[2], device=query.device)
    query, key = (query * scaling).to(value.dtype), key.to(value.dtype)
    key, value = (each.repeat_interleave(query.shape[1] // each.shape[1], dim=1) for each in (key, value))
    for start in range(0, query.shape[2], _STRIP):
        end = start + _STRIP
        scores = query[:, :, start:end] @ key[:, :, :end].mT
        future = positions[:end] > positions[start:end, None]
        strips.append(scores.masked_fill(future, -torch.inf).softmax(-1) @ value[:, :, :end])
    return torch.cat(strips, dim=2).transpose(1, 2), None


AttentionInterface.register(NAME, attend_in_strips)
