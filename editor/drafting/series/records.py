"""Sorts a register's rows into debts, totals and the rest, and joins the rows that make one debt."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from editor.case.card.model import CONTRACT_NUMBER, PERSONAL_ACCOUNT, PREMISES
from editor.drafting.series.cells import is_nothing, names_of, sum_of, text_of
from editor.drafting.series.columns import Columns
from editor.drafting.series.headings import ADDRESS, CLAIMED, DEBTOR, NAME_PARTS, ORDINAL, TOTAL, heading_id
from editor.drafting.series.register import Register
from editor.drafting.series.sheets import Cell
from ml.russian.morphology import fold

MONEY = (*CLAIMED, TOTAL)
_NAMES = (DEBTOR, *NAME_PARTS)
_OF_A_DEBT = (PERSONAL_ACCOUNT, CONTRACT_NUMBER, PREMISES, ADDRESS, "Квартира")
_TOTAL = re.compile(r"(?:общий |под)?итог[ои]?\b|всего\b|в том числе|в т\. ?ч|сумма\b|total\b")
_SIGNED = re.compile(
    r"(?:(?:генеральный|ген\.?|главный|гл\.?|ведущий|старший|зам\.?|заместитель|и\.о\.) ?)*"
    r"(?:директор|бухгалтер|руководител|начальник|председател|исполнител|исп\.|юрис|представител|специалист"
    r"|составил|проверил|подпись|м\. ?п\.|примечани|дата\b|\*)"
)

Cells = dict[str, list[tuple[str, Cell]]]
"""For each field, the filled cells of the columns that are matched to it, each with its heading."""


@dataclass
class Record:
    """One debt. Each further line is a joint debtor, or more of the debt under a merged name."""

    row: int  # as the spreadsheet numbers it
    lines: list[Cells]
    group: str = ""  # the heading that it stands under, such as a street and a house
    is_joined_by_layout: bool = False  # no merged cell says that the lines belong together

    @property
    def indices(self) -> range:
        """Of its lines among the sheet's rows."""
        return range(self.row - 1, self.row - 1 + len(self.lines))


@dataclass
class Totals:
    """The last line of totals, beside what the rows add up to: all of them, and those since the line before."""

    stated: dict[str, Decimal] = field(default_factory=dict)
    overall: dict[str, Decimal] = field(default_factory=dict)
    since_last: dict[str, Decimal] = field(default_factory=dict)

    def wrong(self) -> list[str]:
        return [
            name
            for name, total in self.stated.items()
            if total not in (self.overall.get(name, 0), self.since_last.get(name, 0))
        ]


def first_text(cells: Cells, *fields: str) -> str:
    return next((text_of(cell) for name in fields for _, cell in cells.get(name, ())), "")


def _sums(cells: Cells) -> dict[str, Decimal]:
    return {
        name: sum((sum_of(cell) or Decimal() for _, cell in cells[name]), Decimal())
        for name in MONEY
        if name in cells
    }


