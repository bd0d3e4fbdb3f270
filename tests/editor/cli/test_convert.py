import subprocess
import sys

import pytest

from editor.cli.main import main
from editor.document.formats import read_document, write_document
from tests.editor.document.samples import invented_act, reviewed_docx


@pytest.fixture
def act(tmp_path):
    write_document(invented_act(), tmp_path / "решение суда.docx")
    return tmp_path / "решение суда.docx"


@pytest.mark.parametrize("name", ["out.docx", "out.ODT", "out.txt", "out.pdf"])
def test_the_extension_chooses_the_format(act, name):
    result = subprocess.run(
        [sys.executable, "-m", "editor", "convert", act, act.with_name(name)], capture_output=True
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert "В остальной части отказать." in read_document(act.with_name(name)).text()


def test_what_was_left_out_is_named(act, capsys):
    act.write_bytes(reviewed_docx())
    assert main(["convert", str(act), str(act.with_name("out.txt"))]) == 0
    assert "примечания, исправления рецензентов" in capsys.readouterr().err
    assert act.with_name("out.txt").read_text("utf-8") == "Иск удовлетворить частично.\nСудья Орлова\n"


@pytest.mark.parametrize(
    ("source", "target", "cause"),
    [
        ("absent.docx", "out.docx", "не найден"),
        (".", "out.docx", "не файл"),
        ("решение суда.docx", "out.xls", "выберите DOCX"),
        ("решение суда.docx", "absent/out.docx", "нет папки"),
        ("решение суда.docx", "./решение суда.docx", "исходный файл"),
    ],
)
def test_refusals_name_the_cause_and_write_nothing(act, capsys, monkeypatch, source, target, cause):
    monkeypatch.chdir(act.parent)
    assert main(["convert", source, target]) == 2
    assert cause in capsys.readouterr().err
    assert list(act.parent.iterdir()) == [act]


def test_neither_torch_nor_qt_is_imported(act):
    script = "import sys; from editor.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "convert", act, act.with_name("out.docx")]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "lxml" in modules
    assert {"torch", "numpy", "PySide6"}.isdisjoint(modules)
