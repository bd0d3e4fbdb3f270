"""One library file: an SQLite database of editions and their articles, with a full-text index."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ml.facts.laws import Law
from ml.refusal import Damage, Refusal
from ml.russian.morphology import fold
from ml.statutes.statute import Article, Edition
from ml.storage.databases import is_damage

_VERSION = 1
# The index stores no text of its own, and has е for ё.
_SCHEMA = f"""
create table if not exists editions (id integer primary key autoincrement, law text not null, volume text not null,
    date text not null, top_division text not null, first text not null, last text not null, is_whole not null);
create table if not exists articles (id integer primary key, edition integer not null, number text not null,
    title text not null, text text not null, unique (edition, number));
create virtual table if not exists words using fts5(title, text, content='',
    tokenize='unicode61 remove_diacritics 0');
pragma user_version = {_VERSION};
"""
_TITLE_WEIGHT = 8  # a word in an article's title says more than one in its text
_WAIT_SECONDS = 60


class Shelf(NamedTuple):
    """`stamp` changes with the file, so whatever is cached under a shelf stays true."""

    path: Path
    stamp: tuple[int, int]

    @classmethod
    def at(cls, path: Path) -> "Shelf | None":
        try:
            status = path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return cls(path, (status.st_mtime_ns, status.st_size)) if status.st_size else None


@contextmanager
def _connected(path: Path, mode: str = "ro") -> Iterator[sqlite3.Connection]:
    """Each use has its own connection, so any thread may read, and the file is never held open."""
    try:
        uri = f"file:{quote(str(path))}?mode={mode}"  # SQLite refuses what `as_uri` makes of a network path
        with closing(sqlite3.connect(uri, uri=True, timeout=_WAIT_SECONDS)) as connection, connection:
            if connection.execute("pragma user_version").fetchone()[0] > _VERSION:
                raise Refusal("Библиотека законов {path} создана более новой версией Писаря.", path=path)
            yield connection
    except (sqlite3.Error, ValueError, TypeError) as error:
        if isinstance(error, sqlite3.Error) and not is_damage(error, path):
            raise Refusal(
                "Библиотека законов {path} недоступна: {reason}", path=path, reason=error
            ) from error
        raise Damage(
            "Библиотека законов {path} повреждена. Удалите этот файл и добавьте законы снова.", path=path
        ) from error


@lru_cache(maxsize=8)
def editions_on(shelf: Shelf) -> dict[int, Edition]:
    with _connected(shelf.path, "rw" if Path(f"{shelf.path}-journal").exists() else "ro") as connection:
        return _editions(connection)


def _editions(connection: sqlite3.Connection) -> dict[int, Edition]:
    rows = connection.execute("select * from editions")
    return {row[0]: Edition(Law(**json.loads(row[1])), *row[2:]) for row in rows}


@lru_cache(maxsize=2048)
def article_on(shelf: Shelf, edition: int, number: str) -> Article | None:
    with _connected(shelf.path) as connection:
        row = connection.execute(
            "select number, title, text from articles where edition = ? and number = ?", (edition, number)
        ).fetchone()
    return Article(*row) if row else None


@lru_cache(maxsize=64)
def numbers_on(shelf: Shelf, edition: int) -> tuple[str, ...]:
    with _connected(shelf.path) as connection:
        return tuple(
            row[0] for row in connection.execute("select number from articles where edition = ?", (edition,))
        )


@lru_cache(maxsize=512)
def matches_on(shelf: Shelf, query: str, limit: int) -> tuple[tuple[float, int, str], ...]:
    """The rank, the edition and the number of each article that an FTS5 query finds, best first."""
    with _connected(shelf.path) as connection:
        rows = connection.execute(
            f"""select score, edition, number from (select rowid, bm25(words, {_TITLE_WEIGHT}, 1) as score
            from words where words match ? order by score limit ?) as found join articles on id = found.rowid""",
            (query, limit),
        )
        return tuple(sorted(rows))


@contextmanager
def _writing(path: Path) -> Iterator[sqlite3.Connection]:
    with _connected(path, "rwc") as connection:
        connection.execute("pragma cache_spill = off")  # readers are then locked out for the commit alone
        connection.executescript(f"begin immediate; {_SCHEMA}")
        yield connection


def store(path: Path, edition: Edition, articles: list[Article]) -> None:
    """In place of the same edition, if it was added before."""
    with _writing(path) as connection:
        for number, known in _editions(connection).items():
            if known.law.is_same(edition.law) and known[1:3] == edition[1:3] and known[4:6] == edition[4:6]:
                _delete(connection, number)
        row = (json.dumps(edition.law._asdict(), ensure_ascii=False), *edition[1:])
        added = connection.execute("insert into editions values (null, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
        for article in articles:
            stored = connection.execute("insert into articles values (null, ?, ?, ?, ?)", (added, *article))
            connection.execute(
                "insert into words (rowid, title, text) values (?, ?, ?)",
                (stored.lastrowid, fold(article.title), fold(article.text)),
            )


def discard(path: Path, editions: list[int]) -> None:
    with _writing(path) as connection:
        for edition in editions:
            _delete(connection, edition)


def _delete(connection: sqlite3.Connection, edition: int) -> None:
    rows = connection.execute("select id, title, text from articles where edition = ?", (edition,)).fetchall()
    connection.executemany(
        "insert into words (words, rowid, title, text) values ('delete', ?, ?, ?)",
        [(number, fold(title), fold(text)) for number, title, text in rows],
    )
    connection.execute("delete from articles where edition = ?", (edition,))
    connection.execute("delete from editions where id = ?", (edition,))
