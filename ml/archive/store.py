"""The court's past acts, in SQLite."""

import datetime
import hashlib
import os
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from types import TracebackType
from typing import NamedTuple, Self

from sqlite_utils import Database, Migrations

from ml.archive.query import full_text_query, snippet
from ml.refusal import Refusal
from ml.russian.morphology import fold
from ml.vocabulary import plain

LONGEST_ACT = 5_000_000
_migrations = Migrations("archive")


@_migrations()
def create_acts(db: Database) -> None:
    # AUTOINCREMENT: a removed act's id never comes to mean another act.
    db.execute(
        """create table acts (id integer primary key autoincrement, digest text not null unique,
        title text not null, source text not null, added text not null, characters integer not null,
        text text not null)"""
    )
    # It stores no text of its own, and indexes the text with е for ё.
    db.execute(
        "create virtual table acts_fts using fts5(text, content='', tokenize='unicode61 remove_diacritics 0')"
    )


@_migrations()
def create_exclusions_and_files(db: Database) -> None:
    # A path is excluded with the digests of its acts, so that their copies elsewhere stay out too.
    db.execute(
        "create table exclusions (path text not null, digest text not null, primary key (digest, path))"
    )
    db.execute("create table files (path text primary key, stamp text not null)")
    db.execute("create index acts_by_source on acts (source)")


def digest_of(text: str) -> str:
    """The same for two texts that differ only in layout."""
    return hashlib.sha256(plain(text).strip().replace("\n", " ").encode()).hexdigest()[:32]


def _storable(path: str) -> str:
    """A file name need not be valid Unicode."""
    return path.encode(errors="replace").decode()


def _is_under(source: str, path: str) -> bool:
    """«acts.jsonl:7» is a line of «acts.jsonl»."""
    source, path = os.path.normcase(_storable(source)), os.path.normcase(path).rstrip(os.sep)
    return source == path or source.startswith((path + os.sep, path + ":"))


class Entry(NamedTuple):
    id: int
    title: str
    source: str
    added: str
    characters: int


class Hit(NamedTuple):
    id: int
    title: str
    snippet: str


