"""`home-1` is a data folder as the first release wrote it, less the weights. Every later release must open it."""

import shutil
from pathlib import Path

import pytest

from editor.savings import Count, Savings
from editor.settings import SettingsFile
from ml import Completer
from ml.archive.store import Archive
from ml.models import STARTER
from ml.refusal import Refusal
from ml.training.court.versions import Versions


def test_the_first_releases_data_opens_whole(home):
    shutil.copytree(Path(__file__).with_name("home-1"), home, dirs_exist_ok=True)
    shutil.copytree(STARTER, home / "models" / "2027-01-02-1", dirs_exist_ok=True)
    settings = SettingsFile(home).load()
    assert (settings.eagerness, settings.watched_folder, settings.training_epochs) == (0.75, "акты", 3)
    assert Savings(home).days()["2027-01-02"] == Count(12, 1)
    version = Versions(home).all()[1]
    assert (version.is_active, version.acts, len(version.figures), len(version.checkpoints)) == (
        True,
        20,
        3,
        2,
    )
    with Archive(home) as archive:
        assert [hit.title for hit in archive.search("голубятни")] == ["акт.txt"]
        assert archive.has_read("акты/акт.txt", "1 2") and archive.exclusions() == ["закрытые"]
        with pytest.raises(Refusal, match="исключён"):
            archive.add("Закрытое дело", "копия")
    assert Completer.open(home).suggest("Голубятня на крыше заслоняет вид на ка").text.startswith("ланчу")
