"""Adds Tesseract with its Russian model, for scanned claims.

It gets a folder and libraries of its own, because it needs a newer C++ library than a target PC has.
"""

import re
import shutil
from pathlib import Path

from installer import tools
from installer.libraries import reached_from
from installer.target import Target

_MODELS = ("rus", "osd")  # the second finds a page that was scanned sideways
_GLIBC = re.compile(r"(ld-linux-x86-64|lib(c|m|dl|rt|util|pthread|resolv))\.so\.\d")


def add_tesseract(target: Target) -> tuple[Path, set[Path]]:
    """Returns the conda-forge environment, and the files that were taken from it."""
    environment, folder = target.work / "tesseract", target.runtime / "tesseract"
    tools.create_environment(environment, *["--platform", "win-64"] * target.is_windows, "tesseract")
    if target.is_windows:
        program, libraries = environment / "Library/bin/tesseract.exe", folder / "bin"
        offered = [*environment.glob("Library/bin/*.dll"), *environment.glob("*.dll")]
        needed = reached_from([program], offered)
    else:
        program, libraries = environment / "bin/tesseract", folder / "lib"
        needed = reached_from(
            [program], environment.glob("lib/*.so*"), lambda name: bool(_GLIBC.fullmatch(name))
        )
    models = [next(environment.rglob(f"{name}.traineddata")) for name in _MODELS]
    for destination, files in (
        (folder / "bin", [program]),
        (libraries, needed),
        (folder / "tessdata", models),
    ):
        destination.mkdir(parents=True, exist_ok=True)
        for file in files:
            shutil.copy(file, destination / file.name)
    return environment, {file.resolve() for file in (program, *needed)}
