import os
from pathlib import Path

import pytest

from ml.refusal.alerts import hearing_alerts

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("PISAR_DEBUG", "1")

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


@pytest.fixture
def alerts():
    """The text of each alert raised during the test."""
    heard = []
    with hearing_alerts(lambda refusal: heard.append(str(refusal))):
        yield heard
