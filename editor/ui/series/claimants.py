"""The directory of regular claimants, with their details and accounts."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QListWidget, QWidget

from editor.case.card import model
from editor.case.card.model import Party
from editor.drafting.series.cells import in_guillemets
from editor.drafting.series.claimants import ROLE, Claimant, all_claimants, keep_claimants
from editor.ui.dialogs.form import Form
from editor.ui.drafting.widgets import arrange_buttons, configured
from editor.ui.translation import explain, tr
from ml.refusal import Refusal

_DETAILS = (model.ADDRESS, model.INN, model.OGRN, model.BANK_ACCOUNT, model.BIRTH_DATE, model.BIRTH_PLACE)


class ClaimantsDialog(Form):
    """OK writes the list. A court's entry that is changed becomes the clerk's own."""

    def __init__(self, parent: QWidget, home: Path, shown: str = "") -> None:
        super().__init__(parent, tr("Постоянные взыскатели"))
        self.resize(820, 340)
        self._home, self._claimants = home, all_claimants(home)
        self.list = configured(QListWidget(), maximumWidth=280)
        self._lines = {name: configured(QLineEdit(), objectName=name or "name") for name in ("", *_DETAILS)}
        for name, line in self._lines.items():
            self.rows.addRow(name[:1].upper() + name[1:] or tr("Название или имя"), line)
            line.textEdited.connect(self._store)
        row = QHBoxLayout()
        row.addWidget(self.list)
        self.column.removeItem(self.rows)
        self.rows.setParent(None)
        row.addLayout(self.rows, 1)
        self.column.insertLayout(0, row, 1)
        arrange_buttons(self, {tr("Добавить"): self._add, tr("Удалить"): self._remove})
        self.problem = self._write
        names = [each.party.name for each in self._claimants]
        self.list.addItems([name or tr("без названия") for name in names])
        self.list.currentRowChanged.connect(self._load)
        if shown in names or (names and not shown):
            self.list.setCurrentRow(names.index(shown) if shown in names else 0)
        else:
            self._add(shown)

    def _add(self, name: str = "") -> None:
        self._claimants.append(Claimant(Party(ROLE, name)))
        self.list.addItem(name or "…")
        self.list.setCurrentRow(len(self._claimants) - 1)
        self._lines[""].setFocus()

    def _remove(self) -> None:
        row = self.list.currentRow()
        self.list.setCurrentRow(-1)
        del self._claimants[row]
        self.list.takeItem(row)
        if self._claimants:
            self.list.setCurrentRow(min(row, len(self._claimants) - 1))
        else:
            self._add()

    def _load(self, row: int) -> None:
        party = self._claimants[row].party if row >= 0 else Party(ROLE, "")
        for name, line in self._lines.items():
            line.setText(party.detail(name) if name else party.name)

    def _store(self) -> None:
        claimant = self._claimants[row := self.list.currentRow()]
        typed = {name: line.text().strip() for name, line in self._lines.items()}
        name = in_guillemets(typed.pop(""))
        details = {key: value for key, value in {**claimant.party.details, **typed}.items() if value}
        self._claimants[row] = replace(claimant, party=replace(claimant.party, name=name, details=details))
        self.list.item(row).setText(name or "…")

    def _write(self) -> str:
        try:
            keep_claimants(
                self._home, [each for each in self._claimants if each != Claimant(Party(ROLE, ""))]
            )
        except Refusal as refusal:
            return explain(refusal)
        return ""
