"""Finds the active model and reads what a model folder says about itself."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from ml.refusal import Refusal
from ml.vocabulary import Vocabulary
from resources import ROOT

STARTER = ROOT / "starter"


def own_paraphraser(home: Path) -> Path:
    """Where a court's own paraphraser is, if it has trained one."""
    return home / "paraphraser.safetensors"


@dataclass(frozen=True)
class ModelFolder:
    """A causal language model in the Hugging Face layout."""

    path: Path

    @classmethod
    def active(cls, home: Path) -> "ModelFolder":
        """The folder in `models/` that `models/active` names, or else the starter model."""
        pointer = home / "models" / "active"
        name = pointer.read_text(encoding="utf-8").strip() if pointer.exists() else ""
        return cls(home / "models" / name if name else STARTER)

    def damaged(self, cause: object) -> Refusal:
        reason = str(cause).strip().partition("\n")[0]
        return Refusal("Не удалось загрузить модель {path}: {reason}", path=self.path, reason=reason)

    @cached_property
    def config(self) -> dict[str, Any]:
        try:
            return dict(json.loads((self.path / "config.json").read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise self.damaged(error) from error

    @cached_property
    def vocabulary(self) -> Vocabulary:
        try:
            tokenizer = self._tokenizer()
        except Exception as error:  # tokenizers raises a bare Exception
            raise self.damaged(error) from error
        # Exports of one model disagree on special ids, so the tokenizer's own word comes first.
        named = (tokenizer.token_to_id(name) for name in ("<|endoftext|>", "</s>", "<eos>"))
        return Vocabulary(tokenizer, next((index for index in named if index is not None), 0))

    def _tokenizer(self) -> Tokenizer:
        if (self.path / "tokenizer.json").exists():
            return Tokenizer.from_file(str(self.path / "tokenizer.json"))
        from transformers import AutoTokenizer

        return AutoTokenizer.from_pretrained(self.path, local_files_only=True).backend_tokenizer

    def fitted(self, name: str) -> Path:
        """A file of fitted mixing weights. They do not depend on the tokenizer, so the starter's suit any model."""
        return self.path / name if (self.path / name).exists() else STARTER / name
