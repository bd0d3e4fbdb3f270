"""What one installer is for, and where its parts lie."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from installer.run import CHECKOUT

FOLDER = Path(__file__).parent
WORK = CHECKOUT / "build" / "installers"
DIST = CHECKOUT / "dist"
VERSION = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
PYTHON_VERSION = "3.11"
OLDEST_GLIBC = (2, 28)  # torch, ONNX Runtime and NumPy publish no wheels for an older one


@dataclass(frozen=True)
class Target:
    system: str
    cuda: bool = False

    @property
    def is_windows(self) -> bool:
        return self.system == "windows"

    @property
    def name(self) -> str:
        return f"pisar-{VERSION}-{self.system}" + "-cuda" * self.cuda

    @property
    def product(self) -> Path:
        return DIST / (self.name + (".exe" if self.is_windows else ".tar.xz"))

    @property
    def work(self) -> Path:
        return WORK / self.name

    @property
    def conda(self) -> Path:
        """A whole conda-forge environment, from which the bundle takes what it needs."""
        return self.work / "conda"

    @property
    def bundle(self) -> Path:
        """The program's folder as it will be on the clerk's PC."""
        return self.work / self.name

    @property
    def runtime(self) -> Path:
        return self.bundle / "runtime"

    @property
    def standard_library(self) -> Path:
        return self.runtime / ("Lib" if self.is_windows else f"lib/python{PYTHON_VERSION}")

    @property
    def packages(self) -> Path:
        return self.standard_library / "site-packages"

    @property
    def qt(self) -> Path:
        return self.packages / ("PySide6" if self.is_windows else "PySide6/Qt")
