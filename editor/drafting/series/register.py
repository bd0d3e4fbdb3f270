"""Finds the table in a sheet: its title, its headings, and the rows below them."""

import re
from dataclasses import dataclass
from pathlib import Path

from editor.drafting.series.cells import date_of, names_of, sum_of, text_of
from editor.drafting.series.headings import meaning_of
from editor.drafting.series.sheets import Cell, Sheet, read_sheets
from ml.refusal import Refusal

_LOWEST_HEADING = 50  # rows of letterhead and title above the table
_MOST_TIERS = 3
_SLASHED = re.compile(r"(\d\d?)/(\d\d?)/(\d{4})")


@dataclass(frozen=True)
class Register:
    path: Path
    sheet: Sheet
    title: str  # whatever stands above the table, or on a cover sheet
    headings: tuple[str, ...]  # unique; the tiers of a merged heading are joined
    first_row: int  # an index into the sheet's rows
    sheets: tuple[str, ...]  # every sheet of the file that holds a table, this one too


def _is_data(cell: Cell) -> bool:
    if not isinstance(cell, str):
        return True
    if not cell or meaning_of(cell).field:
        return False
    return sum_of(cell) is not None or date_of(cell) is not None or names_of(cell) is not None


def _is_tier(row: list[Cell]) -> bool:
    """A title or the name of a street has one cell, and a debtor's row has figures or a name."""
    return sum(cell != "" for cell in row) > 1 and not any(map(_is_data, row))


def _joined(sheet: Sheet, top: int, depth: int) -> list[str]:
    tiers = [[text_of(cell) for cell in row] for row in sheet.rows[top : top + depth]]
    headings = []
    for column in range(len(tiers[0])):
        for index, tier in enumerate(tiers[:-1]):
            # A heading over several columns stands only in the first of them, and CSV does not say so.
            is_over_others = column > 0 and any(
                lower[column - 1] and lower[column] for lower in tiers[index + 1 :]
            )
            if (
                not tier[column]
                and is_over_others
                and not any(upper[column] != upper[column - 1] for upper in tiers[:index])
            ):
                tier[column] = tier[column - 1]
        headings.append(" ".join(dict.fromkeys(filter(None, (tier[column] for tier in tiers)))))
    return headings


def _known(headings: list[str]) -> int:
    return len({meaning_of(each).field for each in headings} - {""})


def _find_headings(sheet: Sheet) -> tuple[int, int, list[str]]:
    """Their first row, how many rows they take, and the headings. A table without any starts at its data."""
    rows = sheet.rows[:_LOWEST_HEADING]
    is_tier = [_is_tier(row) for row in rows]
    found = [
        (top, depth, _joined(sheet, top, depth))
        for top in range(len(rows))
        for depth in range(_MOST_TIERS, 0, -1)
        if is_tier[top : top + depth] == [True] * depth
    ]
    if found:
        # Rows of a letterhead may adjoin the headings, but they are narrower and do not say what columns hold.
        return max(
            found,
            key=lambda each: (
                _known(each[2]),
                not any(is_tier[each[0] + each[1] :][:1]),
                _known(_joined(sheet, each[0], 1)) > 0,
            ),
        )
    lone = next(
        (at for at, row in enumerate(rows) if len(row) == 1 and meaning_of(text_of(row[0])).field), None
    )
    if lone is not None:
        return lone, 1, _joined(sheet, lone, 1)
    top = next((at for at, row in enumerate(rows) if any(map(_is_data, row))), len(sheet.rows))
    return top, 0, [""] * (len(rows[0]) if rows else 0)


def _unique(headings: list[str]) -> tuple[str, ...]:
    return tuple(
        f"{each or 'Столбец'} ({at + 1})" if not each or each in headings[:at] else each
        for at, each in enumerate(headings)
    )


def _settle_slashed_dates(sheet: Sheet) -> None:
    """«03/04/1975» could be read in two ways, unless other dates of the sheet show which figure is the day."""
    dates = [
        (row, at, date)
        for row in sheet.rows
        for at, cell in enumerate(row)
        if isinstance(cell, str) and (date := _SLASHED.fullmatch(cell))
    ]
    days = {figure for *_, date in dates for figure in (1, 2) if int(date[figure]) > 12}
    for row, at, date in dates if len(days) == 1 else ():
        row[at] = f"{int(date[max(days)]):02}.{int(date[3 - max(days)]):02}.{date[3]}"


def read_register(path: Path, sheet_name: str = "") -> Register:
    """Of several sheets, the named one, or else the first that is most like a register."""
    sheets = read_sheets(path)
    covers = [each for each in sheets[:-1] if all(sum(cell != "" for cell in row) < 2 for row in each.rows)]
    tables = [(sheet, *_find_headings(sheet)) for sheet in sheets if sheet not in covers]
    tables = [each for each in tables if any(any(row) for row in each[0].rows[each[1] + each[2] :])]
    if not tables:
        raise Refusal("В реестре «{name}» нет ни одной строки с данными.", name=path.name)
    names = tuple(each[0].name for each in tables)
    if sheet_name and sheet_name not in names:
        raise Refusal(
            "В реестре нет листа «{sheet}» с таблицей. Есть: {sheets}.",
            sheet=sheet_name,
            sheets=", ".join(names),
        )
    sheet, top, depth, headings = max(tables, key=lambda each: (each[0].name == sheet_name, _known(each[3])))
    _settle_slashed_dates(sheet)
    above = [*(row for each in covers for row in each.rows[:_LOWEST_HEADING]), *sheet.rows[:top]]
    title = "\n".join(filter(None, (" ".join(filter(None, map(text_of, row))) for row in above)))
    return Register(path, sheet, title, _unique(headings), top + depth, names)
