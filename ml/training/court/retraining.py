"""Menchukov's workflow from the archive to an active model, for `pisar train` and so for the wizard."""

import json
import shutil
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from safetensors.numpy import load_file, save_file

from ml.archive.index import ArchiveIndex
from ml.archive.store import Archive
from ml.completion.devices import PlacedNetwork, best_device, open_network
from ml.completion.mixer import MIXER_FILE
from ml.files import write_whole
from ml.models import ModelFolder
from ml.training.court.acts import CleanActs, Parts, split_archive
from ml.training.court.bases import find_base
from ml.training.court.comparison import Comparison, compare, fit_caution, spans_to_type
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
from ml.training.court.versions import Versions, acts_seen_by
from ml.training.loop import Progress, best_of
from ml.training.machine import make_accelerator, named_shortages
from ml.training.mixing import collect_examples, fit_mixer, scratch_archive

Stage = Literal["download", "prepare", "mix", "compare"]
_MOST_INDEXED = 2000  # the comparison builds an index of its own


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
        outcome = _judge(home, archive, order, base, parts, history, report)
        drop_order(home)
        return outcome


def _parts(
    home: Path, archive: Archive, order: Order, base: ModelFolder, report: Callable[[float], None]
) -> Parts:
    """A training goes on only while all its acts are still in the archive."""
    file = work_folder(home) / "acts.json"
    if unfinished_order(home) == order and file.exists():
        parts = Parts(*json.loads(file.read_bytes()))
        if set(archive.digests()).issuperset([*parts.training, *parts.validation, *parts.test]):
            return parts
    base.check()  # a damaged base is refused before an unfinished training is dropped
    parts = split_archive(
        archive, acts_seen_by(base.path) | acts_seen_by(ModelFolder.working(home).path), report
    )
    place_order(home, order)
    write_whole(file, json.dumps(parts).encode())
    return parts


def _refit(
    model: ModelFolder,
    base: ModelFolder,
    acts: list[str],
    home: Path,
    characters: int,
    report: Callable[[float], None],
) -> None:
    """The mixer, and then the bar for speaking. The archive in `home` must not hold `acts`."""
    placed, index = (
        PlacedNetwork(partial(open_network, model), best_device()),
        ArchiveIndex(home, model.vocabulary),
    )
    examples = [
        example
        for text, span in spans_to_type(acts, 4 * characters)
        for example in collect_examples(text, span, placed, model.vocabulary, [index, index, index, None])
    ]
    save_file(weights := fit_mixer(examples, load_file(base.fitted(MIXER_FILE))), model.path / MIXER_FILE)
    report(0.4)
    caution = fit_caution(home, model.path, acts, characters)
    save_file(weights | {"caution": np.array([caution], np.float32)}, model.path / MIXER_FILE)


def _judge(
    home: Path,
    archive: Archive,
    order: Order,
    base: ModelFolder,
    parts: Parts,
    history: list[Progress],
    report: Callable[[Stage, float], None],
) -> Outcome:
    versions, model = Versions(home), ModelFolder(work_folder(home) / "model")
    previous = ModelFolder.working(home).path.name
    characters = int(min(30_000, 1000 + 3000 * order.minutes))
    report("mix", 0)
    shutil.rmtree(scratch := work_folder(home) / "scratch", ignore_errors=True)
    scratch.mkdir()
    indexed = filter(None, CleanActs(archive, parts.training[:_MOST_INDEXED]))
    scratch_home = scratch_archive(indexed, model.vocabulary, scratch)
    _refit(
        model,
        base,
        list(CleanActs(archive, parts.validation)),
        scratch_home,
        characters,
        partial(report, "mix"),
    )
    test, old = list(CleanActs(archive, parts.test)), ModelFolder.working(home).path
    comparison = compare(scratch_home, old, model.path, test, characters, partial(report, "compare"))
    if not comparison.is_better or best_of(history).step == 0:
        return Outcome(comparison, previous, None, history)
    about = {
        "order": asdict(order) | {"base": base.path.name if Path(order.base).is_absolute() else order.base},
        "acts": len(parts.training),
        "figures": {name: figures._asdict() for name, figures in comparison.figures.items()},
        "history": [row._asdict() for row in history],
    }
    name = versions.add(model.path, about, acts_seen_by(base.path) | set(parts.training))
    switch_to(home, name)
    return Outcome(comparison, previous, name, history)
