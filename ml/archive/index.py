"""The suffix index of the archive: a few segments, and a manifest that names the live ones.

The database is the truth. `refresh_index` makes the index agree with it from any state, so a killed process
or a lost file costs only time.
"""

import contextlib
import json
import shutil
import uuid
import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import TypedDict

import numpy as np
from filelock import FileLock, Timeout

from ml.archive.occurrences import Occurrences
from ml.archive.segment import Segment, token_counts, write_segment
from ml.archive.shards import court_segments
from ml.archive.store import Archive
from ml.models.vocabulary import Vocabulary, plain
from ml.refusal import Damage
from ml.refusal.alerts import alert
from ml.storage.atomic import write_atomically
from ml.storage.files import MALFORMED, checksum, erase
from ml.storage.places import court_pointer

_FORMAT = 2
_SEGMENT_TOKENS = 24_000_000  # bounds the memory and the time of one rebuild
_SAMPLE = 256


class _Entry(TypedDict):
    file: str
    acts: dict[str, int]  # digest -> tokens, in the segment's order
    counts: list[int]  # of each token
    checksum: int


def _folder(home: Path, vocabulary: Vocabulary) -> Path:
    return home / "archive" / "index" / f"{_FORMAT}-{vocabulary.fingerprint}"


def _tokens(entry: _Entry) -> int:
    return sum(entry["acts"].values())


@lru_cache(maxsize=256)
def _file_checksum(file: Path, *stamp: int) -> int:
    return checksum(file)


def _checksum(folder: Path, entry: _Entry) -> int:
    """Of the entry and its segment. A process reads a segment for this once, unless it changes."""
    status = (file := folder / entry["file"]).stat()
    listed = json.dumps([entry["acts"], entry["counts"]]).encode()
    return zlib.crc32(listed, _file_checksum(file, status.st_size, status.st_mtime_ns))


def _read_manifest(folder: Path) -> tuple[list[_Entry], bool]:
    """The listed segments that are as they were written, and whether that is all of them."""

    def is_whole(entry: _Entry) -> bool:
        with contextlib.suppress(OSError, *MALFORMED):
            return _checksum(folder, entry) == entry["checksum"]
        return False

    try:
        listed = list(json.loads((folder / "manifest.json").read_bytes()))
    except (OSError, *MALFORMED) as error:
        return [], isinstance(error, FileNotFoundError)
    whole = list(filter(is_whole, listed))
    return whole, len(whole) == len(listed)


def _read_acts(folder: Path, entry: _Entry, vocabulary: Vocabulary) -> dict[str, np.ndarray]:
    segment = Segment(folder / entry["file"], vocabulary)
    return dict(zip(entry["acts"], segment.acts(list(entry["acts"].values())), strict=True))


def indexed_acts(home: Path, vocabulary: Vocabulary) -> Iterator[tuple[str, np.ndarray]]:
    """Each act's digest and tokens, whatever the state of the database."""
    folder = _folder(home, vocabulary)
    for entry in _read_manifest(folder)[0]:
        yield from _read_acts(folder, entry, vocabulary).items()


class _Writer:
    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        self._folder, self._vocabulary = folder, vocabulary
        self.entries, is_whole = _read_manifest(folder)
        if not is_whole:
            alert(Damage("Указатель архива повреждён и строится заново. Акты не пострадали."))
            self.replace([], {})

    def read(self, entry: _Entry) -> dict[str, np.ndarray]:
        return _read_acts(self._folder, entry, self._vocabulary)

    def replace(self, old: list[_Entry], acts: dict[str, np.ndarray]) -> None:
        self.entries = [entry for entry in self.entries if entry not in old]
        if acts:
            name = f"{uuid.uuid4().hex}.segment"
            write_segment(self._folder / name, list(acts.values()), self._vocabulary)
            counts = token_counts(acts.values(), self._vocabulary)
            lengths = {digest: len(ids) for digest, ids in acts.items()}
            entry = _Entry(file=name, acts=lengths, counts=counts.tolist(), checksum=0)
            self.entries.append(entry | {"checksum": _checksum(self._folder, entry)})
        write_atomically(self._folder / "manifest.json", json.dumps(self.entries).encode())

    def add(self, acts: dict[str, np.ndarray]) -> None:
        """Takes in the smaller segments too, so that their number stays logarithmic."""
        merged, size = [], sum(map(len, acts.values()))
        for entry in sorted(self.entries, key=_tokens):
            if _tokens(entry) <= 4 * size and size + _tokens(entry) <= _SEGMENT_TOKENS:
                merged.append(entry)
                size += _tokens(entry)
                acts = self.read(entry) | acts
        self.replace(merged, acts)


