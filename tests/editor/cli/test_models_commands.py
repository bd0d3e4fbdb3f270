import json
import shutil
import zipfile

import pytest

from ml.models.folder import STARTER
from ml.training.court.versions import Versions, note_acts_seen

# As format 1 wrote it.
ABOUT = {
    "order": {"minutes": 5, "base": "starter"},
    "acts": 20,
    "figures": {name: {"saved": 0.8, "precision": 0.7} for name in ("alone", "archive", "trained")},
    "history": [{"step": 0, "scores": {"loss": 2.0, "prob1": 0.5, "prob2": 0.3, "rank": 6}}],
}


@pytest.fixture
def version(home):
    note_acts_seen(folder := shutil.copytree(STARTER, home / "new"), {"digest"})
    return Versions(home).add(folder, ABOUT)


def test_a_model_goes_to_another_computer_without_the_archive(pisar, version, tmp_path, monkeypatch):
    (tmp_path / "акт.txt").write_text("Голубятня заслоняет каланчу", encoding="utf-8")
    pisar("archive", "add", tmp_path)
    pisar("models", "use", version)
    file = tmp_path / "суд.pisar-model"
    assert "формулировки" in pisar("models", "export", file)[2]
    assert all(name.endswith((".json", ".safetensors")) for name in zipfile.ZipFile(file).namelist())
    assert b"digest" not in file.read_bytes() and "Голубятня".encode() not in file.read_bytes()

    monkeypatch.setenv("PISAR_HOME", str(tmp_path / "другой"))
    name = pisar("models", "import", file)[1].strip()
    assert (
        pisar("models", "list")[1]
        == f"starter\t*\n{name}\t\tактов: 20; сэкономлено 80.0% при точности 70.0%\n"
    )
    pisar("models", "use", name)
    assert pisar("suggest", stdin="Именем Российской Фед".encode())[1].startswith("ерации")
    pisar("models", "delete", name)
    assert pisar("models", "list")[1] == "starter\t*\n"


def packed(path, **changes):
    files = {file.name: file.read_bytes() for file in STARTER.iterdir()} | changes
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            if data is not None:
                archive.writestr(name, data)
    return path


def test_an_import_takes_data_files_only_and_runs_no_code(pisar, home, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    config = json.loads((STARTER / "config.json").read_bytes())
    config |= {"model_type": "own", "auto_map": {"AutoConfig": "own.C", "AutoModelForCausalLM": "own.M"}}
    extras = {"own.py": code, "../outside.txt": "x", "pytorch_model.bin": "x"}
    assert (
        pisar("models", "import", packed(tmp_path / "a", **extras, **{"config.json": json.dumps(config)}))[0]
        == 2
    )
    assert pisar("models", "import", packed(tmp_path / "b", **extras))[0] == 0
    assert {path.suffix for path in home.rglob("*") if path.is_file()} == {".json", ".safetensors"}
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "changes", [{"model.safetensors": b"12345678"}, {"tokenizer.json": None}, {"config.json": "[]"}]
)
def test_a_damaged_file_is_refused_and_adds_nothing(pisar, home, tmp_path, changes):
    code, _, errors = pisar("models", "import", "--use", packed(tmp_path / "модель", **changes))
    assert code == 2 and "«модель»" in errors
    assert list(home.iterdir()) == []


def test_only_a_working_version_can_be_used_and_the_starter_stays(pisar, home, version):
    (home / "models" / version / "model.safetensors").write_bytes(b"broken")
    for words in (["use", version], ["use", "../archive"], ["delete", ".."], ["delete", "starter"]):
        assert pisar("models", *words)[0] == 2
    assert Versions(home).active == "starter"
