"""Installs Pisar into .venv beside the checkout, then opens the editor or, with --test, runs the tests.

Needs only Python 3.11 or later. Other arguments go to `pisar` or to pytest.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
ENVIRONMENT = CHECKOUT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP_INSTALL: list[object] = [PYTHON, "-m", "pip", "install", "--quiet"]
TORCH_VERSION = "2.13.0"
TESSERACT = ["tesseract-ocr", "tesseract-ocr-rus"]
TORCH_BUILDS = "https://download.pytorch.org/whl/"


def succeeds(*command: object, quiet: bool = False) -> bool:
    try:
        return subprocess.run([str(word) for word in command], capture_output=quiet).returncode == 0
    except FileNotFoundError:
        return False


def torch_choices(windows: bool, cuda: bool) -> list[list[str]]:
    """pip's arguments, to try in turn. PyPI has the CUDA build for Linux, and the CPU one for Windows."""
    if windows != cuda:
        return [[f"torch==={TORCH_VERSION}"]]
    build = "cu130" if cuda else "cpu"
    requirement = f"torch=={TORCH_VERSION}+{build}"
    return [[requirement], [requirement, "--extra-index-url", TORCH_BUILDS + build]]


def pip_torch(command: list[object], windows: bool, cuda: bool) -> bool:
    """Only the last choice's failure is worth showing."""
    *others, last = torch_choices(windows, cuda)
    return any(succeeds(*command, *choice, quiet=True) for choice in others) or succeeds(*command, *last)


def install_torch() -> bool:
    if sys.platform not in ("linux", "win32"):
        return succeeds(*PIP_INSTALL, f"torch=={TORCH_VERSION}")
    return pip_torch(PIP_INSTALL, sys.platform == "win32", succeeds("nvidia-smi", "--list-gpus", quiet=True))


def install_packages(extra: str) -> None:
    stamp = ENVIRONMENT / f"installed{extra}"
    wanted = hashlib.sha256((CHECKOUT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv; the first time takes a few minutes.", file=sys.stderr)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    except subprocess.CalledProcessError:
        sys.exit("This Python cannot make a virtual environment. On Debian, install python3-venv.")
    if not (install_torch() and succeeds(*PIP_INSTALL, "--editable", f"{CHECKOUT}{extra}")):
        sys.exit("The installation failed; pip's message is above.")
    stamp.write_text(wanted)


def missing_qt_libraries() -> list[str]:
    plugins = ENVIRONMENT.glob("lib/*/site-packages/PySide6/Qt/plugins/platforms/libqxcb.so")
    report = subprocess.run(["ldd", *plugins], capture_output=True, text=True).stdout
    return sorted(set(re.findall(r"(\S+) => not found", report)))


def debian_package(library: str) -> str:
    """Debian's rule: libxcb-cursor.so.0 is in libxcb-cursor0, and libdbus-1.so.3 in libdbus-1-3."""
    name, _, version = library.lower().partition(".so.")
    if re.fullmatch(r"lib(g|gio|gobject|gthread|gmodule|glib)-2\.0", name):
        return "libglib2.0-0"
    return f"{name}-{version}" if name[-1].isdigit() else name + version


def install_debian_packages(packages: list[str]) -> bool:
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "--non-interactive", "apt-get"]
    return (
        bool(shutil.which("apt-get"))
        and succeeds(*apt, "update", quiet=True)
        and succeeds(*apt, "install", "--yes", "--no-install-recommends", *packages)
    )


def install_qt_libraries() -> None:
    if not (missing := missing_qt_libraries()):
        return
    packages = sorted({*map(debian_package, missing), "fonts-liberation"})
    install_debian_packages(packages)
    if missing := missing_qt_libraries():
        sys.exit(
            f"Qt needs system libraries that are missing: {', '.join(missing)}.\n"
            f"On Debian or Astra: sudo apt-get install {' '.join(packages)}"
        )


def install_tesseract() -> None:
    """Only scanned claims need it, so the editor starts without it too."""
    if shutil.which("tesseract") or (asked := ENVIRONMENT / "asked-for-tesseract").exists():
        return
    asked.touch()
    if not (sys.platform == "linux" and install_debian_packages(TESSERACT)):
        print(
            "Scanned claims need Tesseract with its Russian model, on PATH.\n"
            f"On Debian or Astra: sudo apt-get install {' '.join(TESSERACT)}\n"
            "On Windows: winget install UB-Mannheim.TesseractOCR, and choose Russian.",
            file=sys.stderr,
        )


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Pisar needs Python 3.11 or later.")
    testing = arguments[:1] == ["--test"]
    install_packages("[dev]" if testing else "")
    if sys.platform == "linux":
        install_qt_libraries()
    install_tesseract()
    if testing:
        return subprocess.run([PYTHON, "-m", "pytest", *arguments[1:]], cwd=CHECKOUT).returncode
    return subprocess.run([PYTHON, "-m", "editor", *arguments]).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
