"""Seeded nonsense in what the commands read: a result or a refusal, and never an internal error."""

import json
import lzma
from random import Random
from unicodedata import normalize

import pytest

from editor.document.formats import read_document, write_document
from editor.home.faults import log_path
from ml.training.court.versions import Versions
from tests.editor.document.samples import parts_of, zipped
from tests.editor.drafting.acts import DECISION, document
from tests.spoiling import SPOILERS, rounds, scribble, wrong_value

CARD = {
    "court": "Заволжский районный суд г. Твери",
    "judge": {"name": "Орлова Нина Павловна", "gender": "ж", "forms": {"gent": "Орловой Нины Павловны"}},
    "number": "2-15/2027",
    "date": "15.03.2027",
    "sums": {"Долг": 4500.5, "Госпошлина": "4 000"},
    "dates": {"Дата договора": "1 мая 2026 года"},
    "parties": [
        {"role": "истец", "name": "Ёлкина Анна Сергеевна", "birth_date": "14.03.1986", "inn": 695012345651},
        {"role": "ответчик", "name": "ООО «Луч»", "details": {"адрес": "г. Тверь"}},
    ],
}
ODD = [
    *"[]{}/:,.-–«»\"'()№%\\*?+|^$ \t\n\xa0\u0301²½٣İßǅ😀0",
    "00",
    "9" * 25,
    "31.02.0000",
    "0 руб.",
    "ООО",
    "И.",
    "-оглы",
]
FIELD_WORDS = (
    "Истец|Ответчик 2|Ответчик 0|Судья|Суд|Долг|Дата|Дата договора|Номер дела|род.|твор.|кратко|подпись|имя|"
    "прописью|руб.|адрес|обратился|уроженца/уроженки|Срок обжалования решения"
)


def garbled(text, rng, slips):
    words = text.split(" ")
    for _ in range(slips):
        at, other = rng.randrange(len(words)), rng.choice(words)
        cut = rng.randint(0, len(words[at]))
        words[at] = rng.choice(
            [
                "",
                other,
                words[at].upper(),
                rng.choice(ODD),
                words[at][:cut] + rng.choice(ODD) + words[at][cut:],
            ]
        )
    return " ".join(words)


def card(rng, folder):
    def garble(value):
        if isinstance(value, dict):
            return {garbled(key, rng, rng.random() < 0.03): garble(each) for key, each in value.items()}
        if isinstance(value, list):
            return [garble(each) for each in rng.choices(value, k=rng.randint(0, 3))]
        return garbled(value, rng, rng.choice([0, 0, 0, 1, 3])) if isinstance(value, str) else value

    data = json.dumps(garble(CARD), ensure_ascii=False).encode()
    (folder / "card.json").write_bytes(rng.choice([wrong_value, scribble, lambda data, _: data])(data, rng))
    return (
        "new",
        rng.choice(["civil-decision", "court-order", "verdict"]),
        folder / "out.txt",
        "--card",
        folder / "card.json",
    )


def template(rng, folder):
    def field():
        first, *rest = rng.choices(FIELD_WORDS.split("|"), k=rng.randint(1, 3))
        inside = first + rng.choice([", ", ", ", ": ", "/"]) * bool(rest) + ", ".join(rest)
        return f"[{garbled(inside, rng, rng.random() < 0.3)}]"

    text = " ".join(rng.choice(["", "с ", "в пользу ", "\n"]) + field() for _ in range(20))
    write_document(document(text), folder / "template.docx")
    (folder / "card.json").write_text(json.dumps(CARD))
    return "new", folder / "template.docx", folder / "out.docx", "--card", folder / "card.json"


def act(rng, folder):
    (folder / "act.txt").write_text(garbled(DECISION, rng, rng.randint(1, 80)), "utf-8")
    return rng.choice(
        [("check", folder / "act.txt"), ("depersonalise", folder / "act.txt", folder / "out.txt")]
    )


