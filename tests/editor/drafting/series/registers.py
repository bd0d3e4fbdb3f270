"""Small registers for the tests, and a whole series made of one."""

from pathlib import Path

import openpyxl

from editor.case.card.file import card_from_json
from editor.drafting.series.register import read_register
from editor.drafting.series.rows import Rows
from editor.drafting.series.template import read_series_template
from editor.drafting.templates.entry import Entry
from editor.drafting.templates.library import find_template

REGISTER = Path(__file__).parents[3] / "cases" / "case" / "register.xlsx"
SHARED = {
    "court": "Мировой судья судебного участка № 3 Заволжского района г. Твери",
    "judge": "Орлова Нина Павловна",
    "number": "2-99/2027",
    "date": "12.03.2027",
}
CLAIMANT = {
    "role": "взыскатель",
    "name": "ООО «Вектор»",
    "inn": "7707083893",
    "address": "г. Тверь, ул. Мира, д. 9",
}
CARD = card_from_json({**SHARED, "parties": [CLAIMANT]})


def workbook(path, rows, merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(path)
    return path


def rows_of(register, home, template="order-utilities", card=CARD, corrected=None):
    read = read_series_template(Entry(find_template(str(template), home)).read())
    return Rows(read, read_register(register), card, home, corrected or {})


def csv_rows(text, home, tmp_path, **options):
    (path := tmp_path / "реестр.csv").write_text(text, "cp1251")
    return rows_of(path, home, **options)
