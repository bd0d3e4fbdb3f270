"""The programs that a build runs. They come from conda-forge, so that micromamba is all a developer installs."""

import shutil
import subprocess
import sys
from pathlib import Path

from installer.target import PYTHON_VERSION, WORK

_PREFIX = WORK / "tools"
PYTHON, UV, MAKENSIS, XZ = (_PREFIX / "bin" / name for name in ("python", "uv", "makensis", "xz"))
OBJDUMP, STRIP = (_PREFIX / "bin" / f"x86_64-conda-linux-gnu-{name}" for name in ("objdump", "strip"))


def run(*command: object) -> str:
    """Returns the command's output; its errors go to the terminal."""
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, errors="replace").stdout


def create_environment(prefix: Path, *arguments: str) -> None:
    options = ["--quiet", "--yes", "--no-pyc", "--override-channels", "--channel", "conda-forge"]
    run("micromamba", "create", *options, "--prefix", prefix, f"python={PYTHON_VERSION}", *arguments)


def install_tools() -> None:
    if sys.platform != "linux" or not shutil.which("micromamba"):
        sys.exit("Both installers are built on Linux (WSL will do), with micromamba on PATH.")
    if not all(tool.exists() for tool in (PYTHON, UV, MAKENSIS, XZ, OBJDUMP)):
        create_environment(_PREFIX, "pip", "uv", "nsis", "xz", "binutils_impl_linux-64")
