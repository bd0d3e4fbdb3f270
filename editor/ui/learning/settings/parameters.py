"""The pages that edit stored settings: suggestions, and training."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QHBoxLayout, QSlider, QSpinBox, QWidget

from editor.ui.child_process import ChildProcess
from editor.ui.dialogs.form import choice_box
from editor.ui.drafting.widgets import configured
from editor.ui.learning.widgets import BaseChooser, JobBar, button_row, note
from editor.ui.main_window import MainWindow
from editor.ui.notices import plain_label
from editor.ui.translation import tr
from ml.models.folder import own_paraphraser
from ml.refusal import Refusal

if TYPE_CHECKING:
    from editor.ui.learning.feature import Learning


class _SettingsPage(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._preferences, self.rows = window.preferences, QFormLayout(self)
        self.rows.setVerticalSpacing(10)

    def bind(
        self, setting: str, edited: SignalInstance, read: Callable[[], Any], show: Callable[[Any], Any]
    ) -> None:
        """The widget and the setting follow each other, so the menus and the dialog agree."""

        def follow() -> None:
            show(getattr(self._preferences.now, setting))

        follow()
        self._preferences.changed.connect(follow)
        edited.connect(lambda: self._preferences.change(**{setting: read()}))

    def switch(self, setting: str, title: str) -> None:
        self.rows.addRow(box := QCheckBox(title))
        box.setObjectName(setting)
        self.bind(setting, box.toggled, box.isChecked, box.setChecked)

    def number(self, setting: str, label: str, box: QSpinBox | QDoubleSpinBox) -> None:
        box.setObjectName(setting)
        box.setKeyboardTracking(False)
        box.setFixedWidth(170)
        self.rows.addRow(label, box)
        self.bind(setting, box.valueChanged, box.value, box.setValue)


class SuggestionsPage(_SettingsPage):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.switch("suggestions", tr("Показывать подсказки"))
        self.eagerness = slider = configured(
            QSlider(Qt.Orientation.Horizontal, tickInterval=5), maximum=20, tracking=False
        )
        slider.setTickPosition(QSlider.TickPosition.TicksBelow)
        row = QHBoxLayout()
        row.setSpacing(10)
        for part in (plain_label(tr("редко и верно")), slider, plain_label(tr("часто и смело"))):
            row.addWidget(part)
        self.rows.addRow(tr("Когда подсказывать"), row)
        self.bind(
            "eagerness",
            slider.valueChanged,
            lambda: slider.value() / 20,
            lambda value: slider.setValue(round(20 * value)),
        )
        self.number("max_words", tr("Слов в подсказке, не больше"), QSpinBox(minimum=1, maximum=1000))
        box = choice_box({"auto": tr("На видеокарте, если она есть"), "cpu": tr("На процессоре")}, "auto")
        self.rows.addRow(tr("Где считать"), box)
        self.bind(
            "device", box.activated, box.currentData, lambda value: box.setCurrentIndex(box.findData(value))
        )
        guard = tr("Чужие имена, суммы, даты и исход дела не предлагаются ни при каких настройках.")
        self.rows.addRow(note(guard))


class TrainingPage(_SettingsPage):
    def __init__(self, learning: Learning) -> None:
        super().__init__(window := learning.window)
        self._learning, self.job = learning, ChildProcess(window)
        self.rows.addRow(button_row({tr("Обучить на актах суда…"): learning.open_wizard}))
        self.rows.addRow(tr("С какой модели начать:"), BaseChooser(window))
        self.switch(
            "training_paper",
            tr("Как в работе Менчукова: блоки по 128 токенов, пакет 32, Adam 5e-5, пять эпох"),
        )
        default = tr("по умолчанию")
        rate = configured(
            QDoubleSpinBox(decimals=6, maximum=0.1, singleStep=0.00005), specialValueText=default
        )
        self.number("training_rate", tr("Скорость обучения"), rate)
        for name, label, most in (
            ("block", tr("Токенов в блоке"), 8192),
            ("batch", tr("Блоков в пакете"), 1024),
            ("epochs", tr("Эпох, не больше"), 1000),
        ):
            self.number(
                f"training_{name}", label, configured(QSpinBox(maximum=most), specialValueText=default)
            )
        self.rows.addRow(
            note("\n" + tr("Команду «Другая формулировка» тоже можно обучить на архиве, за пять минут."))
        )
        actions = {
            tr("Обучить формулировкам суда"): self.train_wordings,
            tr("Вернуть исходные"): self.reset_wordings,
        }
        self.rows.addRow(button_row(actions))
        self.bar = JobBar(self.job)
        self.rows.addRow(self.bar)
        self.job.ended.connect(self._take_up_wordings)

    def train_wordings(self) -> None:
        self.job.start("lab", "paraphraser")

    def reset_wordings(self) -> None:
        own_paraphraser(self._learning.window.home).unlink(missing_ok=True)
        self._learning.rephrasing.reload()
        self.bar.message.setText(tr("Работают исходные формулировки."))

    def _take_up_wordings(self, refusal: Refusal | None) -> None:
        if not refusal:
            self._learning.rephrasing.reload()
            self.bar.message.setText(tr("Работают формулировки вашего суда."))
