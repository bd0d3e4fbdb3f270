"""Samples from any causal model that is called as transformers' are."""

import torch


@torch.no_grad()
def sample(model: torch.nn.Module, starts: torch.Tensor, length: int, power: float = 1.0) -> torch.Tensor:
    """`length` more tokens for each row of `starts`. The probabilities are raised to `power` and renormalised."""
    cache, steps = None, [starts]
    for _ in range(length):
        answer = model(input_ids=steps[-1], cache=cache, use_cache=True)
        cache = answer.cache
        # Several times faster than torch.multinomial on a CPU.
        cumulative = (power * answer.logits[:, -1].float()).softmax(-1).cumsum(-1)
        steps.append(torch.searchsorted(cumulative, torch.rand_like(cumulative[:, :1]) * cumulative[:, -1:]))
    return torch.cat(steps[1:], dim=1)
