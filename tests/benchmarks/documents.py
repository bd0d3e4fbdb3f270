"""Times reading, editing, comparing and saving large documents, and LibreOffice at the same jobs.

    python tests/benchmarks/documents.py [BIG.docx] [--libreoffice]

The acts are invented. BIG.docx is any large real file, such as a code of laws.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path
from random import Random

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
sys.path.insert(0, str(Path(__file__).parents[2]))

from PySide6.QtGui import QGuiApplication

from editor.document import snapshot
from editor.document.changes.replacing import replace_everywhere
from editor.document.compare import compared
from editor.document.formats import parse, serialise
from editor.document.model import Document, Row, Table
from editor.ui.text.rich_text import RichText
from editor.ui.view.editor import Editor
from tests.editor.document.office import Office
from tests.editor.document.samples import REASONS, cell, paragraph

PARAGRAPHS_IN_200_PAGES = 1500


@contextmanager
def timed(title):
    wall, processor = time.perf_counter(), time.process_time() + sum(os.times()[2:4])
    yield
    processor = time.process_time() + sum(os.times()[2:4]) - processor
    print(f"{title:<58}{time.perf_counter() - wall:7.3f} s, of the processor {processor:7.3f} s", flush=True)


def two_acts():
    """In the second, every fifth paragraph is reworded, and one in fifty is removed or added."""
    random, words = Random(1), REASONS.split()
    old = [" ".join([*random.choices(words, k=38), str(number)]) for number in range(PARAGRAPHS_IN_200_PAGES)]
    new = []
    for number, line in enumerate(old):
        reworded = " ".join(random.choice(words) if random.random() < 0.1 else word for word in line.split())
        new += [reworded if number % 5 == 0 else line] * (number % 50 != 7) + [REASONS] * (number % 50 == 30)
    return [serialise(Document([paragraph(line) for line in lines]), ".docx") for lines in (old, new)]


def work_in(title, data):
    with timed(f"{title}: read"):
        document = parse(data, ".docx")
    with timed(f"{title}: hand to the window"):
        editor = Editor(RichText(document))
    editor.move_to(editor.text.characterCount() // 2)
    with timed(f"{title}: 100 keys, without painting"):
        for letter in "суд решил " * 10:
            editor.type_text(letter)
    with timed(f"{title}: Enter"):
        editor.new_paragraph()
    with timed(f"{title}: replace a common word"):
        replace_everywhere(editor.text.draft, re.compile("суд"), lambda _: "СУД")
    with timed(f"{title}: recovery copy"):
        snapshot.to_json(editor.text.snapshot())
    with timed(f"{title}: save"):
        serialise(editor.text.snapshot(), ".docx")


def against_libreoffice(folder, big):
    def run(*command):
        subprocess.run(command, check=True, capture_output=True)

    office, pisar = Office(folder / "profile"), [sys.executable, "-m", "editor"]
    with timed("compare, whole command: Pisar"):
        run(*pisar, "compare", folder / "old.docx", folder / "new.docx", folder / "ours.docx")
    with timed("compare, whole command: LibreOffice"):
        office.compare(folder / "old.docx", folder / "new.docx", folder / "theirs.docx")
    assert b"<w:ins " in zipfile.ZipFile(folder / "theirs.docx").read("word/document.xml")
    if big:
        with timed(f"{big.name} to TXT, whole command: Pisar"):
            run(*pisar, "convert", big, folder / "ours.txt")
        with timed(f"{big.name} to TXT, whole command: LibreOffice"):
            run(*office.command, "--convert-to", "txt", "--outdir", folder, big)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("big", nargs="?", type=Path)
    parser.add_argument("--libreoffice", action="store_true")
    arguments, _application = parser.parse_args(), QGuiApplication([])
    old, new = two_acts()
    if arguments.libreoffice:
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "old.docx").write_bytes(old)
            (Path(folder) / "new.docx").write_bytes(new)
            return against_libreoffice(Path(folder), arguments.big)
    with timed("two 200-page acts: read, compare and write"):
        serialise(compared(parse(old, ".docx"), parse(new, ".docx"), "Коваль"), ".docx")
    work_in("200 pages", old)
    rows = [Row([cell(f"суд {row}-{column}") for column in range(5)]) for row in range(5000)]
    work_in("5,000 rows", serialise(Document([Table(rows, [90.0] * 5), paragraph("Итого")]), ".docx"))
    if arguments.big:
        work_in(arguments.big.name, arguments.big.read_bytes())


if __name__ == "__main__":
    main()
