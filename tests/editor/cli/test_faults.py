import pytest

from editor.document.formats import txt
from editor.home.faults import DEBUG_VARIABLE, log_path


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Of two acts, on one of which the reader has a bug."""

    def read(data, real=txt.read):
        assert b"Gureev" not in data, data
        return real(data)

    monkeypatch.delenv(DEBUG_VARIABLE)
    monkeypatch.setattr(txt, "read", read)
    for name in ("Gureev", "Lapteva"):
        (tmp_path / f"{name}.txt").write_text(f"Claim of {name}")
    return tmp_path


def test_an_unexpected_error_is_one_line_and_a_log_without_text(pisar, folder):
    status, output, errors = pisar("check", folder / "Gureev.txt")
    assert (status, output, errors.count("\n")) == (70, "", 1) and str(log_path()) in errors
    log = log_path().read_text("utf-8")
    assert "builtins.AssertionError" in log and "editor.cli.commands.check:" in log
    assert "Gureev" not in log + errors


def test_it_does_not_stop_the_rest_of_a_folder(pisar, folder):
    status, output, errors = pisar("archive", "add", folder)
    assert (status, output) == (0, "Добавлено: 1; уже были в архиве: 0; не прочитано: 1\n")
    assert "Gureev.txt: Внутренняя ошибка" in errors and "Gureev" not in log_path().read_text("utf-8")


def test_a_log_that_cannot_be_written_does_not_hide_the_error(pisar, folder):
    log_path().mkdir()
    assert pisar("check", folder / "Gureev.txt")[0] == 70


def test_a_long_log_is_begun_anew(pisar, folder):
    log_path().write_text("x" * 2**21)
    pisar("check", folder / "Gureev.txt")
    assert 0 < log_path().stat().st_size < 5000
