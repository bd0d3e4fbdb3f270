"""The court's past acts, in SQLite."""

import datetime
import hashlib
import sqlite3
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
        digest = hashlib.sha256(text.replace("\n", " ").encode()).hexdigest()[:32]
        row = (digest, plain(title), plain(source), datetime.date.today().isoformat(), len(text), text)
        with self._db.atomic():
            added = self._db.execute("insert or ignore into acts values (null, ?, ?, ?, ?, ?, ?)", row)
            if not added.rowcount:
                return None
            self._db.execute(
                "insert into acts_fts (rowid, text) values (?, ?)", (added.lastrowid, fold(text))
            )
        return added.lastrowid

    def remove(self, ids: list[int]) -> None:
        """Removes all of the acts or, if one is not there, none."""
        with self._db.atomic():
            for act in dict.fromkeys(ids):
                self._db.execute(
                    "insert into acts_fts (acts_fts, rowid, text) values ('delete', ?, ?)",
                    (act, fold(self.text(act))),
                )
                self._db.execute("delete from acts where id = ?", (act,))
            # Until its parts are merged, the search index keeps a removed act's words on disk.
            self._db.execute("insert into acts_fts (acts_fts) values ('optimize')")
        self._db.execute("pragma wal_checkpoint(truncate)")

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
