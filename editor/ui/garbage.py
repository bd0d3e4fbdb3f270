"""Keeps full collections of garbage short. Whichever thread starts one, it stops the window."""

import gc
import sys
from typing import Any

_OLDEST = 2
_MANY_MODULES = 50


def spare_libraries() -> None:
    """Takes all that exists now out of the collector's sight, and again whenever a large library has loaded.

    Whatever is garbage at such a moment is never freed. That is little, since libraries are loaded only a few times.
    """
    modules = len(sys.modules)

    def before_collection(phase: str, info: dict[str, Any]) -> None:
        nonlocal modules
        if phase == "start" and info["generation"] == _OLDEST and len(sys.modules) > modules + _MANY_MODULES:
            modules = len(sys.modules)
            gc.freeze()

    gc.freeze()
    gc.callbacks.append(before_collection)
