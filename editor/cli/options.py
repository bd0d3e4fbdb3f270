"""Checks of command-line values."""

import argparse
import math
from collections.abc import Callable


def positive(kind: type[int] | type[float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < (value := kind(text.replace(",", "."))) < math.inf:
            raise argparse.ArgumentTypeError("must be above zero")
        return value

    return number
