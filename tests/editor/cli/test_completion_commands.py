import json
import lzma

import pytest

from editor.cli.main import COMMANDS
from resources import ROOT

ACT = "Дело № 2-123/2021\nСуд отмечает, что голубятня на крыше заслоняет вид на каланчу и водокачку."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_suggest_prints_the_suggestion(pisar, encoding):
    code, out, _ = pisar("suggest", stdin="Решение\r\nИменем Российской Фед".encode(encoding))
    assert code == 0 and out.startswith("ерации")


def test_suggest_prints_nothing_when_unsure(pisar):
    assert pisar("suggest", stdin="Истец Зако".encode()) == (0, "", "")


def test_the_archive_from_add_to_remove(pisar, tmp_path):
    (tmp_path / "акт.txt").write_text(ACT, encoding="cp1251")
    (tmp_path / "broken.docx").write_bytes(b"PK\3\4 broken")
    lines = [
        json.dumps({"text": ACT}),
        "{oops",
        json.dumps({"text": "Другой акт"}),
        json.dumps({"body": "x"}),
    ]
    (tmp_path / "more.jsonl.xz").write_bytes(lzma.compress("\r\n".join(lines).encode("utf-8-sig")))
    typed = ACT[: ACT.index("ланчу")].encode()

    code, out, errors = pisar("archive", "add", tmp_path)
    assert (code, out) == (0, "Добавлено: 2; уже были в архиве: 1; не прочитано: 3\n")
    assert all(cause in errors for cause in ("broken.docx", "строка 2", "строка 4"))
    assert len(pisar("archive", "list")[1].splitlines()) == 2
    assert pisar("archive", "search", "голубятни", "2-123/2021")[1].startswith("1\t")
    assert pisar("suggest", stdin=typed)[1].startswith("ланчу")

    assert pisar("archive", "remove", 1)[0] == 0
    assert pisar("archive", "search", "голубятни")[1] == ""
    assert "ланчу" not in pisar("suggest", stdin=typed)[1]


def test_evaluate_gives_every_measure(pisar, tmp_path):
    (tmp_path / "акт.txt").write_text(f"{ACT}\n{ACT}", encoding="utf-8")
    scores = json.loads(pisar("evaluate", tmp_path, "--json")[1])
    assert scores["characters"] == 2 * len(ACT) + 1
    assert (
        scores["saved"] == pytest.approx(1 - scores["keys"] / scores["characters"]) and scores["saved"] > 0.2
    )
    assert 0 < scores["prob2"] < scores["prob1"] < 1 and 0 < scores["precision"] <= 1
    assert scores["rank"] >= 1 and scores["bits_per_character"] > 0
    assert 0 < scores["latency_p50_ms"] < scores["latency_p95_ms"]


@pytest.mark.parametrize("command", [["evaluate"], ["archive", "add"]])
def test_a_missing_file_is_refused_by_name(pisar, tmp_path, command):
    code, _, errors = pisar(*command, tmp_path / "нет.jsonl")
    assert code == 2 and "нет.jsonl" in errors


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_documented(command):
    assert f"`pisar {command}" in (ROOT.parent / "docs" / "commands.md").read_text(encoding="utf-8")


def test_an_excluded_folder_stays_out_and_so_do_its_copies(pisar, tmp_path):
    for folder in ("закрытые", "закрытые 2"):
        (tmp_path / folder).mkdir()
    (tmp_path / "закрытые" / "акт.txt").write_text(ACT, encoding="utf-8")
    (tmp_path / "закрытые 2" / "копия.txt").write_text(ACT, encoding="cp1251")
    (tmp_path / "закрытые 2" / "другой.txt").write_text("Другой акт", encoding="utf-8")
    pisar("archive", "add", tmp_path / "закрытые 2")
    assert pisar("archive", "exclude", tmp_path / "закрытые")[1] == f"{tmp_path / 'закрытые'}\n"
    assert "ланчу" not in pisar("suggest", stdin=ACT[: ACT.index("ланчу")].encode())[1]

    _, out, errors = pisar("archive", "add", tmp_path)
    assert out.startswith("Добавлено: 0") and "копия.txt: исключён" in errors
    assert [line[-10:] for line in pisar("archive", "list")[1].splitlines()] == ["другой.txt"]
    pisar("archive", "allow", tmp_path / "закрытые")
    assert pisar("archive", "add", tmp_path)[1].startswith("Добавлено: 1")


def test_a_watched_folder_gives_each_act_once_in_its_last_version(pisar, tmp_path):
    (act := tmp_path / "акт.txt").write_text("Черновик акта", encoding="utf-8")
    pisar("archive", "add", "--changed", tmp_path)
    act.write_text(ACT, encoding="utf-8")
    pisar("archive", "add", "--changed", tmp_path)
    assert pisar("archive", "search", "черновик")[1] == ""
    assert "формулировки" in pisar("archive", "remove", pisar("archive", "list")[1].split()[0])[2]
    assert pisar("archive", "add", "--changed", tmp_path)[1].startswith("Добавлено: 0; уже были в архиве: 0")
