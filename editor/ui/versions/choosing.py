"""Asks which two documents to compare. Each may be an open one or a file."""

from pathlib import Path

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from editor.ui.dialogs.form import Button, Form
from editor.ui.document_tab import DocumentTab
from editor.ui.main_window import MainWindow
from editor.ui.translation import tr
from editor.ui.widgets import button, note


class SourceChooser(QWidget):
    def __init__(self, window: MainWindow, proposed: DocumentTab | None) -> None:
        super().__init__()
        self._documents, self.box = window.documents, QComboBox(placeholderText=tr("Выберите файл"))
        self._sources: list[DocumentTab | Path] = [tab for tab in window.tabs if not tab.is_blank]
        self.box.addItems([source.name for source in self._sources])
        self.box.setCurrentIndex(self._sources.index(proposed) if proposed in self._sources else -1)
        self.box.setMinimumWidth(340)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.box, 1)
        row.addWidget(button(tr("Файл…"), self._choose_file))

    def _choose_file(self) -> None:
        for path in self._documents.choose_files(tr("Открыть"))[:1]:
            self.take(path)

    def take(self, path: Path) -> None:
        self._sources.append(path)
        self.box.addItem(path.name)
        self.box.setCurrentIndex(self.box.count() - 1)

    def chosen(self) -> tuple[str, DocumentTab | Path]:
        return self.box.currentText(), self._sources[self.box.currentIndex()]


class ComparisonForm(Form):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, tr("Сравнить два файла"))
        others = [tab for tab in window.tabs if tab is not window.current_tab]
        self.old = SourceChooser(window, others[0] if len(others) == 1 else None)
        self.new = SourceChooser(window, window.current_tab)
        self.rows.addRow(tr("Прежний текст"), self.old)
        self.rows.addRow(tr("Новый текст"), self.new)
        self.rows.addRow(note(tr("Различия откроются в новом документе как исправления."), "hint"))
        self.buttons.button(Button.Ok).setText(tr("Сравнить"))
        for chooser in (self.old, self.new):
            chooser.box.currentIndexChanged.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        self.buttons.button(Button.Ok).setEnabled(
            min(self.old.box.currentIndex(), self.new.box.currentIndex()) >= 0
        )
