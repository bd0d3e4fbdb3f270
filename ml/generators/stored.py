"""A small network in one safetensors file, with its word list and sizes in the file's header."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save

from ml.refusal import Refusal
from ml.storage.atomic import write_atomically

_FORMAT = 1


def store(network: torch.nn.Module, about: dict[str, Any], path: Path) -> None:
    weights = {
        name: tensor.detach().cpu().half().contiguous() for name, tensor in network.state_dict().items()
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(
        path, save(weights, {"pisar": json.dumps({"format": _FORMAT} | about, ensure_ascii=False)})
    )


@contextmanager
def restoring(path: Path) -> Iterator[tuple[dict[str, Any], dict[str, torch.Tensor]]]:
    """The header and the weights. If they do not fit the network that the block builds, the file is refused."""
    try:
        with safe_open(path, "pt") as file:
            about = json.loads(file.metadata()["pisar"])
        yield about, load_file(path)
    except (SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise Refusal("{path}: файл повреждён, или в нём другая модель", path=path) from error
