"""Times `pisar series` against docxtpl on the same order and the same register.

    python -m tests.benchmarks.series [--rows 1000] [--rival-rows 300] [--long 10000]

Pisar is timed as a whole command, start-up included: it reads the register, declines the names, spells the
sums, works out the duty, checks each act and writes it. docxtpl only puts ready strings into the same wording
and saves; its time for `--rival-rows` is scaled to `--rows`, and its start-up and reading are not counted.
"""

import argparse
import datetime
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import docxtpl
import openpyxl

from editor.case.card.file import card_from_json
from editor.case.card.model import Party
from editor.document.flat_text import Edit, FlatText
from editor.document.formats import write_document
from editor.drafting.templates.entry import Entry
from editor.drafting.templates.fields import find_fields
from editor.drafting.templates.library import find_template
from editor.drafting.templates.shaping import Template

CARD = {
    "court": "Мировой судья судебного участка № 3 Заволжского района г. Твери",
    "judge": "Орлова Нина Павловна",
    "number": "2-15/2027",
    "date": "12.03.2027",
    "parties": [
        {
            "role": "взыскатель",
            "name": "ООО «Вектор»",
            "inn": "7707083893",
            "address": "г. Тверь, ул. Мира, д. 9",
        }
    ],
}
# Surnames are put together from syllables, so that nearly every row brings a word that no cache has seen.
SYLLABLES = (
    "ба бе во ва го гу да до же за зи ка ко ку ла ле ли ма ми мо на ни по пе ра ро ру са се та то ту ха че ша"
)
MEN = ("Иван Петрович", "Олег Ильич", "Лев Юрьевич", "Сергей Андреевич", "Рамиль Фаритович", "Павел Львович")
WOMEN = (
    "Анна Петровна",
    "Вера Ильинична",
    "Ольга Юрьевна",
    "Любовь Андреевна",
    "Нина Олеговна",
    "Юлия Львовна",
)


def debtors(count):
    chance = random.Random(0)
    for index in range(count):
        surname = "".join(chance.choices(SYLLABLES.split(), k=2)).title() + chance.choice(
            ["ров", "лин", "нев", "ков"]
        )
        names = [f"{surname} {chance.choice(MEN)}", f"{surname}а {chance.choice(WOMEN)}"]
        names = names if index % 10 == 0 else [names[index % 2]]
        born = [datetime.date(1950, 1, 1) + datetime.timedelta(chance.randrange(18000)) for _ in names]
        yield [
            index + 1,
            ", ".join(names),
            ", ".join(f"{each:%d.%m.%Y}" for each in born),
            f"г. Тверь, ул. Мира, д. {index // 80 + 1}, кв. {index % 80 + 1}",
            f"{index + 4100:06}",
            f"{chance.randint(1, 8):02}.2026–09.2026",
            chance.randrange(300_000, 15_000_000) / 100,
            chance.randrange(1, 500_000) / 100 * (index % 4 > 0),
        ]


def write_register(path, count):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(["№", "ФИО", "Дата рождения", "Адрес", "Лицевой счёт", "Период", "Долг", "Пени"])
    for row in debtors(count):
        sheet.append(row)
    book.save(path)


def time_pisar(folder, count):
    """Seconds on the clock and of the processor, and the peak of memory in MB of any one process."""
    write_register(register := folder / f"{count}.xlsx", count)
    (card := folder / "card.json").write_text(json.dumps(CARD))
    command = [
        sys.executable,
        "-m",
        "editor",
        "series",
        "order-utilities",
        register,
        folder / str(count),
        "--card",
        card,
    ]
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(
        command, check=True, capture_output=True, env={**os.environ, "PISAR_HOME": str(folder / "home")}
    )
    took, after = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    assert len(list((folder / str(count)).iterdir())) == count
    return took, sum(after[:2]) - sum(before[:2]), after.ru_maxrss / 1024


def time_docxtpl(folder, count):
    template = Template(Entry(find_template("order-utilities", folder)).read())
    card = card_from_json(CARD).with_values({"Неустойка": "1", "Лицевой счет": "1"})
    card = card.over(
        type(card)((Party("должник", "Петров Лев Ильич", details={"дата рождения": "01.01.1970"}),))
    )
    text = FlatText(template.shaped(template.choices(card)))
    spans = [span for *span, _ in find_fields(text.text)]
    tagged = text.edited([Edit(*span, f"{{{{ field{index} }}}}") for index, span in enumerate(spans)])
    write_document(tagged, path := folder / "docxtpl.docx")
    (target := folder / "docxtpl").mkdir()
    rows = list(debtors(count))
    began, used = time.perf_counter(), time.process_time()
    for number, row in enumerate(rows):
        document = docxtpl.DocxTemplate(path)
        document.render({f"field{index}": str(row[index % len(row)]) for index in range(len(spans))})
        document.save(target / f"{number}.docx")
    return time.perf_counter() - began, time.process_time() - used


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1000)
    parser.add_argument("--rival-rows", type=int, default=300)
    parser.add_argument("--long", type=int, help="also time this many rows, to show that memory stays flat")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for count in filter(None, (arguments.rows, arguments.long)):
            took, used, memory = time_pisar(Path(scratch), count)
            print(f"Pisar, {count} orders: {took:.1f} s, {used:.1f} s of processor, {memory:.0f} MB")
        took, used = (
            each * arguments.rows / arguments.rival_rows
            for each in time_docxtpl(Path(scratch), arguments.rival_rows)
        )
        print(f"docxtpl, {arguments.rows} orders: {took:.1f} s, {used:.1f} s of processor")


if __name__ == "__main__":
    main()
