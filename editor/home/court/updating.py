"""Keeps this computer's copy of the court's folder. It only ever reads that folder."""

import os
import shutil
import uuid
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from editor.home.court.membership import Membership, one_at_a_time
from editor.home.court.publication import (
    MANIFEST,
    MODEL,
    Content,
    Progress,
    Publication,
    WrongContent,
    copy_checked,
    damaged,
    holds,
    object_path,
)
from ml.refusal import Refusal
from ml.storage.atomic import write_atomically
from ml.storage.files import erase
from ml.storage.places import court_home, court_pointer

_ATTEMPTS = 3  # the court may publish again while a copy is being made
_PROGRESS_SECONDS = 0.2
_PARALLEL_COPIES = 4  # a network share answers several readers faster than one


class Updated(NamedTuple):
    publication: Publication
    moved_bytes: int
    is_new: bool


def local_publication(home: Path) -> Publication | None:
    with suppress(Refusal):
        return Publication.read(court_home(home))
    return None


def join(home: Path, folder: Path, must_answer: bool = True) -> None:
    """Only remembers the folder; `update` copies it. An installer may name a folder that is away."""
    if must_answer and Publication.read(folder).publisher == Membership.read(home).publisher:
        raise Refusal("В эту папку публикует этот же компьютер: всё, что в ней есть, у него уже есть.")
    with one_at_a_time(home):
        replace(Membership.read(home), joined=str(folder.absolute())).write(home)


def leave(home: Path) -> None:
    """Deletes the copy and the court's model. The clerk's own additions stay."""
    with one_at_a_time(home):
        replace(Membership.read(home), joined="").write(home)
        court_pointer(home).unlink(missing_ok=True)
        _sweep(home, {})
        _follow_model(home, None)


def update(home: Path, progress: Progress = lambda _: None, verify: bool = False) -> Updated:
    """After any failure the earlier copy is still in use. `verify` also rereads the files of that copy."""
    with one_at_a_time(home):
        if not (joined := Membership.read(home).joined):
            raise Refusal("Папка суда не указана. Подключитесь к ней: pisar court join ПАПКА.")
        updated = _take_latest(home, Path(joined), progress, verify)
        _sweep(home, updated.publication.files)
        _follow_model(home, updated.publication.files.get(MODEL))
    return updated


def _take_latest(home: Path, folder: Path, progress: Progress, verify: bool) -> Updated:
    publication = Publication.read(folder)
    for _ in range(_ATTEMPTS):
        try:
            return _take(home, folder, publication, progress, verify)
        except (FileNotFoundError, WrongContent):
            tried, publication = publication, Publication.read(folder)
            if tried == publication:
                break
    raise damaged(folder)


def _incoming(home: Path) -> Path:
    """Whole files that a stopped update has already copied wait here."""
    return home / "court" / "incoming"


def _take(home: Path, folder: Path, publication: Publication, progress: Progress, verify: bool) -> Updated:
    current, local = court_home(home), local_publication(home)
    sound = {
        name: content
        for name, content in (local.files if local else {}).items()
        if holds(current / name, content, verify or _was_touched(current / name, current / MANIFEST))
    }
    if local and local.files == sound == publication.files:
        return Updated(local, 0, is_new=False)
    sources = {content: object_path(_incoming(home), content) for content in publication.files.values()}
    sources |= {content: current / name for name, content in sound.items() if content in sources}
    missing = {content: path for content, path in sources.items() if not path.exists()}
    _fetch(folder, missing, progress)
    copy = current.with_name(uuid.uuid4().hex[:12])
    copy.mkdir(parents=True)
    for name, content in publication.files.items():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            os.link(sources[content], copy / name)
        except OSError:  # a FAT drive has no links
            shutil.copyfile(sources[content], copy / name)
    publication.write(copy)
    write_atomically(court_pointer(home), copy.name.encode())
    return Updated(publication, sum(content.size for content in missing), is_new=True)


def _was_touched(file: Path, manifest: Path) -> bool:
    return file.exists() and file.stat().st_mtime_ns > manifest.stat().st_mtime_ns


def _fetch(folder: Path, targets: dict[Content, Path], progress: Progress) -> None:
    total, steps = max(1, sum(content.size for content in targets)), list[int]()

    def fetch(content: Content) -> None:
        targets[content].parent.mkdir(parents=True, exist_ok=True)
        copy_checked(object_path(folder, content), targets[content], content, steps.append)

    pool = ThreadPoolExecutor(_PARALLEL_COPIES)
    try:
        running = {pool.submit(fetch, content) for content in targets}
        while running:  # progress is reported from the caller's thread alone
            done, running = wait(running, _PROGRESS_SECONDS, FIRST_EXCEPTION)
            for each in done:
                each.result()
            progress(sum(steps) / total)
    finally:
        pool.shutdown(cancel_futures=True)


def _sweep(home: Path, live: dict[str, Content]) -> None:
    """Earlier copies may hold acts that the court has removed."""
    current = court_home(home)
    shared = {(current / name).stat().st_ino for name in live}
    for folder in current.parent.glob("*/"):
        if folder != current and folder.is_dir():
            for file in filter(Path.is_file, folder.rglob("*")):
                if file.stat().st_ino not in shared:
                    erase(file)
            shutil.rmtree(folder, ignore_errors=True)


def _follow_model(home: Path, content: Content | None) -> None:
    """The court's model becomes a version here. It is made active unless the clerk has chosen another."""
    membership = Membership.read(home)
    if membership.model_sha256 == (content.sha256 if content else ""):
        return
    from ml.training.court.exchange import import_model, switch_to
    from ml.training.court.order import STARTER_NAME
    from ml.training.court.versions import Versions

    versions = Versions(home)
    name = import_model(home, court_home(home) / MODEL) if content else ""
    if name and versions.active in (STARTER_NAME, membership.model):
        switch_to(home, name)
    replace(membership, model=name, model_sha256=content.sha256 if content else "").write(home)
    if membership.model in set(versions.names()) - {name, STARTER_NAME}:
        versions.delete(membership.model)
