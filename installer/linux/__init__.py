"""The Linux bundle: an archive that runs where it is unpacked, or installs itself for one user."""

import shlex
import shutil
from pathlib import Path

from installer import tools
from installer.target import OLDEST_GLIBC, Target
from resources import ROOT

_FOLDER = Path(__file__).parent


def add_scripts(bundle: Path) -> None:
    shutil.copy(ROOT / "icons" / "pisar.svg", bundle)
    for name in ("pisar", "install.sh", "uninstall.sh", "places.sh"):
        script = (_FOLDER / name).read_text(encoding="utf-8")
        (bundle / name).write_text(script.replace("@GLIBC@", "{}.{}".format(*OLDEST_GLIBC)), encoding="utf-8")
        (bundle / name).chmod(0o755 if script.startswith("#!") else 0o644)


def pack(target: Target, quick: bool) -> None:
    add_scripts(target.bundle)
    compressor = shlex.join(
        [str(tools.XZ), "--threads=0", *(["-0"] if quick else ["--x86", "--lzma2=preset=6"])]
    )
    tools.run(
        *("tar", "--create", "--file", target.product, "--use-compress-program", compressor, "--sort=name"),
        *("--owner=0", "--group=0", "--mode=go=u-w", "--directory", target.work, target.name),
    )
