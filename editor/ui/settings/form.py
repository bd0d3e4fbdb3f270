"""A page whose widgets edit stored settings."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QSpinBox, QWidget

from editor.ui.main_window import MainWindow


class SettingsForm(QWidget):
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
