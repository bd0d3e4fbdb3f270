import shutil
import subprocess

import pytest
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit

from editor.case.card.file import card_from_json
from editor.case.profile import write_profile
from editor.drafting.series.claimants import all_claimants
from editor.ui.series import feature
from editor.ui.series.dialog import SeriesDialog
from tests.editor.drafting.series.registers import REGISTER, SHARED, workbook


@pytest.fixture(autouse=True)
def installed(clerk):
    feature.install(clerk.window)


@pytest.fixture
def dropped(clerk, home):
    write_profile(home, card_from_json(SHARED))

    def drop(register):
        clerk.drop(clerk.window, register)
        clerk.finish()
        return next(each for each in clerk.window.findChildren(SeriesDialog) if each.isVisible())

    return drop


def enter(dialog, entries):
    for name, text in entries.items():
        line = dialog.findChild(QLineEdit, name)
        line.setText(text)
        line.textEdited.emit(text)


def press(clerk, dialog, title):
    clerk.press_button(dialog, title)
    clerk.finish()


def test_a_dropped_register_becomes_printed_orders(clerk, dropped, home, tmp_path, monkeypatch):
    def to_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return QDialog.DialogCode.Accepted

    monkeypatch.setattr(QPrintDialog, "exec", to_file)
    dialog = dropped(shutil.copy(REGISTER, tmp_path / "март.xlsx"))
    assert dialog.summary.text().startswith("Будет создано: 5. Пропущено строк: 1. Не заполнено: Номер дела;")
    enter(
        dialog,
        {"Номер дела": "2-15/2027", "Взыскатель, адрес": "г. Воронеж", "Взыскатель, ИНН": "7707083893"},
    )
    dialog.only_remarks.setChecked(True)
    assert dialog.table.model().rowCount() == 2
    press(clerk, dialog, "мужчина")
    press(clerk, dialog, "Создать и напечатать…")
    printed = subprocess.run(
        ["pdftotext", "-raw", tmp_path / "printed.pdf", "-"], capture_output=True, text=True
    )
    assert printed.stdout.count("\f") == len(list((tmp_path / "март — акты").iterdir())) == 5
    assert "с должника Коваля Е.В." in " ".join(printed.stdout.split())
    assert "[" not in printed.stdout
    assert all_claimants(home)[0].party.details == {"адрес": "г. Воронеж", "ИНН": "7707083893"}
    dialog.reject()


def test_a_column_is_corrected_once(clerk, dropped, tmp_path):
    register = workbook(tmp_path / "a.xlsx", [["ТСЖ «Уют»"], ["ФИО", "Графа 7"], ["Цой Лев Ильич", 150]])
    dialog = dropped(register)
    assert dialog.tabs.currentWidget() is dialog.columns
    box = dialog.findChild(QComboBox, "Графа 7")
    box.setCurrentText("Сумма")
    box.activated.emit(box.currentIndex())
    press(clerk, dialog, "Файлы и PDF")
    assert sorted(each.suffix for each in dialog.folder.iterdir()) == [".docx", ".pdf"]
    dialog.reject()
    again = dropped(register)
    assert again.summary.text().startswith("Будет создано: 1.")
    again.reject()


def test_the_directory_of_claimants(clerk, home):
    clerk.command(
        "claimants", lambda dialog: enter(dialog, {"name": 'ТСЖ "Уют"', "банковские реквизиты": "счёт 1"})
    )
    assert [(each.party.name, each.party.details) for each in all_claimants(home)] == [
        ("ТСЖ «Уют»", {"банковские реквизиты": "счёт 1"})
    ]
    clerk.command("claimants", lambda dialog: clerk.press_button(dialog, "Удалить"))
    assert all_claimants(home) == []
