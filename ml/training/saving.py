"""Writes a trained language model in the Hugging Face layout."""

from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import PreTrainedModel, PreTrainedTokenizerFast


def save_folder(model: PreTrainedModel, tokenizer: Tokenizer, end_of_text: int, folder: Path) -> None:
    """Half-precision safetensors in one file. Converts `model` in place."""
    torch.nn.Module.half(model)
    model.save_pretrained(folder)
    # safetensors writes for its owner alone, and one PC's model may serve all its users.
    (folder / "model.safetensors").chmod((folder / "config.json").stat().st_mode)
    token = tokenizer.id_to_token(end_of_text)
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, bos_token=token, eos_token=token).save_pretrained(
        folder
    )
