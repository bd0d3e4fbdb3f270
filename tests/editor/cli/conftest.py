import io

import pytest

from editor.cli.main import main


@pytest.fixture
def pisar(capsys, monkeypatch):
    def run(*words, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return main([str(word) for word in words]), *capsys.readouterr()

    return run