class Records:
    """Iterating gives the debts in order. Afterwards `totals` says whether the register's own totals hold."""

    def __init__(self, register: Register, columns: Columns) -> None:
        self._register = register
        self._columns = [
            (at, heading, columns[heading])
            for at, heading in enumerate(register.headings)
            if columns[heading]
        ]
        self._heading_words = {word for each in register.headings for word in heading_id(each).split()}
        self.totals = Totals()

    def __iter__(self) -> Iterator[Record]:
        record, group = None, ""
        overall: dict[str, Decimal] = {}
        recent: dict[str, Decimal] = {}
        for index in range(self._register.first_row, len(self._register.sheet.rows)):
            cells, merged = self._cells(index)
            texts = [text_of(cell) for cell in self._register.sheet.rows[index] if not is_nothing(cell)]
            sums, is_named = _sums(cells), any(name in cells for name in _NAMES)
            if self._is_total(texts, cells, is_named) or (
                not is_named and self._adds_up(texts, sums, overall, recent)
            ):
                self.totals, recent = Totals(sums, dict(overall), recent), {}
            elif not texts or self._is_furniture(texts, cells, is_named):
                is_heading = len(texts) == 1 and not _SIGNED.match(fold(texts[0]))
                group = texts[0] if is_heading else group
            else:
                for name, amount in sums.items():
                    overall[name], recent[name] = overall.get(name, 0) + amount, recent.get(name, 0) + amount
                if record and self._goes_on(record, cells, merged, is_named):
                    record.lines.append(cells)
                    record.is_joined_by_layout |= not merged
                    continue
                yield from filter(None, [record])
                record = Record(index + 1, [self._with_merged(index, cells)], group)
                continue
            yield from filter(None, [record])
            record = None
        yield from filter(None, [record])

    def _cells(self, index: int) -> tuple[Cells, set[str]]:
        """With the fields whose cell is merged with the one above."""
        sheet, cells, merged = self._register.sheet, Cells(), set[str]()
        for at, heading, name in self._columns:
            if not is_nothing(cell := sheet.rows[index][at]):
                cells.setdefault(name, []).append((heading, cell))
            elif sheet.merged_into.get((index, at), (index, at))[0] < index:
                merged.add(name)
        return cells, merged

    def _with_merged(self, index: int, cells: Cells) -> Cells:
        """Several debtors' rows may share one cell, as of a street or a period."""
        sheet = self._register.sheet
        for at, heading, name in self._columns:
            row, column = sheet.merged_into.get((index, at), (index, at))
            if row < index and column == at and name not in MONEY and not is_nothing(sheet.rows[row][at]):
                cells.setdefault(name, []).append((heading, sheet.rows[row][at]))
        return cells

    def _is_total(self, texts: list[str], cells: Cells, is_named: bool) -> bool:
        is_called_so = any(_TOTAL.match(fold(text)) for text in texts)
        return is_called_so and not (
            is_named
            and names_of(first_text(cells, DEBTOR))
            and not _TOTAL.match(fold(first_text(cells, DEBTOR)))
        )

    def _adds_up(self, texts: list[str], sums: dict[str, Decimal], *running: dict[str, Decimal]) -> bool:
        """A line of totals may have no word on it."""
        is_all_figures = bool(sums) and all(sum_of(text) is not None for text in texts)
        return is_all_figures and any(
            all(each.get(name) == total for name, total in sums.items()) for each in running
        )

    def _is_furniture(self, texts: list[str], cells: Cells, is_named: bool) -> bool:
        """Headings again, the columns' numbers, a group's heading, or a signature."""
        if len(texts) > 2 and texts == [str(number) for number in range(1, len(texts) + 1)]:
            return True
        if len(texts) > 1 and all(set(heading_id(text).split()) <= self._heading_words for text in texts):
            return True
        if any(sum_of(cell) is not None for name in MONEY for _, cell in cells.get(name, ())):
            return False
        if _SIGNED.match(fold(texts[0])):
            return True
        is_a_debtor = is_named and names_of(" ".join(first_text(cells, name) for name in _NAMES)) is not None
        return len(texts) == 1 and not is_a_debtor

    def _goes_on(self, record: Record, cells: Cells, merged: set[str], is_named: bool) -> bool:
        has_money = any(name in cells for name in MONEY)
        if not is_named:
            return has_money and not merged.isdisjoint(_NAMES)
        if has_money:
            return False
        if not merged.isdisjoint(MONEY):
            return True
        # Without merged cells, a joint debtor's row has no number of its own, and repeats the debt's or omits it.
        above = record.lines[0]
        own, theirs = ([first_text(line, name) for name in _OF_A_DEBT] for line in (cells, above))
        is_same_debt = any(theirs) and all(
            text in ("", other) for text, other in zip(own, theirs, strict=True)
        )
        is_same_debt &= own[:2] != ["", ""] or ORDINAL in above or not any(own)
        return is_same_debt and ORDINAL not in cells and any(name in above for name in MONEY)
