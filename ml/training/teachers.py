"""Larger networks that teach the starter. The corpus is small, and several networks overfit it less than one."""

import numpy as np
import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from transformers.modeling_outputs import CausalLMOutput

from ml.generators.sampling import sample
from ml.training.loop import Draw, Examples, shuffled_rows
from ml.training.next_token import NextTokenLoss, readable

_DROPOUT = 0.1
_PROMPT = 32
_PROMPTS_A_BLOCK = 4


class Teachers(torch.nn.ModuleDict):
    """Answers with the mean of its networks' logits."""

    def __init__(self, networks: list[torch.nn.Module]) -> None:
        super().__init__({f"teacher{number}": network for number, network in enumerate(networks)})
        for name, module in list(self.named_modules()):
            if name.endswith(("o_proj", "down_proj")):  # Llama has no dropout of its own there
                self.set_submodule(name, torch.nn.Sequential(module, torch.nn.Dropout(_DROPOUT)))

    def forward(self, **inputs: object) -> CausalLMOutput:
        return CausalLMOutput(logits=torch.stack([each(**inputs).logits for each in self.values()]).mean(0))

    def freeze(self) -> None:
        """In bfloat16, which halves their cost. The rotary frequencies are no parameters, and stay exact."""
        for parameter in self.eval().parameters():
            parameter.data = parameter.data.bfloat16()

    def write(self, draw: Draw, blocks: int, at_a_time: int) -> np.ndarray:
        """New blocks, each begun by real text. On text that they have not learned, teachers show their doubts."""
        written = []
        for number, start in enumerate(range(0, blocks, at_a_time)):
            network = list(self.values())[number % len(self)]
            count = min(at_a_time, blocks - start)
            real = readable(torch.from_numpy(draw(-(-count // _PROMPTS_A_BLOCK), 1.0)))
            starts = [piece[:, :_PROMPT] for piece in real.tensor_split(_PROMPTS_A_BLOCK, dim=1)]
            prompts = torch.cat(starts)[:count].to(next(self.parameters()).device)
            with sdpa_kernel([SDPBackend.FLASH_ATTENTION, SDPBackend.MATH]):  # cuDNN plans each length anew
                written.append(torch.cat([prompts, sample(network, prompts, real.shape[1] - _PROMPT)], 1))
        return torch.cat(written).cpu().numpy()


class EachOnItsOwn(NextTokenLoss):
    """Trains the teachers apart, on the same blocks, and validates them together."""

    def forward(self, blocks: torch.Tensor) -> torch.Tensor:
        return torch.stack([NextTokenLoss(each)(blocks) for each in self.model.children()]).mean()


def lessons(real: Examples, written: np.ndarray) -> Examples:
    """Half real blocks and half written ones. No token is a target: the teachers' answers are."""

    def examples(seed: str, shard: slice) -> Draw:
        draw_real, draw_written = real(seed, shard), shuffled_rows(written)(seed, shard)

        def draw(count: int, done: float) -> np.ndarray:
            blocks = np.concatenate([draw_real(count - count // 2, done), draw_written(count // 2, done)])
            return np.minimum(blocks, ~blocks)

        return draw

    return examples
