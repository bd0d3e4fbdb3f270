"""Names a processor that is too old, before Qt or NumPy fails on it in a way that nobody could read."""

import sys
from contextlib import suppress
from pathlib import Path

from ml.refusal import Refusal

_X86_64_V2 = {"cx16", "lahf_lm", "popcnt", "pni", "ssse3", "sse4_1", "sse4_2"}
_PF_SSE4_2_INSTRUCTIONS_AVAILABLE = 38
_FIRST_BUILD_THAT_TELLS = 19041  # an older Windows denies SSE 4.2 on any processor


def is_too_old(description: Path = Path("/proc/cpuinfo")) -> bool:
    if sys.platform == "win32":
        import ctypes

        has_it = ctypes.windll.kernel32.IsProcessorFeaturePresent(_PF_SSE4_2_INSTRUCTIONS_AVAILABLE)
        return sys.getwindowsversion().build >= _FIRST_BUILD_THAT_TELLS and not has_it
    with suppress(OSError), description.open() as lines:
        for line in lines:
            if line.startswith("flags"):  # only x86 has this line
                return not _X86_64_V2.issubset(line.split())
    return False


def too_old() -> Refusal:
    return Refusal(
        "Писарю нужен процессор уровня x86-64-v2 (SSE 4.2 и POPCNT), а этот старше. "
        "В виртуальной машине выберите тип процессора «host» или «x86-64-v2»."
    )
