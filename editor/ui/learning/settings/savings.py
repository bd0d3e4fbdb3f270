"""How many keystrokes the suggestions have saved this clerk."""

import datetime
from functools import reduce

from PySide6.QtCore import QLocale
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from editor.home.savings import Count, Savings
from editor.ui.learning.widgets import percent
from editor.ui.plot import Chart, Plot
from editor.ui.translation import tr
from editor.ui.widgets import Table, note, stack

_MONTH = 30


class SavingsPage(QWidget):
    def __init__(self, savings: Savings) -> None:
        super().__init__()
        self._savings, self.plot = savings, Plot()
        self.table = Table("", tr("Знаков набрано"), tr("Нажатий"), tr("Сэкономлено нажатий"), tr("Доля"))
        self.table.fit_rows(3)
        stack(self, self.table, note(tr("Счёт ведётся только на этом компьютере.")), self.plot)

    def showEvent(self, event: QShowEvent) -> None:
        days, today = self._savings.days(), datetime.date.today()
        month = [days.get(str(today - datetime.timedelta(ago)), Count()) for ago in range(_MONTH)]
        periods = {tr("Сегодня"): month[:1], tr("За 30 дней"): month, tr("За всё время"): list(days.values())}
        totals = {title: reduce(Count.plus, counts) for title, counts in periods.items()}
        self.table.fill(
            [
                title,
                *map(QLocale().toString, (*total, total.saved)),
                percent(total.saved / max(1, total.characters)),
            ]
            for title, total in totals.items()
        )
        points = [(float(-ago), float(count.saved)) for ago, count in enumerate(month)]
        self.plot.draw(
            Chart(
                {tr("Сэкономлено нажатий"): points if any(count.saved for count in month) else []},
                tr("Дней от сегодня"),
            )
        )
