"""Any Hugging Face causal language model, on CUDA or on the CPU."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from transformers import AutoModelForCausalLM, DynamicCache, PreTrainedModel

from ml.completion.network import Network


def load_model(
    folder: Path, dtype: torch.dtype = torch.float32, kind: Any = AutoModelForCausalLM
) -> PreTrainedModel:
    """Runs no code from the folder, and fetches none that its config names, as its attention could."""
    return kind.from_pretrained(
        folder,
        dtype=dtype,
        local_files_only=True,
        weights_only=True,
        trust_remote_code=False,
        attn_implementation=None,
    )


class TorchNetwork(Network):
    def __init__(self, folder: Path, context: int, device: str) -> None:
        super().__init__(context)
        self.device = device
        self._model = load_model(folder, torch.float16 if device == "cuda" else torch.float32)
        torch.nn.Module.to(self._model, device).eval()
        self._cache = DynamicCache()
        # cuDNN's attention plans anew for each length of text, and every key changes the length.
        torch.backends.cuda.enable_cudnn_sdp(False)

    def take_weights(self, file: Path) -> None:
        """In place of those with the same names."""
        self._model.load_state_dict(load_file(file), strict=False)

    def _logits(self, kept: int, new: np.ndarray, count: int) -> torch.Tensor:
        if kept == 0:
            self._cache = DynamicCache()
        elif surplus := self._cache.get_seq_length() - kept:
            self._cache.crop(-surplus)
        ids = torch.from_numpy(new)[None].to(self.device)
        return self._model(ids, cache=self._cache, use_cache=True, logits_to_keep=count).logits[0, -count:]

    @torch.inference_mode()
    def _extend(self, kept: int, new: np.ndarray, count: int) -> np.ndarray:
        probabilities: np.ndarray = self._logits(kept, new, count).float().softmax(-1).cpu().numpy()
        if not np.isfinite(probabilities).all():
            raise RuntimeError("the network's output overflowed")
        return probabilities
