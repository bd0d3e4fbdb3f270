"""Gives a bundle the shared libraries that its binaries ask for, and checks what they still ask of the system."""

import re
import shutil
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from installer import tools
from installer.target import OLDEST_GLIBC, Target

# Every desktop has these, and they must be its own: they read its settings or belong to its drivers.
_LINUX_SYSTEM = re.compile(
    r"(ld-linux-x86-64|lib(c|m|dl|rt|util|pthread|resolv|gcc_s|stdc\+\+|X11|X11-xcb|Xext|xcb|fontconfig|freetype"
    r"|dbus-1|glib-2\.0|gthread-2\.0|cups|cuda))\.so\.\d"
)
_WINDOWS_SYSTEM = re.compile(
    r"(api-ms-win-.*|advapi32|authz|bcrypt|bcryptprimitives|cfgmgr32|comdlg32|crypt32|d3d9|d3d11|d3d12|dbghelp|dwmapi"
    r"|dwrite|dxgi|gdi32|imagehlp|imm32|iphlpapi|kernel32|mpr|msvcrt|netapi32|ntdll|nvcuda|ole32|oleaut32|pdh|powrprof|psapi"
    r"|rpcrt4|setupapi|shcore|shell32|shlwapi|uiautomationcore|user32|userenv|uxtheme|version|winmm|ws2_32"
    r"|dnsapi|secur32|winhttp|wintrust|wtsapi32)\.dll|winspool\.drv"
)
# libstdc++ and libgcc are those of GCC 8, which the systems with that glibc have.
_NEWEST_ALLOWED = {"GLIBC": OLDEST_GLIBC, "GLIBCXX": (3, 4, 25), "CXXABI": (1, 3, 11), "GCC": (7, 0, 0)}


class Needs(NamedTuple):
    libraries: list[str]
    versions: set[tuple[str, tuple[int, ...]]]
    """Such as ("GLIBC", (2, 28))."""


def binaries(folder: Path) -> list[Path]:
    pattern = re.compile(r"python|torch_shm_manager|.*\.(exe|dll|pyd|so(\.\d+)*)")
    return [path for path in folder.rglob("*") if pattern.fullmatch(path.name) and path.is_file()]


@cache
def needs_of(binary: Path) -> Needs:
    headers = tools.run(tools.OBJDUMP, "--private-headers", binary)
    references = re.findall(r" ([A-Z]+)_([\d.]+)$", headers.partition("Version References:")[2], re.MULTILINE)
    return Needs(
        re.findall(r"NEEDED +(\S+)", headers)
        + [dll.lower() for dll in re.findall(r"DLL Name: (\S+)", headers)],
        {(family, tuple(map(int, version.split(".")))) for family, version in references},
    )


def _is_system(library: str) -> bool:
    return bool(_LINUX_SYSTEM.fullmatch(library) or _WINDOWS_SYSTEM.fullmatch(library))


def _by_name(files: Iterable[Path]) -> dict[str, Path]:
    return {file.name.lower() if file.suffix.lower() == ".dll" else file.name: file for file in files}


def reached_from(
    roots: Iterable[Path], offered: Iterable[Path], is_system: Callable[[str], bool] = _is_system
) -> set[Path]:
    """Those of `offered` that `roots` need, directly or through each other."""
    pool, waiting, reached = _by_name(offered), list(roots), set()
    while waiting:
        for name in needs_of(waiting.pop()).libraries:
            if not is_system(name) and (library := pool.pop(name, None)):
                reached.add(library)
                waiting.append(library)
    return reached


def gather_libraries(target: Target) -> set[Path]:
    """Drops the Qt libraries that nothing needs, and returns the files that it took from conda-forge."""
    qt_libraries = {*target.qt.glob("Qt6*.dll"), *target.qt.glob("lib/*.so*")}
    pyside = set(binaries(target.packages / "PySide6")) - qt_libraries
    for unused in qt_libraries - reached_from(pyside, qt_libraries):
        unused.unlink()
    everything = set(binaries(target.runtime))
    if target.is_windows:  # Windows looks beside python.exe, whoever asks
        offered = [*target.conda.glob("Library/bin/*.dll"), *target.conda.glob("*.dll")]
        destinations = {target.runtime: everything}
    else:  # Qt looks only beside itself
        offered = list(target.conda.glob("lib/*.so*"))
        destinations = {
            target.runtime / "lib": everything - set(binaries(target.packages)),
            target.qt / "lib": set(binaries(target.qt)),
        }
    taken = set()
    for folder, roots in destinations.items():
        for library in reached_from(roots, offered):
            shutil.copy(library, folder / library.name)
            taken.add(library.resolve())
    return taken


def check_libraries(target: Target) -> dict[str, str]:
    """Ends the build if a binary needs more than a target PC has. Returns the newest system versions needed."""
    bundled = _by_name(files := binaries(target.runtime))
    faults, newest = [], dict[str, tuple[int, ...]]()
    for binary in files:
        needs = needs_of(binary)
        lacking = [name for name in needs.libraries if name not in bundled and not _is_system(name)]
        for family, version in needs.versions:
            if family in _NEWEST_ALLOWED:
                newest[family] = max(version, newest.get(family, ()))
                if version > _NEWEST_ALLOWED[family]:
                    lacking.append(f"{family} {_dotted(version)}")
        if lacking:
            faults.append(f"{binary.relative_to(target.runtime)} needs {', '.join(lacking)}")
    if faults:
        sys.exit("\n".join(["A target PC may lack what these need:", *faults]))
    return {family: _dotted(version) for family, version in sorted(newest.items())}


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
