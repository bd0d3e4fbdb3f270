"""Pisar's page counts beside LibreOffice's, for the DOC and DOCX files under some folders.

    python -m tests.benchmarks.page_counts KEEP FOLDER...

LibreOffice's PDFs are kept in KEEP and made only once. Both programs show tracked changes.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import pypdfium2

from editor.document.formats import read_document
from editor.ui.pdf import Printout, require_application
from ml.refusal import Refusal


def libreoffice_pdfs(files: list[Path], keep: Path) -> dict[Path, Path]:
    keep.mkdir(parents=True, exist_ok=True)
    pdfs = {file: keep / f"{file.stem}_{file.suffix[1:]}.pdf" for file in files}
    copies = [
        shutil.copy(file, pdf.with_suffix(file.suffix)) for file, pdf in pdfs.items() if not pdf.exists()
    ]
    if copies:
        profile = f"-env:UserInstallation={(keep / 'profile').resolve().as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", keep, *copies]
        subprocess.run(command, check=True, capture_output=True)
    return pdfs


def count_pages(file: Path) -> int | None:
    try:
        printout = Printout(read_document(file), "markup")
    except Refusal:
        return None
    return printout.pages.finish()


def main(keep: Path, *folders: Path) -> None:
    require_application()
    files = sorted(
        file for folder in folders for file in folder.rglob("*") if file.suffix in (".doc", ".docx")
    )
    equal = long = long_equal = 0
    for file, pdf in libreoffice_pdfs(files, keep).items():
        ours, theirs = count_pages(file), len(pypdfium2.PdfDocument(pdf)) if pdf.exists() else 0
        equal += ours == theirs
        long, long_equal = long + (theirs > 1), long_equal + (ours == theirs > 1)
        if ours != theirs:
            print(f"{file.name}: Pisar {ours}, LibreOffice {theirs}")
    print(
        f"Equal in {equal} of {len(files)} files, and in {long_equal} of the {long} that have several pages."
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
