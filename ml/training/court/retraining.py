"""Menchukov's workflow from the archive to an active model, for `pisar train` and so for the wizard."""

import json
import shutil
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from accelerate import Accelerator
from safetensors.numpy import load_file, save_file

from ml.archive.index import ArchiveIndex
from ml.archive.store import Archive
from ml.completion.devices import PlacedNetwork, best_device, open_network
from ml.completion.mixer import MIXER_FILE
from ml.files import MALFORMED, write_whole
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
from ml.training.court.versions import COMPARED, Versions, acts_seen_by, as_compared, note_acts_seen
from ml.training.loop import Progress, best_of
from ml.training.machine import make_accelerator, named_shortages
from ml.training.mixing import collect_examples, fit_mixer, scratch_archive

Stage = Literal["download", "prepare", "mix", "compare", "repeat"]
Report = Callable[[Stage, float], None]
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
    report_stage: Report = lambda stage, done: None,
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
        previous, version = ModelFolder.working(home).path.name, None
        comparison = _judge(home, archive, order, base, parts, report)
        if comparison.is_better and best_of(history).step:
            note_acts_seen(folder := work / "model", acts_seen_by(base.path) | set(parts.training))
            if accelerator.num_processes == 1 and _is_worth_repeating(order, parts, history):
                rest = replace(order, minutes=order.minutes - history[-1].seconds / 60)
                folder = _repeat_on_every_act(base, archive, parts, rest, work, accelerator, report)
            about = _about(order, base, len(acts_seen_by(folder)), comparison, history)
            switch_to(home, version := Versions(home).add(folder, about))
        drop_order(home)
        return Outcome(comparison, previous, version, history)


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
    home: Path, archive: Archive, order: Order, base: ModelFolder, parts: Parts, report: Report
) -> Comparison:
    model = ModelFolder(work_folder(home) / "model")
    characters = int(min(30_000, 1000 + 3000 * order.minutes))
    report("mix", 0)
    shutil.rmtree(scratch := work_folder(home) / "scratch", ignore_errors=True)
    scratch.mkdir()
    indexed = filter(None, CleanActs(archive, parts.training[:_MOST_INDEXED]))
    scratch_home = scratch_archive(indexed, model.vocabulary, scratch)
    validation, test = list(CleanActs(archive, parts.validation)), list(CleanActs(archive, parts.test))
    _refit(model, base, validation, scratch_home, characters, partial(report, "mix"))
    old = as_compared(ModelFolder.working(home).path)
    return compare(scratch_home, old, model.path, test, characters, partial(report, "compare"))


def _is_worth_repeating(order: Order, parts: Parts, history: list[Progress]) -> bool:
    """When much of the archive was held out, half the time is left, and the passes did not overfit."""
    is_small = len(parts.validation + parts.test) > len(parts.training) / 10
    return is_small and history[-1].seconds < 30 * order.minutes and best_of(history).done > 0.75


def _repeat_on_every_act(
    base: ModelFolder,
    archive: Archive,
    parts: Parts,
    order: Order,
    work: Path,
    accelerator: Accelerator,
    report: Report,
) -> Path:
    """The model that was compared stays inside the new one, for the next comparison needs unseen acts too."""
    acts = parts.training + parts.validation + parts.test
    whole = parts._replace(training=acts, characters=parts.characters * len(acts) // len(parts.training))
    fine_tune(
        base, archive, whole, order, work / "whole", accelerator, lambda row: report("repeat", row.done)
    )
    shutil.copy(work / "model" / MIXER_FILE, folder := work / "whole" / "model")
    shutil.copytree(work / "model", folder / COMPARED, dirs_exist_ok=True)
    note_acts_seen(folder, acts_seen_by(base.path) | set(acts))
    return folder


def _about(
    order: Order, base: ModelFolder, acts: int, comparison: Comparison, history: list[Progress]
) -> dict[str, Any]:
    return {
        "order": asdict(order) | {"base": base.path.name if Path(order.base).is_absolute() else order.base},
        "acts": acts,
        "figures": {name: figures._asdict() for name, figures in comparison.figures.items()},
        "history": [row._asdict() for row in history],
    }
