"""The Windows installer, for one user and without administrator rights."""

import shutil
from pathlib import Path

from installer import tools
from installer.target import VERSION, Target

_FOLDER = Path(__file__).parent
_MAX_PATH = 259


def pack(target: Target, quick: bool) -> None:
    for name in ("pisar.cmd", "pisar.ico"):
        shutil.copy(_FOLDER / name, target.bundle)
    longest = max(len(str(path.relative_to(target.bundle))) for path in target.bundle.rglob("*"))
    values = {
        "BUNDLE": target.bundle,
        "PRODUCT": target.product,
        "VERSION": VERSION,
        # NSIS holds 2 GB; solid compression counts that before compressing, and CUDA is larger.
        "COMPRESSOR": "zlib" if quick else "lzma" if target.cuda else "/SOLID lzma",
        "LONGEST_FOLDER": _MAX_PATH - longest - len("\\.old"),
    }
    definitions = (f"-D{name}={value}" for name, value in values.items())
    tools.run(tools.MAKENSIS, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *definitions, _FOLDER / "pisar.nsi")
