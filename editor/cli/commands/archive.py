"""Add, search, list and remove the court's past acts."""

import argparse
import sys
from pathlib import Path

from editor.home import user_home
from ml.refusal import Refusal


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    add = actions.add_parser("add", help="add files, folders or .jsonl[.xz] with a text field")
    add.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    add.set_defaults(action=_add)
    search = actions.add_parser("search", help="print the id, title and a passage of the acts that match")
    search.add_argument("query", nargs="+", metavar="QUERY")
    search.add_argument("--limit", type=int, default=20)
    search.set_defaults(action=_search)
    actions.add_parser("list", help="print each act's id, date, length and source").set_defaults(action=_list)
    remove = actions.add_parser("remove", help="remove acts from search and suggestions")
    remove.add_argument("ids", nargs="+", type=int, metavar="ID")
    remove.set_defaults(action=_remove)


def run(arguments: argparse.Namespace) -> int:
    return int(arguments.action(arguments))


def _refresh_index() -> None:
    from ml.archive.index import refresh_index
    from ml.models import ModelFolder

    vocabulary = ModelFolder.active(user_home()).vocabulary
    refresh_index(
        user_home(), vocabulary, lambda left: print(f"Осталось внести в указатель: {left}", file=sys.stderr)
    )


def _add(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from editor.acts import read_acts
    from ml.archive.store import Archive

    added = repeated = failed = 0
    with Archive(user_home()) as archive:
        for act in tqdm(read_acts(arguments.paths), unit=" акт", disable=None):
            try:
                if isinstance(act, Refusal):
                    raise act
                if archive.add(act.text, act.title, act.source) is None:
                    repeated += 1
                else:
                    added += 1
            except Refusal as refusal:
                failed += 1
                tqdm.write(f"pisar: {refusal}", file=sys.stderr)
    _refresh_index()
    print(f"Добавлено: {added}; уже были в архиве: {repeated}; не прочитано: {failed}")
    return 2 if failed and not added + repeated else 0


def _search(arguments: argparse.Namespace) -> int:
    from ml.archive.store import Archive

    with Archive(user_home()) as archive:
        for hit in archive.search(" ".join(arguments.query), arguments.limit):
            print(*hit, sep="\t")
    return 0


def _list(arguments: argparse.Namespace) -> int:
    from ml.archive.store import Archive

    with Archive(user_home()) as archive:
        for entry in archive.entries():
            print(entry.id, entry.added, entry.characters, entry.source, sep="\t")
    return 0


def _remove(arguments: argparse.Namespace) -> int:
    from ml.archive.store import Archive

    with Archive(user_home()) as archive:
        archive.remove(arguments.ids)
    _refresh_index()
    print(f"Удалено: {len(set(arguments.ids))}")
    return 0
