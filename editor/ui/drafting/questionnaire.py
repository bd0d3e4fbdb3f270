"""The questions of a template that the card does not answer."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QVBoxLayout, QWidget

from editor.drafting.templates.choices import NO, YES, Question
from editor.ui.translation import tr
from editor.ui.widgets import note


class Questionnaire(QWidget):
    """An answer may bring new questions. The rows that stay are kept, so the keyboard's focus stays too."""

    answered = Signal(str, str)  # the question's name, and the answer

    def __init__(self) -> None:
        super().__init__()
        self._rows: dict[tuple[str, tuple[str, ...]], QWidget] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addStretch()

    def show_questions(self, questions: Sequence[Question]) -> None:
        """Ticks come last, since they are the least of it."""
        ordered = sorted(questions, key=lambda each: each.options == (NO, YES))
        rows = {
            each[:2]: self._rows.pop(each[:2]) if each[:2] in self._rows else self._row(each)
            for each in ordered
        }
        for gone in self._rows.values():
            self._column.removeWidget(gone)
            gone.setParent(None)
        self._rows = rows
        for index, row in enumerate(rows.values()):
            self._column.insertWidget(index, row)

    def _row(self, question: Question) -> QWidget:
        if question.options == (NO, YES):
            tick = QCheckBox(question.name.replace("&", "&&"))
            tick.setObjectName(question.name)
            tick.setChecked(question.answer == YES)
            tick.toggled.connect(lambda is_on: self.answered.emit(question.name, YES if is_on else NO))
            return tick
        box = QComboBox()
        box.setObjectName(question.name)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        if question.is_the_courts:
            box.addItem(tr("пока не известно"), "")
        for option in question.options:
            box.addItem(option, option)
        box.setCurrentIndex(box.findData(question.answer))
        box.currentIndexChanged.connect(partial(self._chosen, question.name, box))
        row = QWidget()
        column = QVBoxLayout(row)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addWidget(note(question.name))
        column.addWidget(box)
        return row

    def _chosen(self, name: str, box: QComboBox, _: int) -> None:
        self.answered.emit(name, box.currentData())
