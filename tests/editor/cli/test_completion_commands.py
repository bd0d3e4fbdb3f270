import io
import json
import lzma

import pytest

from editor.cli.main import COMMANDS, main
from resources import ROOT

ACT = "Дело № 2-123/2021\nСуд отмечает, что голубятня на крыше заслоняет вид на каланчу и водокачку."


@pytest.fixture
def pisar(capsys, monkeypatch):
    def run(*words, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return main([str(word) for word in words]), *capsys.readouterr()

    return run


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
