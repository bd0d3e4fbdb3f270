"""Chooses where a model runs, and moves it to the CPU when CUDA fails."""

import ctypes
import sys
from collections.abc import Callable

import numpy as np

from ml.completion import onnx_graph
from ml.completion.network import Network
from ml.completion.onnx_network import OnnxNetwork
from ml.completion.paired_network import PairedNetwork
from ml.models.folder import ModelFolder
from ml.refusal import Refusal

_LONGEST_CONTEXT = 1024
# Moving the window re-reads all of it, which takes a large model seconds on a CPU.
_LARGE_MODEL_CPU_CONTEXT = 384
_LARGE_MODEL_BYTES = 100 * 2**20


def best_device() -> str:
    try:  # the driver first: importing torch takes seconds
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return "cpu"
    import torch

    return "cuda" if torch.cuda.is_available() else "cpu"


def open_network(model: ModelFolder, device: str) -> Network:
    config = model.config
    try:
        parts = _open_parts(model, device)
        return PairedNetwork(parts, config["vocab_size"]) if model.base_layers else parts[0]
    except Exception as error:  # each library has its own exceptions for a bad file or a failed device
        raise model.damaged(error) from error


def _open_parts(model: ModelFolder, device: str) -> list[Network]:
    config, weights = model.config, model.path / "model.safetensors"
    context = min(
        _LONGEST_CONTEXT, config.get("max_position_embeddings") or config.get("n_positions") or 1024
    )
    large = sum(file.stat().st_size for file in model.path.iterdir()) > _LARGE_MODEL_BYTES
    if device == "cpu" and not large and weights.exists() and onnx_graph.is_supported(config):
        return [OnnxNetwork(weights, config, context, model.base_layers)]
    from ml.completion.graph_network import RECORDED_TYPES, GraphNetwork
    from ml.completion.torch_network import TorchNetwork

    if large and device == "cpu":
        context = min(context, _LARGE_MODEL_CPU_CONTEXT)
    kind = GraphNetwork if device == "cuda" and config.get("model_type") in RECORDED_TYPES else TorchNetwork
    parts: list[Network] = [kind(model.path, context, device)]
    if model.base_layers:
        parts.append(base := kind(model.path, context, device))
        base.take_weights(model.base_layers)
    return parts


class PlacedNetwork:
    """A network on the wanted device for as long as that works, and on the CPU from then on."""

    def __init__(self, open_on: Callable[[str], Network], device: str) -> None:
        self._open_on = open_on
        self.notice: Refusal | None = None
        try:
            self.network = open_on(device)
        except Refusal as error:
            if device == "cpu":
                raise
            self._leave_cuda(error.__cause__ or error)

    def _leave_cuda(self, error: BaseException) -> None:
        self.network = self._open_on("cpu")
        reason = str(error).strip().partition("\n")[0]
        self.notice = Refusal("Сбой CUDA, подсказки считаются на процессоре: {reason}", reason=reason)

    def predict(self, ids: np.ndarray, count: int = 1) -> np.ndarray:
        try:
            return self.network.predict(ids[-self.network.context :], count)
        except RuntimeError as error:
            if self.network.device == "cpu":
                raise
            self._leave_cuda(error)
            return self.predict(ids, count)
