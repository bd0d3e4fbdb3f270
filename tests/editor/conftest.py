import lzma
import shutil
from pathlib import Path

import pytest


@pytest.fixture
def stored_home(home):
    """`home-1`, with its small model active."""
    shutil.copytree(Path(__file__).with_name("home-1"), home, dirs_exist_ok=True)
    packed = home / "paraphraser.safetensors.xz"
    packed.with_suffix("").write_bytes(lzma.decompress(packed.read_bytes()))
    packed.unlink()
    (home / "models" / "active").write_text("2027-01-02-2")
    return home