def corpus(rng, folder):
    lines = "\n".join(
        json.dumps({"text": garbled(DECISION[:200], rng, 3), "genre": "civil"}) for _ in range(3)
    )
    data, name = lines.encode(rng.choice(["utf-8", "utf-16"])), rng.choice(["acts.jsonl", "acts.jsonl.xz"])
    (folder / name).write_bytes(
        rng.choice(list(SPOILERS.values()))(lzma.compress(data) if "xz" in name else data, rng)
    )
    return "archive", "add", folder / name


def query(rng, folder):
    return "archive", "search", "--", garbled('иск AND "2-88/2026" NEAR(долг Лаптева) text:суд*', rng, 4)


@pytest.mark.parametrize("make", [card, template, act, corpus, query])
@rounds(12, 600)
def test_files(pisar, tmp_path, make, count):
    outcomes = [pisar(*make(Random(seed), tmp_path)) for seed in range(count)]
    assert not log_path().exists(), log_path().read_text("utf-8")
    assert all(status < 2 or errors.startswith("pisar: ") for status, _, errors in outcomes)
    assert any(status < 2 for status, _, _ in outcomes)


@rounds(4, 200)
def test_the_text_before_the_caret(pisar, count):
    for rng in map(Random, range(count)):
        text = garbled(DECISION, rng, 60)
        before = scribble(text[: rng.randrange(len(text))].encode(rng.choice(["utf-8", "utf-16"])), rng)
        status, output, errors = pisar("suggest", f"--fact={garbled('Лаптева Вера', rng, 1)}", stdin=before)
        assert status in (0, 2) and output.count("\n") <= 1, errors


@rounds(6, 300)
def test_an_imported_model_works_or_adds_nothing(pisar, stored_home, tmp_path, count):
    pisar("models", "export", file := tmp_path / "model.pisar-model")
    sound, names = file.read_bytes(), Versions(stored_home).names()
    for rng in map(Random, range(count)):
        parts, spoil = parts_of(sound), rng.choice([*SPOILERS.values(), *[wrong_value] * 5])
        name = rng.choice([*parts, "config.json", "config.json", None])
        file.write_bytes(zipped(parts | {name: spoil(parts[name], rng)}) if name else spoil(sound, rng))
        status, output, errors = pisar("models", "import", file)
        assert status in (0, 2), errors
        if status == 0:
            assert pisar("models", "use", output.strip())[0] == pisar("models", "list")[0] == 0
            assert pisar("suggest", stdin=DECISION.encode())[0] == 0
            pisar("models", "delete", output.strip())
        assert Versions(stored_home).names() == names
    assert not log_path().exists(), log_path().read_text("utf-8")


def test_decomposed_letters_give_the_same_results(pisar, tmp_path):
    def results(form):
        (tmp_path / "act.txt").write_text(normalize(form, DECISION), "utf-8")
        (tmp_path / "card.json").write_text(
            json.dumps(json.loads(normalize(form, json.dumps(CARD, ensure_ascii=False))))
        )
        pisar("depersonalise", tmp_path / "act.txt", tmp_path / "copy.txt")
        pisar("new", "civil-decision", tmp_path / "new.txt", "--card", tmp_path / "card.json")
        return [read_document(tmp_path / name).text() for name in ("copy.txt", "new.txt")]

    assert results("NFD") == results("NFC")
    assert "Ёлкиной Анны Сергеевны" in results("NFD")[1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_corpus_as_windows_writes_it(pisar, tmp_path, encoding, end):
    lines = (json.dumps({"text": text}, ensure_ascii=False) for text in ("Њ первый\u2028акт", "второй акт"))
    (tmp_path / "acts.jsonl").write_bytes((end.join(lines) + end).encode(encoding))
    assert pisar("archive", "add", tmp_path)[1] == "Добавлено: 2; уже были в архиве: 0; не прочитано: 0\n"
    assert "Њ первый акт" in pisar("archive", "search", "первый")[1]


def test_an_endless_line_is_refused(pisar, tmp_path):
    (tmp_path / "acts.jsonl.xz").write_bytes(lzma.compress(b"0" * 2**20, preset=0) * 4000)
    status, _, errors = pisar("archive", "add", tmp_path)
    assert status == 2 and "строка 1: она длиннее" in errors
