"""Any Hugging Face causal language model, on CUDA or on the CPU."""

from pathlib import Path

import numpy as np
import torch
from transformers import AutoModelForCausalLM, DynamicCache, PreTrainedModel

from ml.completion.network import Network


def load_model(folder: Path, dtype: torch.dtype = torch.float32) -> PreTrainedModel:
    return AutoModelForCausalLM.from_pretrained(
        folder, dtype=dtype, local_files_only=True, weights_only=True, trust_remote_code=False
    )


class TorchNetwork(Network):
    def __init__(self, folder: Path, context: int, device: str) -> None:
        super().__init__(context)
        self.device = device
        model: torch.nn.Module = load_model(folder, torch.float16 if device == "cuda" else torch.float32)
        self._model = model.to(device).eval()
        self._cache = DynamicCache()

    @torch.inference_mode()
    def _extend(self, kept: int, new: np.ndarray, count: int) -> np.ndarray:
        if kept == 0:
            self._cache = DynamicCache()
        elif surplus := self._cache.get_seq_length() - kept:
            self._cache.crop(-surplus)
        ids = torch.from_numpy(new)[None].to(self.device)
        logits = self._model(ids, cache=self._cache, use_cache=True, logits_to_keep=count).logits
        probabilities: np.ndarray = logits[0, -count:].float().softmax(-1).cpu().numpy()
        if not np.isfinite(probabilities).all():
            raise RuntimeError("the network's output overflowed")
        return probabilities