class Archive:
    """One connection, for one thread. Use it in a `with` block, which commits and names a database's faults."""

    def __init__(self, home: Path) -> None:
        self._path = self._file(home)
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._db = Database(sqlite3.connect(self._path, timeout=60))
            self._db.enable_wal()
            self._db.execute("pragma secure_delete = on")
            _migrations.apply(self._db)
        except sqlite3.DatabaseError as error:
            raise self._refusal(error) from error

    @staticmethod
    def _file(home: Path) -> Path:
        return home / "archive" / "acts.db"

    @classmethod
    def exists(cls, home: Path) -> bool:
        return cls._file(home).exists()

    def _refusal(self, error: BaseException) -> Refusal:
        return Refusal("Архив {path} недоступен: {reason}", path=self._path, reason=error)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self._db.close()
        if isinstance(error, sqlite3.DatabaseError):
            raise self._refusal(error) from error

    def add(self, text: str, title: str, source: str = "") -> int | None:
        """Stores an act for good and returns its id, or None if it is there already, whatever its layout."""
        if len(text) > LONGEST_ACT:
            raise Refusal("{path}: акт длиннее {limit} знаков", path=source or title, limit=LONGEST_ACT)
        text = plain(text).strip()
        if not text:
            raise Refusal("{path}: нет текста", path=source or title)
        digest = digest_of(text)
        excluded = self._db.execute("select 1 from exclusions where digest = ?", (digest,)).fetchone()
        if excluded or self.is_excluded(source):
            raise Refusal("{path}: исключён из архива", path=source or title)
        row = (digest, plain(title), _storable(source), datetime.date.today().isoformat(), len(text), text)
        with self._db.atomic():
            added = self._db.execute("insert or ignore into acts values (null, ?, ?, ?, ?, ?, ?)", row)
            if not added.rowcount:
                return None
            self._db.execute(
                "insert into acts_fts (rowid, text) values (?, ?)", (added.lastrowid, fold(text))
            )
        return added.lastrowid

    def remove(self, ids: list[int], exclusions: Iterable[tuple[str, str]] = ()) -> None:
        """Removes all of the acts or, if one is not there, none."""
        with self._db.atomic():
            self._db.conn.executemany("insert or ignore into exclusions values (?, ?)", exclusions)
            for act in dict.fromkeys(ids):
                self._db.execute(
                    "insert into acts_fts (acts_fts, rowid, text) values ('delete', ?, ?)",
                    (act, fold(self.text(act))),
                )
                self._db.execute("delete from acts where id = ?", (act,))
            # Until its parts are merged, the search index keeps a removed act's words on disk.
            if ids:
                self._db.execute("insert into acts_fts (acts_fts) values ('optimize')")
        self._db.execute("pragma wal_checkpoint(truncate)")

    def exclude(self, path: str, texts: Iterable[str] = ()) -> int:
        """Keeps out for good the acts under a path, and `texts` from anywhere. Returns how many it removed."""
        path, digests = _storable(path), set(map(digest_of, texts))
        rows = self._db.execute("select id, digest, source from acts")
        found = {act: digest for act, digest, source in rows if digest in digests or _is_under(source, path)}
        self.remove(list(found), [(path, digest) for digest in {"", *digests, *found.values()}])
        return len(found)

    def exclude_acts(self, ids: list[int]) -> None:
        """As `remove`, and each act's file and its copies stay out."""
        sources = {entry.id: entry.source or f"#{entry.id}" for entry in self.entries()}
        digests = {act: digest_of(self.text(act)) for act in ids}
        self.remove(ids, [(sources[act], each) for act, digest in digests.items() for each in (digest, "")])

    def allow(self, path: str) -> None:
        with self._db.atomic():
            if not self._db.execute("delete from exclusions where path = ?", (_storable(path),)).rowcount:
                raise Refusal("{path}: нет в списке исключений", path=path)

    def exclusions(self) -> list[str]:
        return [path for (path,) in self._db.execute("select path from exclusions where digest = ''")]

    def is_excluded(self, source: str) -> bool:
        return any(_is_under(source, path) for path in self.exclusions())

    def has_read(self, file: str, stamp: str) -> bool:
        found = self._db.execute("select 1 from files where path = ? and stamp = ?", (_storable(file), stamp))
        return found.fetchone() is not None

    def note_read(self, file: str, stamp: str) -> None:
        with self._db.atomic():
            self._db.execute("insert or replace into files values (?, ?)", (_storable(file), stamp))

    def earlier_versions(self, source: str, text: str) -> list[int]:
        rows = self._db.execute(
            "select id from acts where source = ? and digest != ?", (_storable(source), digest_of(text))
        )
        return [act for (act,) in rows]

    def text(self, act: int) -> str:
        row = self._db.execute("select text from acts where id = ?", (str(act),)).fetchone()
        if row is None:
            raise Refusal("В архиве нет акта с номером {id}", id=act)
        return str(row[0])

    def entries(self) -> list[Entry]:
        rows = self._db.execute("select id, title, source, added, characters from acts order by id")
        return [Entry(*row) for row in rows]

    def search(self, query: str, limit: int = 20) -> list[Hit]:
        """Acts that hold every word of the query in some form, best first."""
        expression = full_text_query(plain(query))
        if not expression:
            raise Refusal("В запросе нет ни слов, ни чисел")
        rows = self._db.execute(
            """select id, title, acts.text from
            (select rowid, rank from acts_fts where acts_fts match ? order by rank limit ?) as found
            join acts on id = found.rowid order by found.rank""",
            (expression, limit),
        )
        return [Hit(act, title, snippet(text, query)) for act, title, text in rows]

    def digests(self) -> list[str]:
        return [digest for (digest,) in self._db.execute("select digest from acts order by digest")]

    def texts_by_digest(self, digests: list[str]) -> dict[str, str]:
        marks = ", ".join("?" * len(digests))
        return dict(self._db.execute(f"select digest, text from acts where digest in ({marks})", digests))
