"""The suffix index of the archive: a few segments, and a manifest that names the live ones.

The database is the truth. `refresh_index` makes the index agree with it from any state, so a killed process
or a lost file costs only time.
"""

import contextlib
import json
import shutil
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypedDict

import numpy as np
from filelock import FileLock

from ml.archive.occurrences import Occurrences
from ml.archive.segment import Segment, segment_bytes, write_segment
from ml.archive.store import Archive
from ml.files import write_whole
from ml.vocabulary import Vocabulary, plain

_FORMAT = 1
_SEGMENT_TOKENS = 24_000_000  # bounds the memory and the time of one rebuild
_SAMPLE = 256


class _Entry(TypedDict):
    file: str
    acts: dict[str, int]  # digest -> tokens, in the segment's order
    counts: list[int]  # of each token


def _folder(home: Path, vocabulary: Vocabulary) -> Path:
    return home / "archive" / "index" / f"{_FORMAT}-{vocabulary.fingerprint}"


def _tokens(entry: _Entry) -> int:
    return sum(entry["acts"].values())


def _read_manifest(folder: Path, vocabulary: Vocabulary) -> list[_Entry]:
    """The listed segments whose files are whole."""

    def is_whole(entry: _Entry) -> bool:
        file = folder / entry["file"]
        return file.exists() and file.stat().st_size == segment_bytes(
            _tokens(entry), len(entry["acts"]), vocabulary
        )

    try:
        return list(filter(is_whole, json.loads((folder / "manifest.json").read_bytes())))
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
        return []


class _Writer:
    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        self._folder, self._vocabulary = folder, vocabulary
        self.entries = _read_manifest(folder, vocabulary)

    def read(self, entry: _Entry) -> dict[str, np.ndarray]:
        segment = Segment(self._folder / entry["file"], self._vocabulary)
        return dict(zip(entry["acts"], segment.acts(list(entry["acts"].values())), strict=True))

    def replace(self, old: list[_Entry], acts: dict[str, np.ndarray]) -> None:
        self.entries = [entry for entry in self.entries if entry not in old]
        if acts:
            name = f"{uuid.uuid4().hex}.segment"
            write_segment(self._folder / name, list(acts.values()), self._vocabulary)
            counts = np.zeros(self._vocabulary.size, np.int64)
            for ids in acts.values():
                counts += np.bincount(ids, minlength=len(counts))
            lengths = {digest: len(ids) for digest, ids in acts.items()}
            self.entries.append({"file": name, "acts": lengths, "counts": counts.tolist()})
        write_whole(self._folder / "manifest.json", json.dumps(self.entries).encode())

    def add(self, acts: dict[str, np.ndarray]) -> None:
        """Takes in the smaller segments too, so that their number stays logarithmic."""
        merged, size = [], sum(map(len, acts.values()))
        for entry in sorted(self.entries, key=_tokens):
            if _tokens(entry) <= 4 * size and size + _tokens(entry) <= _SEGMENT_TOKENS:
                merged.append(entry)
                size += _tokens(entry)
                acts = self.read(entry) | acts
        self.replace(merged, acts)

    def sweep(self) -> None:
        """Deletes dead segments and other tokenizers' indexes, which may hold removed acts."""
        live = {entry["file"] for entry in self.entries}
        for file in self._folder.glob("*.segment"):
            if file.name not in live:
                with contextlib.suppress(PermissionError):  # Windows keeps a mapped file until the next sweep
                    file.unlink()
        for other in self._folder.parent.iterdir():
            if other != self._folder:
                shutil.rmtree(other, ignore_errors=True)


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
    home: Path, vocabulary: Vocabulary, report: Callable[[int], None] = lambda acts: None
) -> None:
    """On return the index holds exactly the archive's acts. `report` is told how many are left to index."""
    if not Archive.exists(home):
        return
    folder = _folder(home, vocabulary)
    with Archive(home) as archive:
        indexed = {digest for entry in _read_manifest(folder, vocabulary) for digest in entry["acts"]}
        if indexed == set(archive.digests()):
            return
        with FileLock(home / "archive" / "index.lock"):
            folder.mkdir(parents=True, exist_ok=True)
            writer, wanted = _Writer(folder, vocabulary), dict.fromkeys(archive.digests())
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
            writer.sweep()


class ArchiveIndex:
    """The index as it was when opened."""

    def __init__(self, home: Path, vocabulary: Vocabulary) -> None:
        self._home, self._vocabulary = home, vocabulary
        self._manifest = _folder(home, vocabulary) / "manifest.json"
        self._segments: list[Segment] = []
        self._stamp = self._current_stamp()
        entries = _read_manifest(self._manifest.parent, vocabulary)
        for entry in entries:
            with contextlib.suppress(FileNotFoundError):  # just replaced; the stamp brings the new one
                self._segments.append(Segment(self._manifest.with_name(entry["file"]), vocabulary))
        self.size = sum(segment.size for segment in self._segments)
        self.counts = np.zeros(vocabulary.size, np.int64) + sum(
            np.array(entry["counts"]) for entry in entries
        )

    def _current_stamp(self) -> tuple[int, int, int] | None:
        try:
            status = self._manifest.stat()
        except FileNotFoundError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino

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
