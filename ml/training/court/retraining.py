"""Menchukov's workflow from the archive to an active model, for `pisar train` and so for the wizard."""

import gc
import json
import shutil
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from accelerate import Accelerator

from ml.archive.store import Archive
from ml.completion.mixer import MIXER_FILE
from ml.models.folder import ModelFolder
from ml.storage.atomic import write_atomically
from ml.storage.files import MALFORMED
from ml.training.court.acts import Parts, split_archive
from ml.training.court.bases import find_base
from ml.training.court.comparison import Comparison
from ml.training.court.exchange import switch_to
from ml.training.court.fitting import fine_tune
from ml.training.court.order import (
    Order,
    drop_order,
    only_training,
    place_order,
    unfinished_order,
    work_folder,
)
from ml.training.court.trial import Trial
from ml.training.court.versions import COMPARED, Versions, acts_seen_by, as_compared, note_acts_seen
from ml.training.loop import Progress, best_of
from ml.training.machine import make_accelerator, named_shortages

Stage = Literal["download", "prepare", "mix", "compare", "repeat"]


class Outcome(NamedTuple):
    comparison: Comparison
    previous: str
    """The model that was active."""
    version: str | None
    """The new model, now active; None when it was no better, and so was not kept."""
    history: list[Progress]


def retrain(
    home: Path,
    order: Order,
    report_stage: Callable[[Stage, float], None] = lambda stage, done: None,
    report_checkpoint: Callable[[Progress], None] = lambda progress: None,
) -> Outcome | None:
    """Goes on with an unfinished training of the same order. The active model changes only as the last step.

    Under `accelerate launch`, only the main process reports and gets the outcome.
    """
    accelerator, work = make_accelerator(), work_folder(home)
    is_main = accelerator.is_main_process
    with only_training(home) if is_main else nullcontext(), named_shortages(), Archive(home) as archive:
        report = report_stage if is_main else lambda stage, done: None
        with accelerator.main_process_first():
            base = ModelFolder(find_base(home, order.base, partial(report, "download")))
            parts = _parts(home, archive, order, base, partial(report, "prepare"))
        history = fine_tune(base, archive, parts, order, work, accelerator, report_checkpoint)
        if not is_main:
            return None
        report("mix", 0)
        old, folder, version = ModelFolder.working(home).path, work / "model", None
        trial = Trial(ModelFolder(folder), archive, parts.training, order.minutes)
        trial.refit(base, parts.validation, partial(report, "mix"))
        comparison = trial.against(as_compared(old), parts.test, partial(report, "compare"))
        if comparison.is_better and best_of(history).step:
            note_acts_seen(folder, acts_seen_by(base.path) | set(parts.training))
            if accelerator.num_processes == 1 and _is_worth_repeating(order, parts, history):
                rest = replace(order, minutes=order.minutes - history[-1].seconds / 60)
                folder = _repeat(trial, base, archive, parts, rest, accelerator, partial(report, "repeat"))
            about = _about(order, base, len(acts_seen_by(folder)), comparison, history)
            switch_to(home, version := Versions(home).add(folder, about))
        gc.collect()  # the spent completers still map the index of the acts, which Windows would not delete
        drop_order(home)
        return Outcome(comparison, old.name, version, history)


def _parts(
    home: Path, archive: Archive, order: Order, base: ModelFolder, report: Callable[[float], None]
) -> Parts:
    """A training goes on only while all its acts are still in the archive."""
    file = work_folder(home) / "acts.json"
    with suppress(FileNotFoundError, *MALFORMED):
        parts = Parts(*json.loads(file.read_bytes()))
        acts = {*parts.training, *parts.validation, *parts.test}
        if unfinished_order(home) == order and acts.issubset(archive.digests()):
            return parts
    base.check()  # a damaged base is refused before an unfinished training is dropped
    seen = acts_seen_by(base.path) | acts_seen_by(as_compared(ModelFolder.working(home).path))
    parts = split_archive(archive, seen, report)
    place_order(home, order)
    write_atomically(file, json.dumps(parts).encode())
    return parts


def _is_worth_repeating(order: Order, parts: Parts, history: list[Progress]) -> bool:
    """When much of the archive was held out, half the time is left, and the passes did not overfit."""
    is_small = len(parts.validation + parts.test) > len(parts.training) / 10
    return is_small and history[-1].seconds < 30 * order.minutes and best_of(history).done > 0.75


def _repeat(
    trial: Trial,
    base: ModelFolder,
    archive: Archive,
    parts: Parts,
    order: Order,
    accelerator: Accelerator,
    report: Callable[[float], None],
) -> Path:
    """Trains again, on every act. The compared model stays inside, for the next comparison needs unseen acts too."""
    compared, held_out = trial.model.path, parts.validation + parts.test
    work, acts = compared.with_name("whole"), parts.training + held_out
    whole = parts._replace(training=acts, characters=parts.characters * len(acts) // len(parts.training))
    fine_tune(base, archive, whole, order, work, accelerator, lambda row: report(0.7 * row.done))
    shutil.copytree(compared, work / "model" / COMPARED, dirs_exist_ok=True)
    trial.refit(base, held_out, lambda done: report(0.7 + 0.3 * done))
    shutil.copy(compared / MIXER_FILE, work / "model")
    note_acts_seen(work / "model", acts_seen_by(base.path) | set(acts))
    return work / "model"


def _about(
    order: Order, base: ModelFolder, acts: int, comparison: Comparison, history: list[Progress]
) -> dict[str, Any]:
    return {
        "order": asdict(order) | {"base": base.path.name if Path(order.base).is_absolute() else order.base},
        "acts": acts,
        "figures": {name: figures._asdict() for name, figures in comparison.figures.items()},
        "history": [row._asdict() for row in history],
    }
