"""A damaged database or index never gives a wrong text, and a repair brings every act back."""

import shutil
from contextlib import suppress
from random import Random

import numpy as np
import pytest

from ml.archive.index import ArchiveIndex, indexed_acts, refresh_index
from ml.archive.repair import repair_archive
from ml.archive.store import Archive
from ml.refusal import DamagedArchive, Refusal
from tests.invented_court import invented_acts
from tests.spoiling import SPOILERS, rounds, spoil

ACTS = invented_acts(24, sentences=8)
CLOSED = "Дело слушалось в закрытом заседании."


@pytest.fixture
def sound(tmp_path, vocabulary):
    with Archive(folder := tmp_path / "sound") as archive:
        for number, text in enumerate(ACTS):
            archive.add(text, f"{number}.txt", f"акты/{number}.txt")
        archive.exclude("закрытые", [CLOSED])
    refresh_index(folder, vocabulary)
    return folder


def texts(home):
    with Archive(home) as archive:
        return {entry.title: archive.text(entry.id) for entry in archive.entries()}


def spoilt_copies(sound, home, pattern, count):
    for seed in range(count):
        shutil.rmtree(home)
        shutil.copytree(sound, home)
        spoil(next(home.rglob(pattern)), kind := list(SPOILERS)[seed % len(SPOILERS)], Random(seed))
        yield seed, kind


@rounds(9, 450)
def test_a_spoilt_database_loses_no_act_and_no_exclusion(sound, home, vocabulary, count):
    for case in spoilt_copies(sound, home, "acts.db", count):
        with suppress(DamagedArchive):
            refresh_index(home, vocabulary)
        with suppress(DamagedArchive), Archive(home) as archive:
            archive.search("голубятня")
            assert set(archive.texts_by_digest(archive.digests()).values()) <= set(ACTS), case
        repair_archive(home, vocabulary)
        refresh_index(home, vocabulary)
        with Archive(home) as archive:
            assert sorted(archive.text(entry.id) for entry in archive.entries()) == sorted(ACTS), case
            assert len(archive.search("голубятня", 100)) == len(ACTS), case
            assert archive.is_excluded("закрытые/новое.docx"), case
            with pytest.raises(Refusal, match="исключён"):
                archive.add(CLOSED, "копия")


@pytest.mark.parametrize(("lost", "least"), [(slice(0, 4096), 24), (slice(-4096, None), 20)])
def test_without_the_index_a_lost_page_costs_only_its_own_acts(sound, vocabulary, lost, least):
    shutil.rmtree(sound / "archive" / "index")
    data = bytearray(Archive.file(sound).read_bytes())
    data[lost] = bytes(4096)
    Archive.file(sound).write_bytes(data)
    repair = repair_archive(sound, vocabulary)
    assert repair.acts >= least and repair.aside.read_bytes() == data
    assert texts(sound).items() <= {f"{number}.txt": text for number, text in enumerate(ACTS)}.items()


@rounds(10, 1000)
def test_whatever_calls_the_archive_damaged_a_repair_ends_it(sound, home, vocabulary, count):
    def use():
        refresh_index(home, vocabulary)
        with Archive(home) as archive:
            archive.search("голубятня")
            archive.note_read("файл", "1")
            archive.add("Новый акт", "новый", "новые/акт.txt")
            archive.exclude("новые")
            archive.allow("новые")
            return archive.exclusions(), [entry.id for entry in archive.entries()]

    for seed in range(count):
        shutil.rmtree(home)
        spoil(Archive.file(shutil.copytree(sound, home)), "head", Random(seed))
        with suppress(Refusal):
            use()
        repair_archive(home, vocabulary)
        with Archive(home) as archive, suppress(Refusal):
            archive.allow("новые")
        exclusions, ids = use()
        assert exclusions == ["закрытые"] and len(ids) == len(ACTS), seed


def test_an_ended_exclusion_does_not_return_with_a_repair(sound, vocabulary):
    with Archive(sound) as archive:
        archive.allow("закрытые")
    spoil(Archive.file(sound), "zeros", Random(0))
    repair_archive(sound, vocabulary)
    with Archive(sound) as archive:
        assert archive.exclusions() == [] and archive.add(CLOSED, "акт")


def test_a_changed_digit_is_never_served(sound, vocabulary):
    file = Archive.file(sound)
    file.write_bytes(file.read_bytes().replace(b"73 419", b"78 419", 5))
    with pytest.raises(DamagedArchive):
        texts(sound)
    repair_archive(sound, vocabulary)
    assert sorted(texts(sound).values()) == sorted(ACTS)


def test_a_repair_waits_for_others_to_leave(sound, vocabulary, monkeypatch):
    monkeypatch.setattr("ml.archive.database._OPENING_SECONDS", 0.1)
    file = Archive.file(sound)
    file.write_bytes(file.read_bytes().replace(b"73 419", b"78 419", 5))
    with Archive(sound), pytest.raises(Refusal, match="другая команда"):
        repair_archive(sound, vocabulary)
    assert repair_archive(sound, vocabulary).acts == len(ACTS)


@pytest.mark.parametrize("pattern", ["*.segment", "manifest.json"])
@rounds(9, 400)
def test_a_spoilt_index_is_not_used_and_is_rebuilt(sound, home, vocabulary, alerts, pattern, count):
    def content(folder):
        return {digest: ids.tolist() for digest, ids in indexed_acts(folder, vocabulary)}

    whole, counts = content(sound), ArchiveIndex(sound, vocabulary).counts
    for case in spoilt_copies(sound, home, pattern, count):
        alerts.clear()
        used = content(home)
        assert used in ({}, whole), case
        refresh_index(home, vocabulary)
        assert content(home) == whole and np.array_equal(ArchiveIndex(home, vocabulary).counts, counts), case
        assert len(alerts) == (not used), case


def test_the_index_of_a_deleted_database_is_not_used(sound, vocabulary):
    Archive.file(sound).unlink()
    assert ArchiveIndex(sound, vocabulary).size == 0
