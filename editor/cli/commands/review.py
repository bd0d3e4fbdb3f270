"""Accept or reject every tracked change. Comments stay."""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("decision", choices=("accept", "reject"))
    parser.add_argument("source", metavar="IN", type=Path, help="the document")
    parser.add_argument("target", metavar="OUT", type=Path, help="the file to write; an old one is replaced")


def run(arguments: argparse.Namespace) -> int:
    from editor.cli.output import name_losses, require_target, write_target
    from editor.document import formats
    from editor.document.changes.revisions import list_revisions, settled
    from editor.document.model import Loss
    from ml.refusal import Refusal

    source, target, accept = arguments.source, arguments.target, arguments.decision == "accept"
    require_target(target, source)
    document = formats.read_document(source)
    if Loss.TRACKED_CHANGES in document.losses and not accept:
        raise Refusal(
            "Исправления в файле «{name}» можно только принять. Сначала сохраните его как DOCX в Word или LibreOffice.",
            name=source,
        )
    count, document = len(list_revisions(document)), settled(document, accept)
    write_target(document, target, copy_of=source)
    name_losses(formats.losses(document, target.suffix) - {Loss.TRACKED_CHANGES}, target)
    print(f"{'Принято' if accept else 'Отклонено'} исправлений: {count}")
    return 0
