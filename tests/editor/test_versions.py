"""The store of saved versions."""

import random

import pytest

from editor.home.versions import VersionStore
from ml.refusal import Refusal


def contents(versions):
    return [version.path.read_bytes() for version in versions]


def test_each_change_is_kept_once_and_no_name_tells_whose_file_it_is(home, tmp_path):
    store, file = VersionStore(home), tmp_path / "Иванова.DOCX"
    for data in (b"1", b"1", b"2", b"1"):
        file.write_bytes(data)
        store.keep(file, 1000)
    assert contents(store.of(file)) == [b"1", b"2", b"1"] and store.of(file)[0].path.suffix == ".docx"
    assert "Иванова" not in str(list(home.rglob("*")))
    store.forget(file)
    assert not list(home.glob("versions/*"))


def test_the_newest_versions_of_all_files_stay_within_the_room(home, tmp_path):
    store, chance, kept = VersionStore(home), random.Random(1), []
    for number in range(60):
        (file := tmp_path / f"{chance.randrange(4)}.txt").write_bytes(
            data := b"%d" % number * chance.randrange(1, 80)
        )
        store.keep(file, 400)
        kept = [data] * (len(data) <= 100) + kept
        now = contents(store.all())
        assert now == kept[: len(now)] and sum(map(len, now)) <= 400
        assert len(now) == len(kept) or sum(map(len, kept[: len(now) + 1])) > 400


def test_stray_files_are_passed_over_and_a_folder_that_cannot_be_made_is_refused(home, tmp_path):
    (file := tmp_path / "акт.txt").write_bytes(b"1")
    (home / "versions").write_bytes(b"")
    with pytest.raises(Refusal):
        VersionStore(home).keep(file, 1000)
    (home / "versions").unlink()
    (home / "versions" / "x").mkdir(parents=True)
    for stray in ("versions/Thumbs.db", "versions/x/Thumbs.db"):
        (home / stray).write_bytes(b"")
    assert VersionStore(home).all() == []
