"""The list of autotexts: writing, changing, deleting and inserting them."""

from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QListWidget, QPlainTextEdit, QWidget

from editor.drafting.templates.autotext import Autotext, write_autotexts
from editor.ui.dialogs.form import Form
from editor.ui.drafting.widgets import arrange_buttons, configured
from editor.ui.notices import plain_label
from editor.ui.translation import explain, tr
from ml.refusal import Refusal

_BLANK = Autotext("", "", "")


class AutotextForm(Form):
    """Text that was selected in the document starts a new entry. OK writes the list."""

    def __init__(self, parent: QWidget, home: Path, entries: list[Autotext], selected: str) -> None:
        super().__init__(parent, tr("Автотекст"))
        self.resize(820, 440)
        self.entries, self.to_insert = list(entries), ""
        self._home = home
        self.list = configured(QListWidget(), maximumWidth=240)
        self.name, self.abbreviation = (
            configured(QLineEdit(), objectName="name"),
            configured(QLineEdit(), objectName="abbreviation"),
        )
        self.abbreviation.setPlaceholderText(tr("например, обжр: наберите его в тексте и нажмите пробел"))
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.rows.addRow(tr("Название"), self.name)
        self.rows.addRow(tr("Сокращение"), self.abbreviation)
        self.rows.addRow(self.text)
        self.rows.addRow(plain_label(tr("Поля, например [Ответчик, род.], заполняются из карточки дела.")))
        row = QHBoxLayout()
        row.addWidget(self.list)
        self.column.removeItem(self.rows)
        self.rows.setParent(None)
        row.addLayout(self.rows, 1)
        self.column.insertLayout(0, row, 1)
        arrange_buttons(
            self,
            {
                tr("Новый"): lambda: self.add(""),
                tr("Удалить"): self.remove,
                tr("Вставить в текст"): self.insert,
            },
        )
        self.list.addItems([_title(each) for each in entries])
        self.list.currentRowChanged.connect(self._load)
        self.list.itemDoubleClicked.connect(self.insert)
        for signal in (self.name.textChanged, self.abbreviation.textChanged, self.text.textChanged):
            signal.connect(self._store)
        self.problem = self._write
        if selected or not entries:
            self.add(selected)
        else:
            self.list.setCurrentRow(0)
            self.list.setFocus()

    def add(self, text: str) -> None:
        self.entries.append(Autotext(" ".join(text.split()[:4]), "", text))
        self.list.addItem(_title(self.entries[-1]))
        self.list.setCurrentRow(len(self.entries) - 1)
        self.name.setFocus()
        self.name.selectAll()

    def remove(self) -> None:
        row = self.list.currentRow()
        self.list.setCurrentRow(-1)
        del self.entries[row]
        self.list.takeItem(row)
        if self.entries:
            self.list.setCurrentRow(min(row, len(self.entries) - 1))
        else:
            self.add("")

    def insert(self) -> None:
        self.to_insert = self.text.toPlainText()
        self.accept()
        self.to_insert *= not self.isVisible()

    def _load(self, row: int) -> None:
        entry = self.entries[row] if row >= 0 else _BLANK
        for widget in (self.name, self.abbreviation, self.text):
            widget.blockSignals(True)
        self.name.setText(entry.name)
        self.abbreviation.setText(entry.abbreviation)
        self.text.setPlainText(entry.text)
        for widget in (self.name, self.abbreviation, self.text):
            widget.blockSignals(False)

    def _store(self) -> None:
        entry = Autotext(self.name.text().strip(), self.abbreviation.text().strip(), self.text.toPlainText())
        self.entries[self.list.currentRow()] = entry
        self.list.currentItem().setText(_title(entry))

    def _write(self) -> str:
        try:
            write_autotexts(self._home, [each for each in self.entries if each != _BLANK])
        except Refusal as refusal:
            return explain(refusal)
        return ""


def _title(entry: Autotext) -> str:
    return f"{entry.name or '…'} ({entry.abbreviation})" if entry.abbreviation else entry.name or "…"
