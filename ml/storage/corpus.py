"""Reads collections of acts stored as JSON lines."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ml.refusal import Refusal
from ml.storage.files import open_unpacked
from ml.storage.reading import UNICODE, encoding_of

CORPUS_SUFFIXES = (".jsonl", ".jsonl.xz")
_SAMPLE = 256  # bytes that tell the encoding
_LONGEST_LINE = 40_000_000  # characters: the longest act, with each letter escaped


class Record(NamedTuple):
    line: int
    text: str
    genre: str


def is_corpus(path: Path) -> bool:
    return path.name.lower().endswith(CORPUS_SUFFIXES)


def scan_corpus(path: Path) -> Iterator[Record | Refusal]:
    """Each line's act, or why that line has none. A damaged file ends with its refusal."""
    try:
        with open_unpacked(path) as file:
            encoding = encoding_of(file.peek(_SAMPLE)[:_SAMPLE], UNICODE)  # Windows PowerShell writes UTF-16
            text = io.TextIOWrapper(file, encoding, "surrogateescape")
            for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
                if len(line) == _LONGEST_LINE:
                    raise Refusal(
                        "{path}, строка {line}: она длиннее {limit} знаков",
                        path=path,
                        line=number,
                        limit=_LONGEST_LINE,
                    )
                if line.strip():
                    yield _parse(path, number, line)
    except Refusal as refusal:
        yield refusal
    except UnicodeError:
        yield Refusal("{path}: файл повреждён", path=path)


def read_corpus(path: Path) -> list[Record]:
    """All acts of a file, refusing the file at its first bad line."""
    records = []
    for record in scan_corpus(path):
        if isinstance(record, Refusal):
            raise record
        records.append(record)
    return records


def _parse(path: Path, number: int, line: str) -> Record | Refusal:
    try:
        fields = json.loads(line.encode())
    except (ValueError, RecursionError):
        return Refusal("{path}, строка {line}: это не JSON в кодировке UTF-8", path=path, line=number)
    if not isinstance(fields, dict) or not isinstance(fields.get("text"), str):
        return Refusal("{path}, строка {line}: нет текстового поля «text»", path=path, line=number)
    return Record(number, fields["text"], str(fields.get("genre", "")))