def _leftovers(folder: Path, entries: list[_Entry]) -> list[Path]:
    """Dead segments and other tokenizers' indexes, which may hold removed acts."""
    live = {folder / entry["file"] for entry in entries}
    others = [each for each in folder.parent.glob("*") if each != folder]
    return [file for file in folder.parent.glob("*/*.segment") if file not in live] + others


def _sweep(folder: Path, entries: list[_Entry]) -> None:
    for leftover in _leftovers(folder, entries):
        if leftover.suffix == ".segment":
            erase(leftover)
        else:
            shutil.rmtree(leftover, ignore_errors=True)


def _batches(archive: Archive, digests: list[str], vocabulary: Vocabulary) -> Iterator[dict[str, np.ndarray]]:
    batch: dict[str, np.ndarray] = {}
    for start in range(0, len(digests), 64):
        texts = archive.texts_by_digest(digests[start : start + 64])
        encoded = vocabulary.encode_many([plain(text).strip() for text in texts.values()])
        batch.update(zip(texts, encoded, strict=True))
        if sum(map(len, batch.values())) > 0.95 * _SEGMENT_TOKENS or start + 64 >= len(digests):
            yield batch
            batch = {}


def refresh_index(
    home: Path, vocabulary: Vocabulary, report: Callable[[int], None] = lambda acts: None, wait: bool = True
) -> None:
    """On return the index holds exactly the archive's acts. `report` is told how many are left to index.

    Without `wait`, it returns at once if another process is doing this work.
    """
    if not Archive.exists(home):
        return
    folder = _folder(home, vocabulary)
    with Archive(home) as archive:
        archive.require_no_known_damage()
        entries, is_whole = _read_manifest(folder)
        is_current = {digest for entry in entries for digest in entry["acts"]} == set(archive.digests())
        if is_whole and is_current and not _leftovers(folder, entries):
            return
        with contextlib.suppress(Timeout), FileLock(home / "archive" / "index.lock", blocking=wait):
            folder.mkdir(parents=True, exist_ok=True)
            writer, wanted = _Writer(folder, vocabulary), dict.fromkeys(archive.digests())
            if not wanted.keys() >= {digest for entry in writer.entries for digest in entry["acts"]}:
                archive.check_structure()  # a damaged database must not take its acts out of the index
            for entry in writer.entries:
                if not entry["acts"].keys() <= wanted.keys():
                    writer.replace([entry], {d: ids for d, ids in writer.read(entry).items() if d in wanted})
            indexed = {digest for entry in writer.entries for digest in entry["acts"]}
            missing = [digest for digest in wanted if digest not in indexed]
            left = len(missing)
            for batch in _batches(archive, missing, vocabulary):
                report(left)
                writer.add(batch)
                left -= len(batch)
            _sweep(folder, writer.entries)


def _stamp(file: Path) -> tuple[int, int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class ArchiveIndex:
    """The index of the clerk's acts and the court's, as it was when opened."""

    def __init__(self, home: Path, vocabulary: Vocabulary) -> None:
        self._home, self._vocabulary = home, vocabulary
        self._manifest = _folder(home, vocabulary) / "manifest.json"
        self._segments: list[Segment] = []
        self._stamp = self._current_stamp()
        entries = _read_manifest(self._manifest.parent)[0] if Archive.exists(home) else []
        for entry in entries:
            with contextlib.suppress(FileNotFoundError):  # just replaced; the stamp brings the new one
                self._segments.append(Segment(self._manifest.with_name(entry["file"]), vocabulary))
        self.counts = np.zeros(vocabulary.size, np.int64) + sum(
            np.array(entry["counts"]) for entry in entries
        )
        for segment, counts in court_segments(home, vocabulary):
            self._segments.append(segment)
            self.counts += counts
        self.size = sum(segment.size for segment in self._segments)

    def _current_stamp(self) -> list[tuple[int, int, int] | None]:
        return [_stamp(self._manifest), _stamp(court_pointer(self._home))]

    def is_outdated(self) -> bool:
        return self._current_stamp() != self._stamp

    def find(self, context: np.ndarray) -> Occurrences | None:
        """Samples each segment by its share, so that several segments answer much as one would."""
        found = [
            segment.find(context, max(16, 4 * round(_SAMPLE / 4 * segment.size / self.size)))
            for segment in self._segments
        ]
        if len(found) > 1:
            return Occurrences(*map(np.concatenate, zip(*found, strict=True)))
        return found[0] if found else None
