"""Removes from a bundle what Pisar never opens."""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from installer import tools
from installer.libraries import binaries
from installer.target import Target

_STANDARD_LIBRARY = """
    config-* curses distutils ensurepip idlelib lib2to3 pydoc_data test tkinter turtle.py turtledemo venv
"""
# readline is also under the GPL.
_EXTENSIONS = "_ctypes_test* _curses* _test* _tkinter* _xx* readline* xxlimited* _crypt* nis.* _msi.* *.ico"
_PACKAGES = """
    bin .lock *.dist-info/direct_url.json *.dist-info/licenses *.dist-info/sboms
    **/*.a **/*.lib **/*.h **/*.hpp **/*.cuh **/*.pxd **/*.pyx **/*.pyi
    numpy/**/tests numpy/f2py numpy/distutils sympy/**/tests mpmath/tests onnx/backend onnx/reference
    onnxruntime/capi/libonnxruntime.so* onnxruntime/capi/onnxruntime.dll
    onnxruntime/datasets onnxruntime/quantization onnxruntime/tools onnxruntime/transformers
    torch/include torch/share torch/test torch/lib/*_test.so torch/lib/libaoti_custom_ops.so
    torch/lib/libbackend_with_compiler.so torch/testing/_internal/py312_intrinsics.py olefile/olefile2.py
    transformers/models/*/modular_*.py transformers/models/*/convert_*.py
    shiboken6/msvcp140*.dll shiboken6/vc*140*.dll shiboken6/concrt140.dll
"""
# For clusters on InfiniBand or MPI, whose libraries no PC has.
_CLUSTER_PLUGINS = """
    nvidia/*/lib/libcufile_rdma.so* nvidia/*/lib/nvshmem_transport_* nvidia/*/lib/nvshmem_bootstrap_mpi*
    nvidia/*/lib/nvshmem_bootstrap_pmi* nvidia/*/lib/nvshmem_bootstrap_shmem*
"""
_QT_PLUGINS = re.compile(
    r"(lib)?(q(xcb|windows|offscreen|gif|jpeg|svg|svgicon|tiff|webp)"
    r"|(compose|ibus)platforminputcontextplugin|cupsprintersupport)\.(so|dll)"
)
_QT_TRANSLATIONS = ("qtbase_ru.qm", "qtbase_en.qm")
# Symbol tables worth removing. What auditwheel has patched may not survive `strip`, and MKL must stay as it is.
_STRIPPED = "bin/python **/lib-dynload/*.so **/pydivsufsort/stringalg*.so"


def _remove(paths: Iterable[Path]) -> None:
    for path in list(paths):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _matching(folder: Path, patterns: str) -> list[Path]:
    return [path for pattern in patterns.split() for path in folder.glob(pattern)]


def _qt_modules_in_use(packages: Path) -> set[str]:
    sources = (path.read_text(encoding="utf-8") for path in (packages / "editor").rglob("*.py"))
    return {module for source in sources for module in re.findall(r"PySide6\.(Qt\w+)", source)}


def _trim_qt(target: Target) -> None:
    """Qt's own libraries are left for `libraries.py` to choose from."""
    pyside = target.packages / "PySide6"
    kept = {"Qt", "lib", "plugins", "translations", "support", *_qt_modules_in_use(target.packages)}
    _remove(
        path
        for path in {*pyside.iterdir(), *target.qt.iterdir()}
        if path.name.partition(".")[0] not in kept
        and not re.fullmatch(r".*\.py|(lib)?pyside6\.abi3.*|Qt6.*\.dll", path.name)
    )
    _remove(path for path in binaries(target.qt / "plugins") if not _QT_PLUGINS.fullmatch(path.name))
    _remove(folder for folder in (target.qt / "plugins").iterdir() if not any(folder.iterdir()))
    _remove(path for path in (target.qt / "translations").iterdir() if path.name not in _QT_TRANSLATIONS)


def trim(target: Target) -> None:
    _remove(_matching(target.standard_library, _STANDARD_LIBRARY))
    for folder in (target.standard_library / "lib-dynload", target.runtime / "DLLs"):
        _remove(_matching(folder, _EXTENSIONS))
    _remove(_matching(target.packages, _PACKAGES + _CLUSTER_PLUGINS))
    _remove(path for path in target.packages.glob("torch/bin/*") if path.name != "torch_shm_manager")
    # Other languages' patterns have licences of their own, and some are GPL.
    _remove(path for path in target.packages.glob("pyphen/dictionaries/*") if "_ru_" not in path.name)
    _trim_qt(target)
    if not target.is_windows:
        tools.run(tools.STRIP, "--strip-unneeded", *_matching(target.runtime, _STRIPPED))
