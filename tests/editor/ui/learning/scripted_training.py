"""Stands in for `pisar` in the window's child processes. Its `train` reports as the real one, and learns nothing."""

import shutil
import sys
import time

from editor.cli import events
from editor.cli.main import main
from editor.home.folder import user_home
from ml.models.folder import STARTER
from ml.refusal import Refusal
from ml.training.court.order import Order, drop_order, place_order, unfinished_order
from ml.training.court.versions import Versions
from tests.editor.cli.test_models_commands import ABOUT

FIGURES = {"alone": (0.7, 0.6), "archive": (0.8, 0.7), "trained": (0.85, 0.7)}
SAMPLES = [("заслоняет вид на", " к", " каланчу")]


def train(home):
    """The first run stops after two checkpoints and waits to be killed. The second ends when `go-on` exists."""
    events.serve_window()
    if not (home / "archive" / "acts.db").exists():
        events.warn(Refusal("Слишком мало текста."), "failed")
        return 2
    if not unfinished_order(home):
        place_order(home, Order(5))
    for step in range(2):
        events.emit(
            "checkpoint", step=step, done=step / 4, seconds=step, training_loss=2.0, scores={"loss": 2.0}
        )
    while not (home / "go-on").exists():
        time.sleep(0.02)
    Versions(home).use(version := Versions(home).add(shutil.copytree(STARTER, home / "new"), ABOUT))
    drop_order(home)
    events.emit("outcome", figures=FIGURES, samples=SAMPLES, previous="starter", version=version)
    return 0


if __name__ == "__main__":
    sys.exit(train(user_home()) if sys.argv[1] == "train" else main())
