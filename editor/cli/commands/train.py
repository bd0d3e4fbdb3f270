"""Train on the archive, and make the result active if it is better."""

import argparse
from dataclasses import fields

from editor.cli import events
from editor.cli.options import positive
from editor.home.folder import user_home
from ml.training.court.order import OFFERED_BASES, Order
from ml.training.court.timetable import Timetable

_ROWS = {
    "alone": "Прежняя модель без архива",
    "archive": "Прежняя модель с архивом",
    "trained": "Новая модель с архивом",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--minutes", type=positive(float), help="the longest time for the whole job (15)")
    parser.add_argument(
        "--base",
        metavar="MODEL",
        help=f"starter (the default), a version, a folder, or a name to download, such as {' or '.join(OFFERED_BASES)}",
    )
    parser.add_argument(
        "--paper", action="store_true", help="128-token blocks, batch 32, Adam 5e-5, five epochs"
    )
    parser.add_argument("--rate", type=positive(float), help="the learning rate")
    parser.add_argument("--block", type=positive(int), help="tokens in a block")
    parser.add_argument("--batch", type=positive(int), help="blocks in a step")
    parser.add_argument("--epochs", type=positive(int), help="the most passes over the acts")


def run(arguments: argparse.Namespace) -> int:
    given = {field.name: value for field in fields(Order) if (value := getattr(arguments, field.name))}
    order = Order(**given)
    timetable = Timetable(order.minutes)  # before the imports, which take long on a busy PC

    from transformers.utils import logging

    from ml.training.court.retraining import retrain

    logging.disable_progress_bar()
    with events.Meter() as meter:
        outcome = retrain(user_home(), order, meter.show, events.checkpoint, timetable)
    if outcome is None:
        return 0
    figures, samples = outcome.comparison
    events.emit(
        "outcome", figures=figures, samples=samples, previous=outcome.previous, version=outcome.version
    )
    for name, (saved, precision) in figures.items():
        print(f"{_ROWS[name]}: сэкономлено {saved:.1%} нажатий при точности {precision:.1%}")
    if outcome.version:
        print(
            f"Включена новая модель {outcome.version}. Вернуть прежнюю: pisar models use {outcome.previous}"
        )
    else:
        print(f"Новая модель не лучше, поэтому осталась прежняя: {outcome.previous}")
    return 0
