"""Where the clerk corrects which field each column of a register fills."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHeaderView, QTableWidget, QTableWidgetItem

from editor.drafting.series.cells import text_of
from editor.drafting.series.columns import column_choices
from editor.drafting.series.rows import Rows
from editor.ui.translation import tr

_SAMPLED_ROWS = 8


class ColumnsTable(QTableWidget):
    corrected = Signal(str, str)  # the heading, and its field or nothing

    def __init__(self) -> None:
        super().__init__(0, 3)
        self.setHorizontalHeaderLabels([tr("Столбец реестра"), tr("Что в нём"), tr("Поле шаблона")])
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self._shown: object = None

    def show_columns(self, rows: Rows) -> None:
        register, fields = rows.register, column_choices(rows.template.fields)
        if self._shown != (register.sheet.name, register.headings, fields):
            self._shown = register.sheet.name, register.headings, fields
            self.setRowCount(len(register.headings))
            sampled = register.sheet.rows[register.first_row :][:_SAMPLED_ROWS]
            for at, heading in enumerate(register.headings):
                box = QComboBox()
                box.setObjectName(heading)
                box.addItem(tr("— не нужен —"), "")
                for field in fields:
                    box.addItem(field, field)
                box.activated.connect(partial(self._chosen, heading, box))
                self.setItem(at, 0, QTableWidgetItem(heading))
                self.setItem(
                    at, 1, QTableWidgetItem("; ".join(text_of(row[at]) for row in sampled if row[at]))
                )
                self.setCellWidget(at, 2, box)
        for at, field in enumerate(rows.columns.values()):
            if isinstance(shown := self.cellWidget(at, 2), QComboBox):
                shown.setCurrentIndex(shown.findData(field))

    def _chosen(self, heading: str, box: QComboBox, _: int) -> None:
        self.corrected.emit(heading, box.currentData())
