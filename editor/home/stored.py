"""The small files of the data folder. Each has a spare copy, which takes over when the file is damaged."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from ml.refusal import Damage, Refusal
from ml.refusal.alerts import alert
from ml.storage.atomic import write_atomically, write_refusal
from ml.storage.files import MALFORMED, set_aside
from ml.storage.reading import decode_text, read_bytes

T = TypeVar("T")


def json_object(data: bytes) -> dict[str, Any]:
    """Of a file that may have been through Notepad."""
    if not data.isascii() or b"\0" in data:
        data = decode_text(data).encode()
        if "\ufffd".encode() in data:
            raise ValueError("spoilt bytes")
    if not isinstance(stored := json.loads(data), dict):
        raise TypeError("not an object")
    return stored


def _spare(path: Path) -> Path:
    return path.parent / "spare" / path.name


def write_stored(path: Path, data: bytes) -> None:
    try:
        _spare(path).parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise write_refusal(error, path) from error
    write_atomically(path, data)
    with suppress(Refusal):
        write_atomically(_spare(path), data)


def read_stored(path: Path, parse: Callable[[bytes], T], empty: T) -> T:
    """A file that `parse` cannot read is set aside, with an alert. One that cannot be opened is refused."""
    if not os.path.exists(path):  # noqa: PTH110  Path.exists raises for a folder that may not be read
        return empty
    data = read_bytes(path)
    try:
        return parse(data)
    except (Refusal, *MALFORMED):
        pass
    try:
        aside = set_aside(path)
    except OSError as error:
        raise write_refusal(error, path) from error
    try:
        value = parse(spare := read_bytes(_spare(path)))
    except (Refusal, *MALFORMED):
        alert(
            Damage(
                "Файл {path} повреждён и начат заново. Прежний отложен как «{aside}».",
                path=path,
                aside=aside.name,
            )
        )
        return empty
    write_atomically(path, spare)
    alert(
        Damage(
            "Файл {path} повреждён и восстановлен из запасной копии. Прежний отложен как «{aside}».",
            path=path,
            aside=aside.name,
        )
    )
    return value
