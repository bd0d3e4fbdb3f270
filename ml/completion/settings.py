"""What a user may change about suggestions."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class CompletionSettings:
    eagerness: float = 0.5
    """From 0, which speaks only when sure, to 1, which offers every guess."""
    max_words: int = 24
    device: Literal["auto", "cpu"] = "auto"
