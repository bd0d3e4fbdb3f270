"""Write a copy of an act for publication, with private persons and their data masked."""

import argparse
import sys
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", type=Path, help="the act; it is never changed")
    parser.add_argument("target", metavar="OUT", type=Path, help="the .docx, .odt, .txt or .pdf to write")


def run(arguments: argparse.Namespace) -> int:
    from editor.case.act import Act
    from editor.case.card.case import CaseFile
    from editor.cli.output import name_losses, require_target, write_target
    from editor.document.formats import read_document
    from editor.document.model import SLIGHT
    from editor.drafting.case_store import recall_case
    from editor.drafting.publication.copy import Publication, find_maskings, published_copy
    from editor.home.folder import user_home

    require_target(arguments.target, arguments.source)
    document = read_document(arguments.source)
    case = recall_case(user_home(), arguments.source, Act(document)) or CaseFile()
    act = Publication(document, case.card)
    maskings = [each for each in find_maskings(act) if each.is_default]
    write_target(published_copy(act, maskings), arguments.target, copy_of=arguments.source)
    name_losses(document.losses - SLIGHT, arguments.target)
    print(f"pisar: замен: {len(maskings)}. Прочитайте копию перед публикацией.", file=sys.stderr)
    return 0
