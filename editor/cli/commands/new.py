"""Fill a template from a case card. Fields that the card does not fill stay in square brackets."""

import argparse
import sys
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("template", metavar="TEMPLATE", help="a file, or a name such as civil-decision")
    parser.add_argument("target", metavar="OUT", type=Path, help="the .docx, .odt, .txt or .pdf to write")
    parser.add_argument("--card", metavar="FILE", type=Path, help="the case card, as JSON")


def run(arguments: argparse.Namespace) -> int:
    from editor.case.act import Act
    from editor.case.card.file import read_card
    from editor.case.card.model import Card
    from editor.cli.output import require_target, write_target
    from editor.drafting.case_store import keep_case, read_profile
    from editor.drafting.templates.fields import Field, find_fields
    from editor.drafting.templates.library import find_template, new_from_template
    from editor.home.folder import user_home

    home = user_home()
    template = find_template(arguments.template, home)
    require_target(arguments.target, *filter(None, (template, arguments.card)))
    card = (read_card(arguments.card) if arguments.card else Card()).over(read_profile(home))
    document, case = new_from_template(template, card, home)
    write_target(document, arguments.target)
    act = Act(document)
    keep_case(home, arguments.target, act, case)
    if unfilled := dict.fromkeys(
        str(Field(each.name, detail=each.detail)) for *_, each in find_fields(act.text) if each.name
    ):
        print(f"pisar: осталось заполнить: {' '.join(unfilled)}.", file=sys.stderr)
    return 0
