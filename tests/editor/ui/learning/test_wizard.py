import os
from pathlib import Path

import psutil
import pytest
from PySide6.QtWidgets import QApplication, QPushButton, QWizard

from editor.ui import child_process
from editor.ui.learning import feature as package
from editor.ui.learning.wizard import ACTS, OUTCOME, PROGRESS
from editor.ui.suggestions.worker import open_completer
from ml.training.court.order import Order, place_order, work_folder
from ml.training.court.versions import Versions
from tests.editor.ui.clerk import type_into

Button = QWizard.WizardButton
TRAINING_MS = 300_000


@pytest.fixture(params=["scripted", pytest.param("real", marks=pytest.mark.slow)])
def trainer(request, monkeypatch):
    if request.param == "scripted":
        monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[4]))
        monkeypatch.setattr(child_process, "PISAR", ("-m", "tests.editor.ui.learning.scripted_training"))


def click(parent, title):
    next(
        each for each in parent.findChildren(QPushButton) if each.text() == title and not each.isHidden()
    ).click()


def test_from_a_folder_of_acts_through_a_restart_to_a_better_model_and_back(
    start_window, qtbot, home, folder, trainer
):
    (folder / "сломан.docx").write_bytes(b"PK\3\4 broken")
    (folder / "скан.jpg").write_bytes(b"\xff\xd8")
    clerk = start_window(open_completer)
    clerk.window.preferences.change(
        training_block=128, training_batch=4, training_epochs=1, training_rate=0.001
    )
    learning = package.install(clerk.window)
    clerk.command("train")
    wizard = learning.wizard
    assert not wizard.button(Button.NextButton).isEnabled()
    clerk.drop(wizard, folder)
    clerk.wait(wizard.button(Button.NextButton).isEnabled)
    assert (
        wizard.acts.intake.summary.text() == "Добавлено актов: 10. Не удалось прочитать: 1. Не документы: 1."
    )
    assert "сломан.docx" in wizard.acts.intake.skipped.item(0).text()

    wizard.button(Button.NextButton).click()
    wizard.duration.choices.button(0).click()
    wizard.button(Button.CommitButton).click()
    qtbot.waitUntil(lambda: len(learning.training.checkpoints) > 1, timeout=TRAINING_MS)
    assert "Осталось минут" in wizard.progress.status.text() and all(
        wizard.progress.plot.chart.series.values()
    )
    child = next(each for each in psutil.Process().children() if "train" in each.cmdline())
    assert child.nice() == 5 or os.name == "nt"
    heard = learning.training.checkpoints[:2]
    wizard.close()
    clerk.window.shut_down()
    assert not child.is_running()

    clerk = start_window(open_completer)
    learning = package.install(clerk.window)
    click(clerk.window.notices, "Продолжить")
    clerk.finish()
    wizard = learning.wizard
    assert wizard.currentId() == PROGRESS
    clerk.wait(lambda: QApplication.activeWindow() is wizard)
    clerk.window.activateWindow()
    clerk.wait(lambda: QApplication.activeWindow() is clerk.window)
    type_into(clerk.view, "Именем Российской Фед")
    assert clerk.settle().startswith("ерации") and learning.training.job.is_running
    (home / "go-on").touch()
    qtbot.waitUntil(lambda: not learning.training.job.is_running, timeout=TRAINING_MS)
    assert wizard.currentId() == OUTCOME, wizard.progress.status.text()
    assert learning.training.checkpoints[:2] == heard
    assert "уже работает" in wizard.outcome.verdict.text() and Versions(home).active != "starter"
    gains = [row[3] for row in wizard.outcome.table.cells()]
    assert gains[0] == "" and all(gain[0].isdigit() for gain in gains[1:])

    assert "Было" in wizard.outcome.samples.toPlainText()
    wizard.outcome.go_back.click()
    clerk.wait(lambda: "Работает прежняя" in wizard.outcome.verdict.text())
    assert Versions(home).active == "starter"


def test_a_refusal_is_shown_and_cancelling_asks_and_starts_over(clerk, home, questions, trainer):
    place_order(home, Order())
    learning = package.install(clerk.window)
    click(clerk.window.notices, "Продолжить")
    clerk.finish()
    clerk.wait(lambda: "Слишком мало текста" in learning.wizard.progress.status.text())
    click(learning.wizard, "Повторить")
    assert learning.training.job.is_running
    click(learning.wizard, "Отменить обучение")
    assert not learning.training.job.is_running and not work_folder(home).exists()
    assert learning.wizard.currentId() == ACTS and questions[0].startswith("Остановить обучение?")
