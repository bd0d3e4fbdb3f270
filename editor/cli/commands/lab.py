"""Run the experiments of the three papers."""

import argparse

from editor.cli.lab import architectures, lines, paraphrases


def configure(parser: argparse.ArgumentParser) -> None:
    experiments = parser.add_subparsers(required=True, metavar="EXPERIMENT")
    for module in (lines, paraphrases, architectures):
        module.configure(experiments)


def run(arguments: argparse.Namespace) -> int:
    arguments.experiment(arguments)
    return 0
