import json
import subprocess
import sys
from random import Random

import numpy as np
import pytest

from ml.archive.index import ArchiveIndex, refresh_index
from ml.archive.occurrences import WINDOW
from ml.archive.store import Archive
from ml.refusal import Refusal

ACTS = [
    "Дело № 2-123/2021\nСуд взыскал неустойку с Семёнова за счёт залога.",
    "Дело № 2-124/2021\nИстец требует возмещения убытков по делу А40-76963/21-85-522.",
]


def found(home, query):
    with Archive(home) as archive:
        return [hit.id for hit in archive.search(query)]


def continuation(home, vocabulary, before):
    """What followed the longest match, and its length in tokens."""
    context = np.array(([vocabulary.padding] * WINDOW + vocabulary.encode(before))[: -WINDOW - 1 : -1])
    places = ArchiveIndex(home, vocabulary).find(context)
    if places is None or not len(places.contexts):
        return "", 0
    lengths = (places.contexts == context).cumprod(1).sum(1)
    return vocabulary.spell(places.following[lengths.argmax()]).decode(errors="ignore"), lengths.max()


def segments(home):
    return set((home / "archive").rglob("*.segment"))


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("НЕУСТОЙКА", [1]), ("счет", [1]), ("Семеновым", [1]), ("взыскать неустойки", [1]), ("убыток", [2]),
        ("2-123/2021", [1]), ("№2-124/2021", [2]), ("а40-76963/21", [2]), ("2-12/2021", []), ("залог убытки", []),
        ('"залог* (', [1]), ("залог OR убытки", []), ("'; drop table acts; --", []),
    ],
)  # fmt: skip
def test_search(home, fill_archive, query, ids):
    fill_archive(home, ACTS)
    assert found(home, query) == ids


def test_a_hit_shows_the_passage_as_written(home, fill_archive):
    fill_archive(home, ["Вводная часть. " * 100 + ACTS[0]])
    with Archive(home) as archive:
        assert "неустойку с Семёнова" in archive.search("семенов неустойка")[0].snippet


def test_a_duplicate_is_skipped_whatever_its_layout(home, fill_archive):
    assert fill_archive(home, [ACTS[0], "  " + ACTS[0].replace("\n", "\r\n\r\n").replace("№ ", "№\xa0")]) == [
        1,
        None,
    ]


def test_a_removed_act_is_gone_from_search_index_and_disk(home, fill_archive, vocabulary):
    fill_archive(home, ACTS)
    assert continuation(home, vocabulary, "Суд взыскал неустойку")[0].startswith(" с Сем")
    with Archive(home) as archive:
        archive.remove([1])
    refresh_index(home, vocabulary)
    assert found(home, "неустойка") == [] and found(home, "убытки") == [2]
    assert continuation(home, vocabulary, "Суд взыскал неустойку") == ("", 0)
    assert continuation(home, vocabulary, "Истец требует")[0].startswith(" возмещения убытков")
    assert not any("залога".encode() in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_removing_an_unknown_act_removes_nothing(home, fill_archive):
    fill_archive(home, ACTS)
    with pytest.raises(Refusal, match="7"), Archive(home) as archive:
        archive.remove([1, 7])
    assert found(home, "неустойка") == [1]


def test_adding_one_act_leaves_the_large_segment_alone(home, fill_archive, old_case):
    fill_archive(home, [f"{old_case} {number}" for number in range(100)])
    large = segments(home)
    for number in range(20):
        fill_archive(home, [f"{ACTS[0]} {number}"])
    assert large < segments(home) and len(segments(home)) <= 4


def test_the_index_finds_the_longest_match_that_a_scan_finds(home, fill_archive, vocabulary):
    random = Random(0)
    words = [" суд", " иск", " дело", " срок"]
    acts = ["и" + "".join(random.choices(words, k=random.randrange(5, 900))) for _ in range(24)]
    for batch in (acts[:20], acts[20:23], acts[23:]):
        fill_archive(home, batch)
    for _ in range(40):
        context = random.choices(words, k=12)
        longest = max(n for n in range(13) if any("".join(context[12 - n :]) in act for act in acts))
        assert continuation(home, vocabulary, "".join(context))[1] == longest


@pytest.mark.parametrize("pattern", ["*.segment", "manifest.json"])
def test_a_damaged_index_is_rebuilt_from_the_database(home, fill_archive, vocabulary, pattern):
    fill_archive(home, ACTS)
    next(home.rglob(pattern)).write_bytes(b"\0" * 10)
    refresh_index(home, vocabulary)
    assert continuation(home, vocabulary, "Истец требует")[0].startswith(" возмещения")


@pytest.mark.parametrize("kills", [3, pytest.param(25, marks=pytest.mark.slow)])
def test_adding_survives_being_killed(home, tmp_path, vocabulary, old_case, kills):
    corpus, random, total = tmp_path / "acts.jsonl", Random(0), 0
    command = [sys.executable, "-m", "editor", "archive", "add", corpus]
    for _ in range(kills):
        total += 150
        corpus.write_text("\n".join(json.dumps({"text": f"{old_case} {n}"}) for n in range(total)))
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            try:
                process.wait(random.uniform(0.25, 1.0))
            except subprocess.TimeoutExpired:
                process.kill()
    subprocess.run(command, check=True, capture_output=True)
    with Archive(home) as archive:
        assert len(archive.entries()) == len(archive.search("холодильник", total + 1)) == total
    assert ArchiveIndex(home, vocabulary).counts[vocabulary.encode("Дело")[0]] == total
