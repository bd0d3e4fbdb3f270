"""Replace literal text, case-sensitively, in the body, notes, text boxes, headers and footers."""

import argparse
import re
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", type=Path, help="the document")
    parser.add_argument("target", metavar="OUT", type=Path, help="the file to write; an old one is replaced")
    parser.add_argument("old", metavar="OLD", help="the text to find, within one paragraph")
    parser.add_argument("new", metavar="NEW", help="the text to put in its place")
    parser.add_argument("--track", action="store_true", help="record the replacements as tracked changes")
    parser.add_argument(
        "--author", default="", help="the author of tracked changes; by default the login name"
    )


def run(arguments: argparse.Namespace) -> int:
    from dataclasses import replace

    from editor.cli.output import name_losses, require_target, write_target
    from editor.document import formats
    from editor.document.changes.draft import Draft
    from editor.document.changes.replacing import replace_everywhere
    from ml.refusal import Refusal

    source, target = arguments.source, arguments.target
    if not arguments.old:
        raise Refusal("Не указано, что заменять: OLD пуст.")
    require_target(target, source)
    if arguments.track:
        formats.require_tracking(target.suffix)
    document = formats.read_document(source)
    draft = Draft(replace(document, tracks_changes=arguments.track), arguments.author)
    count = replace_everywhere(draft, re.compile(re.escape(arguments.old)), lambda _: arguments.new)
    document = replace(draft.document, tracks_changes=document.tracks_changes)
    write_target(document, target, copy_of=source)
    name_losses(formats.losses(document, target.suffix), target)
    print(f"Замен: {count}")
    return 0
