"""Each stored file is spoilt in turn, and the commands go on or say how to."""

import shutil
from random import Random

import pytest

from editor.document.formats import write_document
from editor.home.faults import log_path
from tests.editor.drafting.acts import document
from tests.spoiling import GROSS, SPOILERS, spoil

MODEL = "models/2027-01-02-2"
BEFORE = "Именем Российской Фед".encode()
COMMANDS = {
    "suggest": "suggest",
    "add": "archive add act.docx",
    "search": "archive search голубятня",
    "list": "archive list",
    "exclude": "archive exclude other.docx",
    "repair": "archive repair",
    "models": "models list",
    "export": "models export out.pisar-model",
    "evaluate": "evaluate --window 20 act.docx",
    "new": "new notice out.docx",
    "check": "check act.docx",
    "depersonalise": "depersonalise act.docx out.docx",
    "rephrase": "rephrase Иск удовлетворен.",
}
# For each file: the command that needs it, its exit status when the file is ruined, and a word of its message.
FILES = {
    "models/active": ("suggest", 0, "вместо неё работает начальная"),
    f"{MODEL}/config.json": ("suggest", 0, "config.json"),
    f"{MODEL}/tokenizer.json": ("add", 0, "tokenizer.json"),
    f"{MODEL}/model.safetensors": ("evaluate", 0, "model.safetensors"),
    f"{MODEL}/mixer.safetensors": ("export", 2, "mixer.safetensors"),
    f"{MODEL}/version.json": ("models", 0, "version.json"),
    f"{MODEL}/checksums.json": ("suggest", 0, ""),
    f"{MODEL}/tokenizer_config.json": ("suggest", 0, ""),
    "archive/acts.db": ("search", 2, "pisar archive repair"),
    "archive/exclusions.json": ("repair", 0, ""),
    "archive/index/*/manifest.json": ("suggest", 0, "строится заново"),
    "archive/index/*/*.segment": ("add", 0, "строится заново"),
    "cards.sqlite": ("check", 0, "Хранилище карточек"),
    "profile.json": ("new", 0, "восстановлен из запасной копии"),
    "legal/appeal_terms.toml": ("new", 2, "Исправьте файл или удалите"),
    "templates/notice.docx": ("new", 2, "notice.docx"),
    "shared-templates.txt": ("new", 0, ""),
    "paraphraser.safetensors": ("rephrase", 0, "модель из поставки"),
}


@pytest.fixture
def run(pisar, stored_home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_document(document(), tmp_path / "act.docx")
    write_document(document("Закрытое дело о каланче"), tmp_path / "other.docx")
    assert pisar("archive", "repair") == (0, "Архив цел.\n", "Осталось внести в указатель: 1\n")
    return lambda command: pisar(*COMMANDS[command].split(), stdin=BEFORE)


@pytest.mark.parametrize("name", FILES)
def test_a_ruined_file_is_named_with_the_way_on(run, home, name):
    command, expected, words = FILES[name]
    spoil(next(home.glob(name)), Random(name).choice(list(GROSS)), Random(0))
    status, output, errors = run(command)
    assert status == expected and words in errors, errors
    assert command != "suggest" or output.startswith("ерации")
    assert not log_path().exists()


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_no_command_fails_on_any_spoiling(run, home, tmp_path, name):
    sound = shutil.copytree(home, tmp_path / "sound")
    may_refuse = name.startswith(("legal", "templates", "archive/acts.db"))
    for number, kind in enumerate([*SPOILERS, *["bit", "value"] * 3]):
        for command in dict.fromkeys([FILES[name][0], *Random(number).sample(list(COMMANDS), 3)]):
            shutil.rmtree(home)
            shutil.copytree(sound, home)
            spoil(next(home.glob(name)), kind, Random(number))
            status, _, errors = run(command)
            assert status in (0, 1, *[2] * (may_refuse or command == "export")), (kind, command, errors)
            assert not log_path().exists(), (kind, command, errors)


def test_one_changed_weight_is_noticed_and_the_model_returns_with_its_file(run, home):
    weights = home / MODEL / "model.safetensors"
    sound = weights.read_bytes()
    weights.write_bytes(sound[:-1] + bytes([sound[-1] ^ 1]))
    assert "вместо неё работает начальная" in run("suggest")[2]
    weights.write_bytes(sound)
    assert "начальная" not in run("suggest")[2]


def test_a_pointer_to_a_deleted_model_is_mended_by_choosing_one(run, pisar, home):
    shutil.rmtree(home / MODEL)
    assert "нет такой папки" in run("suggest")[2]
    assert pisar("models", "use", "starter")[0] == 0
    assert run("suggest")[2] == ""


def test_a_ruined_archive_is_repaired_and_kept_aside(run, home):
    assert run("add")[0] == run("exclude")[0] == 0
    ruin = spoil(home / "archive" / "acts.db", "noise", Random(0))
    status, output, _ = run("repair")
    assert status == 0 and "актов в нём: 2" in output
    assert [path.read_bytes() for path in (home / "archive").glob("acts.db.damaged-*")] == [ruin]
    assert "Голубятня на крыше" in run("search")[1]
    assert "закрытые" in run("exclude")[1]
    assert "уже были в архиве: 1" in run("add")[1] and "act.docx" in run("list")[1]


def test_damage_that_one_command_met_is_told_to_the_next_until_a_repair(run, home):
    file = home / "archive" / "acts.db"
    file.write_bytes(file.read_bytes().replace("каланчу и".encode(), "каланчу а".encode()))
    assert run("search")[0] == 2
    assert "pisar archive repair" in run("suggest")[2]
    run("repair")
    assert "pisar:" not in run("suggest")[2] and "каланчу и водокачку" in run("search")[1]


def test_a_damaged_unfinished_training_starts_anew(pisar, stored_home):
    (stored_home / "training" / "acts.json").write_bytes(bytes(100))
    status, _, errors = pisar("train", "--minutes", 5, "--epochs", 3)
    assert status == 2 and "Слишком мало текста" in errors  # it went back to the archive, which has one act
    assert not log_path().exists()
