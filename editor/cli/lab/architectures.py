"""GPT against T5, after Menchukov."""

import argparse
from pathlib import Path
from typing import Any

from editor.cli import events
from editor.cli.lab import add_experiment
from editor.cli.options import positive
from editor.home.folder import user_home


def configure(experiments: Any) -> None:
    parser = add_experiment(experiments, "rouge", _compare)
    parser.add_argument(
        "training", type=Path, metavar="TRAINING", help="acts: a file, a folder or .jsonl[.xz]"
    )
    parser.add_argument("test", type=Path, metavar="TEST", help="other acts")
    parser.add_argument("--minutes", type=positive(float), default=3, help="for each model (3)")
    parser.add_argument(
        "--gpt", metavar="MODEL", help="a folder or a name: ai-forever/rugpt3medium_based_on_gpt2"
    )
    parser.add_argument("--t5", metavar="MODEL", help="a folder or a name: cointegrated/rut5-base")


def _compare(arguments: argparse.Namespace) -> None:
    """Train a GPT and a T5 model on the same acts, small and new unless named, and print ROUGE on continuations."""
    from editor.intake.acts import read_texts
    from ml.training.court.bases import find_base
    from ml.training.lab.architectures import Kind, train_and_score
    from ml.training.machine import named_shortages

    training, test = read_texts([arguments.training]), read_texts([arguments.test])
    names: dict[Kind, str | None] = {"gpt": arguments.gpt, "t5": arguments.t5}
    with events.Meter() as meter:
        bases = {
            kind: find_base(user_home(), name, meter.stage("download"))
            for kind, name in names.items()
            if name
        }
    print("model\tparameters\tsteps\tROUGE-1\tROUGE-2\tROUGE-L\tROUGE-Lsum")
    for kind in names:
        with named_shortages():
            result = train_and_score(
                kind, bases.get(kind), training, test, arguments.minutes, events.checkpoint
            )
        print(kind, *result[:2], *(f"{value:.3f}" for value in result.rouge.values()), sep="\t", flush=True)
