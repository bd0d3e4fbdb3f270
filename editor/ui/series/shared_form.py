"""What all the acts of a series share: the claimant, the first number, the date, and whatever else they lack."""

import datetime
from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QVBoxLayout, QWidget

from editor.case.card.model import DATE, NUMBER, Card, Party, is_role, name_id
from editor.drafting.series.cells import in_guillemets
from editor.drafting.series.claimants import ROLE
from editor.drafting.templates.fields import parse_field
from editor.ui.notices import plain_label
from editor.ui.translation import tr
from ml.facts.dates import write_date


class SharedForm(QWidget):
    edited = Signal()

    def __init__(self, claimants: list[str], claimant: str) -> None:
        super().__init__()
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(2)
        self._lines: dict[str, QLineEdit] = {}
        self.claimant = QComboBox(editable=True)
        self.claimant.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.claimant.addItems(claimants)
        self.claimant.setCurrentText(claimant)
        self.claimant.currentTextChanged.connect(self._change_claimant)
        self._add(tr("Взыскатель"), self.claimant)
        self._line(NUMBER, tr("Номер первого дела")).setPlaceholderText(f"2-15/{datetime.date.today().year}")
        self._line(DATE, DATE).setText(write_date(datetime.date.today(), in_words=False))

    def _add(self, title: str, widget: QWidget) -> None:
        self._column.addSpacing(4)
        self._column.addWidget(plain_label(title))
        self._column.addWidget(widget)
        self.setTabOrder(next(reversed(self._lines.values()), self.claimant), widget)

    def _line(self, field: str, title: str) -> QLineEdit:
        line = QLineEdit()
        line.setObjectName(field)
        line.textEdited.connect(self.edited)
        self._add(title, line)
        self._lines[field] = line
        return line

    def _change_claimant(self) -> None:
        """One claimant's details must not pass to another."""
        for field, line in self._lines.items():
            if Card((Party(ROLE, ""),)).in_role(parse_field(field).name):
                line.clear()
        self.edited.emit()

    def ask_for(self, fields: Iterable[str]) -> None:
        """A line stays once it has been shown, since typing in it is what makes its field filled."""
        for field in fields:
            if field not in self._lines and not (Card((Party(ROLE, ""),)).in_role(field)):
                self._line(field, field)

    def focus_first_blank(self) -> None:
        blank = (line for line in self._lines.values() if not line.text())
        (next(blank, self.claimant) if self.claimant.currentText() else self.claimant).setFocus()

    def card(self, profile: Card) -> Card:
        name = in_guillemets(" ".join(self.claimant.currentText().split()))
        card = Card((Party(ROLE, name),) * bool(name)).over(profile)
        typed = {
            parse_field(title): line.text().strip()
            for title, line in self._lines.items()
            if line.text().strip()
        }
        for field, text in sorted(typed.items(), key=lambda each: bool(each[0].detail)):
            if not is_role(field.name):
                card = card.with_values({field.title: text})
            elif not field.detail:
                card = Card((Party(name_id(field.name), text),)).over(card)
            else:
                asked = card.in_role(field.name)
                detailed = (
                    replace(each, details={**each.details, field.detail: text}) if each in asked else each
                    for each in card.parties
                )
                card = replace(card, parties=tuple(detailed))
        return card
