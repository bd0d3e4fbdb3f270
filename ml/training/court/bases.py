"""Finds the model to start from. Its download, by a name that the user gave, is Pisar's only use of a network."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from huggingface_hub import snapshot_download
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError
from tqdm import tqdm

from ml.models.folder import STARTER
from ml.refusal import Refusal
from ml.training.court.order import STARTER_NAME

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_SMALL_FILES = ["config.json", "*token*.json", "vocab.json", "merges.txt", "spiece.model"]


def find_base(home: Path, name: str, report: Callable[[float], None]) -> Path:
    """`report` gets the share of a download."""
    if name == STARTER_NAME:
        return STARTER
    for folder in (home / "models" / name, Path(name)):
        if (folder / "config.json").exists():
            return folder
    if not _HUB_NAME.fullmatch(name) or Path(name).parent.exists():
        raise Refusal("«{name}» — не папка с моделью и не имя модели на Hugging Face.", name=name)
    try:
        folder = _download(home, name, ["model*.safetensors*"], report)
        return (
            folder if any(folder.glob("*.safetensors")) else _download(home, name, ["pytorch_model*"], report)
        )
    except (LocalEntryNotFoundError, HfHubHTTPError) as error:
        raise Refusal(
            "Не удалось скачать модель {name}: нет связи с Hugging Face или там нет такой модели. "
            "Без интернета укажите папку с моделью.",
            name=name,
        ) from error


def _download(home: Path, name: str, weights: list[str], report: Callable[[float], None]) -> Path:
    class Bar(tqdm):
        def display(self, *_: Any, **__: Any) -> None:
            if self.unit == "B" and self.total:
                report(min(1.0, self.n / self.total))

    patterns, cache = _SMALL_FILES + weights, home / "downloads"
    return Path(snapshot_download(name, cache_dir=cache, allow_patterns=patterns, tqdm_class=Bar))
