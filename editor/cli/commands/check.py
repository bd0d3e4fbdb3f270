"""Check an act before it is signed. Exits with 1 when something is found."""

import argparse
import json
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FILE", type=Path, help="the act, in any format that Pisar opens")
    parser.add_argument("--json", action="store_true", help="print a list of {kind, text, message}")


def run(arguments: argparse.Namespace) -> int:
    from editor.case.act import Act
    from editor.case.store import recall_case
    from editor.document.formats import read_document
    from editor.drafting.check import check, quote
    from editor.home.folder import user_home
    from ml.refusal import Refusal

    home, act = user_home(), Act(read_document(arguments.source))
    if not act.text.strip():
        raise Refusal("В файле «{name}» нет текста: проверять нечего.", name=arguments.source.name)
    findings = [
        {"kind": each.kind, "text": quote(act, each), "message": each.message}
        for each in check(act, home, recall_case(home, arguments.source, act))
    ]
    if arguments.json:
        print(json.dumps(findings, ensure_ascii=False, indent=2))
    else:
        lines = [
            f"{each['kind']}: «{' '.join(each['text'].split())}». {each['message']}" for each in findings
        ]
        print("\n".join(lines) or "Замечаний нет.")
    return int(bool(findings))
