"""An SQLite file of one table, whose last column is JSON. A damaged file is rebuilt from its sound rows."""

import json
import sqlite3
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from ml.refusal import Damage, Refusal
from ml.refusal.alerts import alert
from ml.storage.databases import is_damage, remains, replace_damaged

Statement = tuple[str, Sequence[object]]


def _is_json(text: object) -> bool:
    try:
        return isinstance(text, str) and isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False


class Table(NamedTuple):
    path: Path
    name: str
    columns: str  # three, as they are declared

    def row(self, *values: object) -> Statement:
        return f"INSERT OR REPLACE INTO {self.name} VALUES (?, ?, ?)", values

    def select(self, query: str, *values: object) -> list[Any]:
        return self.run((query, values)) if self.path.exists() else []

    def run(self, *statements: Statement) -> list[Any]:
        """As one transaction; returns the rows."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                return self._execute(self.path, statements)
            except (sqlite3.Error, UnicodeDecodeError) as error:
                if not is_damage(error, self.path):
                    raise
            self._rebuild()
            return self._execute(self.path, statements)
        except (sqlite3.Error, OSError) as error:
            raise Refusal(
                "Хранилище карточек {path} недоступно: {cause}.", path=self.path, cause=error
            ) from error

    def _execute(self, path: Path, statements: Sequence[Statement]) -> list[Any]:
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute(f"CREATE TABLE IF NOT EXISTS {self.name} ({self.columns})")
            return [row for each in statements for row in connection.execute(*each)]

    def _rebuild(self) -> None:
        with tempfile.TemporaryDirectory(dir=self.path.parent) as scratch:
            self._execute(new := Path(scratch) / self.path.name, [])
            with remains(self.path, new) as rows:
                sound = [
                    self.row(*row[1:]) for row in rows(self.name) if None not in row and _is_json(row[-1])
                ]
            self._execute(new, sound)
            aside = replace_damaged(self.path, new)
        alert(
            Damage(
                "Хранилище карточек повреждено и создано заново; спасено карточек: {count}. Остальные Писарь "
                "прочитает из текста актов. Прежний файл отложен как {aside}.",
                count=len(sound),
                aside=aside,
            )
        )
