import shutil

import pytest
from PySide6.QtWidgets import QCheckBox, QSpinBox

from editor.home.savings import Count, Savings
from editor.home.settings import SettingsFile
from editor.ui.learning import feature as package
from ml.archive.store import Archive
from ml.models.folder import STARTER, own_paraphraser
from ml.training.court.versions import Versions
from tests.editor.cli.test_models_commands import ABOUT
from tests.editor.ui.clerk import ScriptedCompleter
from tests.invented_court import STOCK, invented_acts


@pytest.fixture
def page(clerk, learning):
    def turn_to(name):
        clerk.command("settings")
        learning.settings.tabs.setCurrentWidget(page := getattr(learning.settings, name))
        return page

    return turn_to


def finish(clerk, job):
    assert job.is_running
    clerk.wait(lambda: not job.is_running)


def count_acts(home):
    with Archive(home) as archive:
        return len(archive.digests())


def test_the_dialog_and_the_menus_share_stored_settings(clerk, page, home):
    suggestions = page("suggestions")
    suggestions.eagerness.setValue(15)
    suggestions.findChild(QSpinBox, "max_words").setValue(6)
    assert clerk.window.menus.commands.actions["eagerness:0.75"].isChecked()
    clerk.command("suggestions")
    assert not suggestions.findChild(QCheckBox, "suggestions").isChecked()
    page("training").findChild(QCheckBox, "training_paper").click()
    stored = SettingsFile(home).load()
    assert (stored.eagerness, stored.max_words, stored.training_paper) == (0.75, 6, True)


def test_an_act_is_found_quoted_without_its_facts_and_excluded(clerk, page, folder, home, questions):
    archive = page("archive")
    archive.intake.add([folder])
    clerk.wait(lambda: archive.acts.model().rowCount() == 10)
    archive.query.setText("свидетель Закорючкину")
    clerk.wait(lambda: "Закорючкин" in archive.preview.textCursor().selectedText())
    archive.insert_passage()
    assert clerk.text == "Свидетелем по делу выступал [имя] ранее."

    archive.exclude()
    finish(clerk, archive.intake.job)
    assert "помнит их формулировки" in questions[0] and count_acts(home) == 9
    archive.intake.add([folder])
    finish(clerk, archive.intake.job)
    assert count_acts(home) == 9 and page("folders").excluded.count() == 1


def test_a_watched_folder_brings_new_acts_but_not_excluded_ones(clerk, learning, page, folder, home):
    (closed := folder / "закрытые").mkdir()
    folders = page("folders")
    folders.exclude(closed)
    finish(clerk, folders.job)
    folders.watch(str(folder))
    finish(clerk, learning.watcher)
    for place in (folder, closed):
        (place / "новый.txt").write_text(f"{STOCK} {place.name}", encoding="utf-8")
    learning.read_watched_folder()
    finish(clerk, learning.watcher)
    assert count_acts(home) == 11


def test_a_version_is_shown_exported_imported_and_deleted(clerk, page, home, tmp_path, questions):
    name = Versions(home).add(shutil.copytree(STARTER, home / "new"), ABOUT)
    models = page("models")
    models.choose(name)
    assert models.table.cells()[1][:3] == ["", name, "20"] and models.checkpoints.cells()[0][-1] == "6"
    models.export_to(tmp_path / "суд.pisar-model")
    finish(clerk, models.job)
    models.import_from(tmp_path / "суд.pisar-model")
    finish(clerk, models.job)
    assert [row[0] for row in models.table.cells()] == ["", "", "✓"]
    models.delete()
    finish(clerk, models.job)
    assert [row[:2] for row in models.table.cells()] == [["✓", "Начальная модель"], ["", name]]


def test_evaluation_fills_a_row_for_each_source(clerk, page, folder):
    evaluation = page("evaluation")
    evaluation.run([folder / "акт 0.txt"])
    clerk.wait(lambda: len(evaluation.table.cells()) == 4)
    bits = [float(row[-1].replace(",", ".")) for row in evaluation.table.cells()]
    assert bits[0] > bits[2] > 0 and len(evaluation.plot.chart.series) == 4


def test_the_paraphraser_is_retrained_on_the_archive_and_reset(clerk, page, home):
    with Archive(home) as archive:
        for sentence in invented_acts(1, sentences=80)[0].split("\n")[-80:]:
            archive.add(f"При таких обстоятельствах {sentence.lower()}", "")
    training = page("training")
    training.train_wordings()
    finish(clerk, training.job)
    assert own_paraphraser(home).exists(), training.bar.message.text()
    training.reset_wordings()
    assert not own_paraphraser(home).exists()


def test_the_clerks_own_savings_are_counted_and_kept(start_window, home):
    clerk = start_window(lambda settings: ScriptedCompleter(lambda before: "ановил" * before.endswith("уст")))
    learning = package.install(clerk.window)
    clerk.type("Суд уст")
    clerk.settle()
    clerk.press("Tab")
    clerk.command("settings")
    learning.settings.tabs.setCurrentWidget(learning.settings.savings)
    assert learning.settings.savings.table.cells()[0] == ["Сегодня", "13", "8", "5", "38,5\xa0%"]
    clerk.window.shut_down()
    assert list(Savings(home).days().values()) == [Count(13, 8)]
