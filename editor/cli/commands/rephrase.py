"""Print other wordings of a sentence, one a line; with none, print nothing."""

import argparse


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sentence", nargs="+", metavar="SENTENCE")


def run(arguments: argparse.Namespace) -> int:
    from editor.home import user_home
    from ml.generators.rephraser import Rephraser
    from ml.vocabulary import plain

    for wording in Rephraser.open(user_home()).rephrase(
        plain(" ".join(arguments.sentence)).replace("\n", " ")
    ):
        print(wording)
    return 0
