"""Text in, text out: completion, the archive, training and evaluation."""

import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ml.completion.completer import Completer, Suggestion

__all__ = ["Completer", "Suggestion"]

# ONNX Runtime starts its telemetry while it is imported, before any call could switch that off.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# Left alone, transformers fetches code from its hub for a model's layers.
os.environ["USE_HUB_KERNELS"] = "NO"


def __getattr__(name: str) -> Any:
    # Loaded on first use: the window and `pisar convert` must not wait for the engine's libraries.
    if name in __all__:
        from ml.completion import completer

        return getattr(completer, name)
    raise AttributeError(name)
