"""The court's archive as it is published: shards that never change, each a database with its ready index.

A shard is a folder with `acts.db`, `acts.json` (digests and lengths), and for each tokenizer a suffix array
and its token counts.
"""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
from sqlite_utils import Database

from ml.archive.segment import Segment, token_counts, write_segment
from ml.archive.store import Archive, Hit, no_such_act, search_in
from ml.models.vocabulary import Vocabulary
from ml.refusal import Damage
from ml.refusal.alerts import alert
from ml.storage.files import MALFORMED
from ml.storage.places import court_home

LISTING = "acts.json"
FIRST_COURT_ID = 1_000_000_000
"""Added to the ids of the court's acts, so that they never meet the clerk's own."""

# Sizes are in characters. New acts join a shard that stays small, so that a day's work moves a few megabytes.
_SMALL_SHARD, _LARGEST_SHARD = 1_000_000, 100_000_000
# Every shard costs a suggestion one more search, so when this many stand under a size, they are merged.
_MOST_UNDER = {2_000_000: 4, 10_000_000: 6, 50_000_000: 8}
_ACTS_AT_ONCE = 64

Acts = Mapping[str, int]
"""Each act's length, by its digest."""


def plan_shards(published: Mapping[str, Acts], wanted: Acts) -> tuple[list[str], list[list[str]]]:
    """The names of the shards that stay, and the digests of each shard to write."""
    sizes = {name: sum(acts.values()) for name, acts in published.items() if acts.keys() <= wanted.keys()}

    def unpublished() -> dict[str, int]:
        held = {digest for name in sizes for digest in published[name]}
        return {digest: length for digest, length in wanted.items() if digest not in held}

    if new := sum(unpublished().values()):
        smallest = min(sizes, key=sizes.__getitem__, default=None)
        if smallest and sizes[smallest] + new <= _SMALL_SHARD:
            del sizes[smallest]
        for limit, most in _MOST_UNDER.items():
            small = [name for name, size in sizes.items() if size < limit]
            if len(small) >= most:
                sizes = {name: size for name, size in sizes.items() if name not in small}
    groups: list[list[str]] = []
    room = 0
    for digest, length in unpublished().items():
        if length > room:
            groups.append([])
            room = _LARGEST_SHARD
        groups[-1].append(digest)
        room -= length
    return list(sizes), groups


def index_files(vocabulary: Vocabulary) -> tuple[str, str]:
    return f"{vocabulary.fingerprint}.segment", f"{vocabulary.fingerprint}.json"


def write_shard(
    folder: Path, archive: Archive, digests: list[str], vocabularies: Sequence[Vocabulary]
) -> list[Path]:
    """Returns the shard's files. The paths on the publishing computer stay out of them."""
    tokens: list[list[np.ndarray]] = [[] for _ in vocabularies]
    lengths: dict[str, int] = {}
    with Archive(folder) as shard:
        for start in range(0, len(digests), _ACTS_AT_ONCE):
            texts = archive.copy_to(shard, digests[start : start + _ACTS_AT_ONCE], FIRST_COURT_ID)
            lengths |= {digest: len(text) for digest, text in texts.items()}
            for encoded, vocabulary in zip(tokens, vocabularies, strict=True):
                encoded += vocabulary.encode_many(list(texts.values()))
        shard.seal()
    (listing := folder / LISTING).write_text(json.dumps(lengths))
    files = [Archive.file(folder), listing]
    for encoded, vocabulary in zip(tokens, vocabularies, strict=True):
        segment, counts = (folder / name for name in index_files(vocabulary))
        write_segment(segment, encoded, vocabulary)
        counts.write_text(json.dumps(token_counts(encoded, vocabulary).tolist()))
        files += [segment, counts]
    return files


def _shard_folders(home: Path) -> list[Path]:
    return sorted(court_home(home).glob("archive/*"))


def _damaged() -> Damage:
    return Damage("Копия архива суда повреждена. Её восстановит команда pisar court update --verify.")


def court_segments(home: Path, vocabulary: Vocabulary) -> Iterator[tuple[Segment, np.ndarray]]:
    """Each with its token counts. There are none for a tokenizer that the court did not publish for."""
    for folder in _shard_folders(home):
        segment, counts = (folder / name for name in index_files(vocabulary))
        try:
            counted = np.array(json.loads(counts.read_bytes()), np.int64).reshape(vocabulary.size)
            yield Segment(segment, vocabulary), counted
        except FileNotFoundError:
            continue
        except (OSError, *MALFORMED):
            alert(_damaged())


class Shard(Archive):
    """Read-only. The file came from another computer, so its schema may call no function with side effects."""

    def __init__(self, file: Path) -> None:
        self._home, self._path = file.parent, file
        try:
            self._db = Database(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro&immutable=1", uri=True))
            self._db.execute("pragma trusted_schema = off")
        except sqlite3.Error as error:
            raise self._refusal(error) from error

    def _damaged(self) -> Damage:
        return _damaged()


@contextmanager
def all_archives(home: Path) -> Iterator[list[Archive]]:
    """The clerk's own archive, if there is one, and then the court's shards. Ids are unique among them."""
    with ExitStack() as stack:
        own = [stack.enter_context(Archive(home))] if Archive.exists(home) else []
        yield own + [stack.enter_context(Shard(folder / "acts.db")) for folder in _shard_folders(home)]


def search_all(home: Path, query: str, limit: int = 20) -> list[Hit]:
    """As `Archive.search`, over the clerk's acts and the court's. An act that both hold is given once."""
    with all_archives(home) as archives:
        return search_in(archives, query, limit)


def text_of(home: Path, act: int) -> str:
    """Of the clerk's act or the court's."""
    with all_archives(home) as archives:
        for archive in archives:
            if archive.has(act):
                return archive.text(act)
    raise no_such_act(act)
