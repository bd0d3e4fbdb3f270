import json
import lzma
from random import Random

import pytest

from ml.evaluation.bleu import self_bleu
from ml.generators.seq2seq import Seq2Seq
from ml.generators.wording import Wording
from tests.invented_court import STOCK, invented_acts


@pytest.fixture
def lines(tmp_path):
    """Lines whose grammar is simple enough to learn in a moment."""
    choose = Random(0).choices
    slots = [
        "суд истец банк",
        "просит требует велит",
        "вернуть взыскать передать",
        "долг штраф товар",
        "ныне",
    ]
    made = [
        " ".join(choose(slot.split(), [6, 3, 1][: len(slot.split())])[0] for slot in slots)
        for _ in range(700)
    ]
    (path := tmp_path / "lines.txt").write_text("\r\n".join(made), encoding="utf-8-sig")
    return path


@pytest.fixture
def acts(tmp_path):
    (path := tmp_path / "acts.jsonl").write_text(
        "\n".join(json.dumps({"text": act}) for act in invented_acts(12))
    )
    return path


def test_bleu_of_the_papers_first_row(pisar, shared, tmp_path):
    first = lzma.decompress((shared / "stihi" / "train.txt.xz").read_bytes()).splitlines()[:500]
    (samples := tmp_path / "first.txt").write_bytes(b"\n".join(first))
    for options, wanted in (
        ([], [0.699, 0.359, 0.184, 0.118]),
        (["--pad", 10], [0.738, 0.425, 0.224, 0.136]),
    ):
        out = pisar("lab", "bleu", samples, shared / "stihi" / "test.txt.xz", "--json", *options)[1]
        assert json.loads(out) == pytest.approx(wanted, abs=0.0005)


def test_an_empty_file_or_a_wrong_model_is_refused_by_name(pisar, tmp_path, lines):
    (tmp_path / "пусто.txt").write_text("\n")
    assert "пусто.txt: нет текста" in pisar("lab", "bleu", tmp_path / "пусто.txt", lines)[2]
    assert "lines.txt: файл повреждён" in pisar("lab", "sample", lines)[2]


@pytest.mark.parametrize("network", ["lstm", "transformer"])
def test_a_generator_learns_its_lines_and_a_power_trades_variety_away(pisar, lines, tmp_path, network):
    pisar("lab", "mle", lines, model := tmp_path / "model", "--network", network, "--epochs", 12)
    plain, sharp = (pisar("lab", "sample", model, "--count", 40, "--power", power)[1] for power in (1, 3))
    assert (
        self_bleu(list(map(str.split, sharp.splitlines())))[3]
        > self_bleu(list(map(str.split, plain.splitlines())))[3]
    )
    (tmp_path / "samples.txt").write_text(plain, encoding="utf-8")
    scores = json.loads(pisar("lab", "score", tmp_path / "samples.txt", lines, lines)[1])
    assert scores["bleu"][3] > 0.8 and scores["copied"] > 0.8


def test_seqgan_improves_a_half_trained_generator(pisar, lines, tmp_path):
    def bleu(model):
        (tmp_path / "samples.txt").write_text(pisar("lab", "sample", model)[1], encoding="utf-8")
        return json.loads(pisar("lab", "bleu", tmp_path / "samples.txt", lines, "--json")[1])[0]

    pisar("lab", "mle", lines, tmp_path / "mle", "--epochs", 2)
    pisar("lab", "seqgan", lines, tmp_path / "mle", tmp_path / "gan", "--epochs", 4)
    assert bleu(tmp_path / "gan") > bleu(tmp_path / "mle") + 0.02


