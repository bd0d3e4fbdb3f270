import os
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of real acts beside the checkout. Tests that need it skip without it."""
    if not (SHARED / "corpus").is_dir():
        pytest.skip("../shared is absent")
    return SHARED


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty user data folder, so that no test touches the real one."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PISAR_HOME", str(folder))
    return folder
