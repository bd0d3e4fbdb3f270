"""Publishes this data folder's model, archive, statutes, rates, templates, autotext and regular claimants."""

import datetime
import json
import os
import shutil
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from editor.home.court.membership import Membership, one_at_a_time
from editor.home.court.publication import (
    FOLDERS,
    MANIFEST,
    MODEL,
    OBJECT_NAME,
    SMALL_FILES,
    STATUTES,
    Content,
    Progress,
    Publication,
    WrongContent,
    content_of,
    copy_checked,
    holds,
    is_publishable,
    object_path,
)
from ml.archive.shards import LISTING, index_files, plan_shards, write_shard
from ml.archive.store import Archive
from ml.models.folder import STARTER, ModelFolder
from ml.models.vocabulary import Vocabulary
from ml.refusal import Refusal
from ml.refusal.alerts import alert
from ml.storage.atomic import remove_unfinished
from ml.storage.files import erase
from ml.training.court.exchange import export_model


class Published(NamedTuple):
    publication: Publication
    moved_bytes: int


class _Upload:
    def __init__(self, folder: Path, verify: bool) -> None:
        self.files: dict[str, Content] = {}
        self.moved_bytes = 0
        self._folder, self._verify = folder, verify

    def has(self, content: Content, verify: bool = False) -> bool:
        return holds(object_path(self._folder, content), content, verify or self._verify)

    def put(self, name: str, source: Path) -> None:
        self.files[name] = content = content_of(source)
        if not self.has(content, verify=True):
            try:
                copy_checked(source, object_path(self._folder, content), content, lambda _: None)
            except WrongContent:
                raise Refusal(
                    "Файл {path} изменился во время публикации. Повторите её.", path=source
                ) from None
            self.moved_bytes += content.size

    def whole_shards(self, files: dict[str, Content], needed: set[str]) -> dict[str, dict[str, int]]:
        """The acts of each published shard that has exactly the `needed` files, undamaged."""
        shards: dict[str, dict[str, Content]] = {}
        for name, content in files.items():
            shard, _, file = name.rpartition("/")
            if shard.startswith("archive/"):
                shards.setdefault(shard, {})[file] = content
        return {
            shard: json.loads(object_path(self._folder, parts[LISTING]).read_bytes())
            for shard, parts in shards.items()
            if parts.keys() == needed
            and all(self.has(content, file == LISTING) for file, content in parts.items())
        }


def publish(
    home: Path,
    folder: Path,
    progress: Progress = lambda _: None,
    verify: bool = False,
    take_over: bool = False,
) -> Published:
    """Until the last step, clerks see the earlier publication. `verify` rereads the archive that is there."""
    folder = folder.absolute()
    with one_at_a_time(home), _scratch(home) as scratch:
        membership = Membership.read(home)
        if membership.joined:
            raise Refusal(
                "Этот компьютер получает данные из папки суда. Чтобы публиковать, выполните pisar court leave."
            )
        publisher = membership.publisher or uuid.uuid4().hex
        earlier = _earlier_files(folder, membership, take_over)
        (folder / "objects").mkdir(parents=True, exist_ok=True)
        replace(membership, publisher=publisher, publishes_to=str(folder)).write(home)
        upload, model = _Upload(folder, verify), ModelFolder.active(home)
        model.check()
        # A clerk may go back to the starter, so its index is always there.
        vocabularies = {
            each.fingerprint: each for each in (ModelFolder(STARTER).vocabulary, model.vocabulary)
        }
        acts = _put_archive(home, upload, earlier, list(vocabularies.values()), scratch, progress)
        if model.path != STARTER:
            export_model(home, model.path.name, scratch / MODEL)
            upload.put(MODEL, scratch / MODEL)
        for name, source in _other_files(home, scratch):
            upload.put(name, source)
        publication = Publication(
            publisher, f"{datetime.datetime.now():%Y-%m-%dT%H:%M:%S}", acts, upload.files
        )
        publication.write(folder)
        _sweep(folder, publication)
    return Published(publication, upload.moved_bytes)


@contextmanager
def _scratch(home: Path) -> Iterator[Path]:
    """Under one name, so that the next publication removes the acts that a killed one left there."""
    shutil.rmtree(folder := home / "court" / "outgoing", ignore_errors=True)
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _earlier_files(folder: Path, membership: Membership, take_over: bool) -> dict[str, Content]:
    """A clerk who types `publish` for `join` must not replace the court's archive with their own."""
    if not (folder / MANIFEST).exists():
        return {}
    try:
        earlier = Publication.read(folder)
        files, is_ours = earlier.files, earlier.publisher == membership.publisher
    except Refusal:
        files, is_ours = {}, membership.publishes_to == str(folder)
    if not (is_ours or take_over):
        raise Refusal(
            "В папку {folder} публикует другой компьютер. Заменить его публикацию своей: --take-over.",
            folder=folder,
        )
    return files


def _put_archive(
    home: Path,
    upload: _Upload,
    earlier: dict[str, Content],
    vocabularies: list[Vocabulary],
    scratch: Path,
    progress: Progress,
) -> int:
    if not Archive.exists(home):
        return 0
    needed = {"acts.db", LISTING, *(name for each in vocabularies for name in index_files(each))}
    with Archive(home) as archive:
        archive.require_no_known_damage()
        wanted = archive.lengths()
        kept, groups = plan_shards(upload.whole_shards(earlier, needed), wanted)
        upload.files |= {
            name: content for name, content in earlier.items() if name.rpartition("/")[0] in kept
        }
        for number, digests in enumerate(groups):
            progress(number / len(groups))
            name = uuid.uuid4().hex[:12]
            for file in write_shard(scratch / name, archive, digests, vocabularies):
                upload.put(f"archive/{name}/{file.name}", file)
            shutil.rmtree(scratch / name)
    return len(wanted)


def _other_files(home: Path, scratch: Path) -> Iterator[tuple[str, Path]]:
    if (statutes := home / STATUTES).exists():
        # Through SQLite, which gives a whole state even while another process writes.
        with (
            closing(sqlite3.connect(statutes)) as source,
            closing(sqlite3.connect(scratch / STATUTES)) as copy,
        ):
            source.backup(copy)
            copy.execute("pragma journal_mode = delete")
        yield STATUTES, scratch / STATUTES
    paths = [home / name for name in SMALL_FILES] + [
        path for name in FOLDERS for path in (home / name).rglob("*")
    ]
    for path in sorted(filter(os.path.isfile, paths)):
        if is_publishable(name := path.relative_to(home).as_posix()):
            yield name, path
        elif not any(
            part.startswith((".", "~")) for part in name.split("/")
        ):  # locks are left out in silence
            alert(Refusal("Файл {path} не опубликован: такое имя недопустимо в Windows.", path=path))


def _sweep(folder: Path, publication: Publication) -> None:
    """Nothing earlier is kept, since it may hold an act that the court has removed."""
    live = {content.sha256 for content in publication.files.values()}
    for file in (folder / "objects").iterdir():
        if OBJECT_NAME.fullmatch(file.name) and file.name not in live:
            with suppress(OSError):
                erase(file)
    remove_unfinished(folder / "objects", older_than_seconds=0)