def test_the_reproduction_gives_a_table_and_a_plot(pisar, lines, tmp_path, qapp):
    out = pisar("lab", "reproduce", lines, lines, tmp_path / "out", "--seeds", 2, "--models", "mle")[1]
    assert [row.split("\t")[:2] for row in out.splitlines()[1:3]] == [["training", "1.0"], ["mle", "1.0"]]
    assert len(json.loads((tmp_path / "out" / "results.json").read_bytes())) == 11
    assert (tmp_path / "out" / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_the_archives_sentences_are_lines_without_its_facts(pisar, acts):
    pisar("archive", "add", acts)
    out = pisar("lab", "sentences")[1]
    assert STOCK.lower()[:-1] in out.splitlines() and "закорючкин" not in out and "902736" not in out


def test_two_translations_are_aligned_across_a_split_and_an_omission(pisar, tmp_path):
    pairs = [
        ("Старик ловил рыбу один на своей лодке.", "Старик рыбачил в лодке совсем один."),
        (
            "Мальчику было грустно, и он носил на берег снасти и парус.",
            "Мальчик грустил. Он относил парус и снасти на берег.",
        ),
        ("Шею старика изрезали глубокие морщины.", "На шее у него лежали глубокие морщины."),
    ]
    first, second = ([pair[side] for pair in pairs] for side in (0, 1))
    first.insert(1, "Так прошло восемьдесят четыре дня.")
    for name, sentences in (("a.txt", first), ("b.txt", second)):
        (tmp_path / name).write_text(" ".join(sentences), encoding="utf-8")
    assert pisar("lab", "align", tmp_path / "a.txt", tmp_path / "b.txt")[1].splitlines() == list(
        map("\t".join, pairs)
    )


def test_mining_pairs_two_judges_wordings_and_not_their_opposites(pisar, tmp_path):
    sentences = [
        "Ответчик Заяц А.А. извещен о заседании надлежащим образом.",
        "Ответчик Волков Б.Б. уведомлен о заседании надлежаще.",
        "Ответчик Лисин В.В. не извещен о заседании надлежащим образом.",
    ]
    (tmp_path / "акт.txt").write_text("\n".join(sentences), encoding="utf-8")
    assert pisar("lab", "mine", tmp_path)[1] == (
        "Ответчик ‹Имя1› извещен о заседании надлежащим образом.\tОтветчик ‹Имя1› уведомлен о заседании надлежаще.\n"
    )


@pytest.mark.parametrize("options", [[], ["--plain"]])
def test_a_paraphraser_learns_its_pairs_and_only_ours_copies_a_name(pisar, tmp_path, options):
    words = "долг штраф товар залог аванс иск счет груз".split()  # noqa: SIM905
    pairs = [
        f"Иванов вернул {a} и {b} {c}.\tИванов отдал {a} и {b} {c}."
        for a in words
        for b in words
        for c in words[:4]
    ]
    (tmp_path / "pairs.tsv").write_text("\n".join(pairs), encoding="utf-8")
    pisar("lab", "paraphraser", "--pairs", tmp_path / "pairs.tsv", "--out", tmp_path / "model", *options)
    best = Seq2Seq.load(tmp_path / "model").search(Wording("Петров вернул долг и штраф товар.").pieces, 3)[0][
        1
    ]
    assert [piece.text for piece in best[:2]] == ["\ufffd" if options else "Петров", "отдал"]


def test_rephrase_prints_wordings_or_nothing(pisar):
    assert (
        "Заслушав"
        in pisar("rephrase", "Выслушав стороны, исследовав материалы дела, суд приходит к следующему.")[1]
    )
    assert pisar("rephrase", "Мама мыла раму.") == (0, "", "")


def test_both_architectures_train_and_are_scored(pisar, acts):
    rows = [row.split("\t") for row in pisar("lab", "rouge", acts, acts, "--minutes", 0.04)[1].splitlines()]
    assert [row[0] for row in rows] == ["model", "gpt", "t5"]
    assert all(0 <= float(row[4]) <= float(row[5]) <= float(row[3]) <= 1 and int(row[2]) for row in rows[1:])


@pytest.mark.slow
def test_a_downloaded_t5_trains_and_is_scored(pisar, acts):
    out = pisar("lab", "rouge", acts, acts, "--minutes", 0.02, "--t5", "google-t5/t5-small")[1]
    assert out.splitlines()[2].startswith("t5\t60506624\t")
