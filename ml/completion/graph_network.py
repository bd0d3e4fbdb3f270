"""The fast CUDA back end. Launching a token's kernels takes longer than running them, so it replays a recording."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import StaticCache

from ml.completion.torch_network import TorchNetwork

RECORDED_TYPES = ("llama", "gpt2")
_LENGTHS = (1, 16)


class GraphNetwork(TorchNetwork):
    def __init__(self, folder: Path, context: int, device: str) -> None:
        super().__init__(folder, context, device)
        self._slots: Any = StaticCache(self._model.config, max_cache_len=context + _LENGTHS[-1])
        # The position, then the ids.
        self._inputs = torch.zeros(1 + context, dtype=torch.int64, device=self.device)
        self._graphs = {length: self._record(length) for length in _LENGTHS}

    def _run(self, length: int) -> torch.Tensor:
        position, ids = self._inputs[0], self._inputs[None, 1 : 1 + length]
        for layer in self._slots.layers:
            layer.cumulative_length.copy_(position)
        places = position + torch.arange(length, device=self.device)[None]
        visible = torch.arange(self.context + _LENGTHS[-1], device=self.device) <= places[..., None]
        places = places.clamp(max=self.context - 1)  # padding may reach past the last position
        answer = self._model(ids, attention_mask=visible[None], position_ids=places, cache=self._slots)
        return answer.logits[0]

    @torch.inference_mode()
    def _record(self, length: int) -> tuple[torch.cuda.CUDAGraph, torch.Tensor]:
        self._run(length)  # allocates the cache, which a recording may not
        with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
            return graph, self._run(length)

    def _logits(self, kept: int, new: np.ndarray, count: int) -> torch.Tensor:
        self._inputs[: 1 + len(new)].copy_(torch.from_numpy(np.append(kept, new)))
        if length := next((each for each in _LENGTHS if each >= len(new)), None):
            graph, logits = self._graphs[length]
            graph.replay()
        else:
            logits = self._run(len(new))
        return logits[len(new) - count : len(new)]
