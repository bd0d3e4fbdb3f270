"""Other wordings, after Gumennikov."""

import argparse
from pathlib import Path
from typing import Any

from editor.cli import events
from editor.cli.lab import acts_at, add_experiment, read_lines
from editor.cli.options import positive
from editor.home.folder import user_home
from ml.refusal import Refusal


def configure(experiments: Any) -> None:
    parser = add_experiment(experiments, "align", _align)
    parser.add_argument("texts", nargs=2, type=Path, metavar="FILE")

    parser = add_experiment(experiments, "mine", _mine)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="acts; the archive by default")
    parser.add_argument(
        "--spread", action="store_true", help="also put the mined phrases into other sentences"
    )

    parser = add_experiment(experiments, "paraphraser", _train)
    parser.add_argument(
        "--pairs", type=Path, help="as `align` and `mine` print them; by default, mines the archive"
    )
    parser.add_argument(
        "--out", type=Path, help="train a new model into this file; by default, tune the editor's"
    )
    parser.add_argument(
        "--plain", action="store_true", help="the paper's model, without attention and copying"
    )
    parser.add_argument("--minutes", type=positive(float), default=5)


def _align(arguments: argparse.Namespace) -> None:
    """Print the matching sentences of two parallel texts, a tab between them."""
    from editor.intake.acts import read_texts
    from ml.models.vocabulary import plain
    from ml.training.lab.alignment import align

    first, second = (plain("\n".join(read_texts([path]))) for path in arguments.texts)
    for pair in align(first, second):
        print(*pair, sep="\t")


def _mine(arguments: argparse.Namespace) -> None:
    """Print the sentences of acts that say the same in other words, a tab between them, without names or numbers."""
    from ml.training.lab.mining import mine_pairs, stock_sentences, training_pairs, written

    acts = acts_at(arguments.paths)
    for pair in training_pairs(acts) if arguments.spread else mine_pairs(stock_sentences(acts)):
        print(*map(written, pair), sep="\t")


def _train(arguments: argparse.Namespace) -> None:
    """Train the paraphraser."""
    from ml.generators.wording import Wording
    from ml.models.folder import own_paraphraser
    from ml.training.lab import paraphrasing
    from ml.training.lab.mining import training_pairs
    from ml.training.machine import named_shortages

    if arguments.plain and not arguments.out:
        raise Refusal("Для --plain укажите файл модели: --out.")
    pairs = [] if arguments.pairs else training_pairs(acts_at([]))
    for number, line in enumerate(read_lines(arguments.pairs) if arguments.pairs else (), 1):
        sides = [tuple(Wording(side).pieces) for side in line.strip().split("\t")]
        if len(sides) != 2:
            raise Refusal(
                "{path}, строка {line}: нужны два предложения через табуляцию",
                path=arguments.pairs,
                line=number,
            )
        pairs.append((sides[0], sides[1]))
    with named_shortages():
        if arguments.out:
            network = paraphrasing.train_new(pairs, not arguments.plain, arguments.minutes, events.checkpoint)
        else:
            network = paraphrasing.tune_shipped(pairs, arguments.minutes, events.checkpoint)
        network.save(arguments.out or own_paraphraser(user_home()))
