import pytest

from editor.ui.learning import feature as package
from editor.ui.settings import feature as settings
from tests.invented_court import invented_acts


@pytest.fixture
def learning(clerk):
    settings.install(clerk.window)
    return package.install(clerk.window)


@pytest.fixture
def folder(tmp_path):
    """Of an invented court's acts."""
    (folder := tmp_path / "Акты суда").mkdir()
    for number, act in enumerate(invented_acts(10)):
        (folder / f"акт {number}.txt").write_text(act, encoding="cp1251")
    return folder
