import pytest
from PySide6.QtWidgets import QMessageBox

from editor.ui.learning import feature as package
from tests.invented_court import invented_acts


@pytest.fixture
def learning(clerk):
    return package.install(clerk.window)


@pytest.fixture
def folder(tmp_path):
    """Of an invented court's acts."""
    (folder := tmp_path / "Акты суда").mkdir()
    for number, act in enumerate(invented_acts(10)):
        (folder / f"акт {number}.txt").write_text(act, encoding="cp1251")
    return folder


@pytest.fixture
def questions(monkeypatch):
    """Answers yes, and keeps what was asked."""
    asked = []
    yes = QMessageBox.StandardButton.Yes
    monkeypatch.setattr(QMessageBox, "question", lambda parent, title, text: asked.append(text) or yes)
    return asked
