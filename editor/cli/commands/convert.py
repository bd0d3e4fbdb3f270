"""Convert a document to the format that OUT's extension names: .docx, .odt, .txt or .pdf."""

import argparse
import sys
from pathlib import Path

from ml.refusal import Refusal


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="IN", type=Path, help="a DOCX, DOC, RTF, ODT, HTML, TXT or PDF file"
    )
    parser.add_argument("target", metavar="OUT", type=Path, help="the file to write; an old one is replaced")


def run(arguments: argparse.Namespace) -> int:
    from editor.document import formats
    from editor.document.model import describe

    source, target = arguments.source, arguments.target
    is_pdf = target.suffix.lower() == ".pdf"
    if not is_pdf:
        formats.require_writable(target.suffix)
    if formats.same_file(source, target):
        raise Refusal("«{name}» — исходный файл: укажите для результата другое имя.", name=target)
    document = formats.read_document(source)
    if is_pdf:
        from editor.ui.pdf import export_pdf

        export_pdf(document, target)
    else:
        formats.write_document(document, target)
    if document.losses:
        print(f"pisar: в «{target.name}» не перенесены: {describe(document.losses)}.", file=sys.stderr)
    return 0
