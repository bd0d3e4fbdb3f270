"""The plain files that models, indexes and corpora are kept in."""

import lzma
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from ml.refusal import Refusal


def write_whole(path: Path, data: bytes) -> None:
    """A killed process leaves the old file or the new, never a part."""
    unfinished = path.with_name(f".{path.name}")
    unfinished.write_bytes(data)
    unfinished.replace(path)


@contextmanager
def open_unpacked(path: Path) -> Iterator[IO[bytes]]:
    """Reads through xz if the name ends so, and refuses a damaged file."""
    try:
        with (lzma.open if path.suffix.lower() == ".xz" else open)(path, "rb") as file:
            yield file
    except (lzma.LZMAError, EOFError) as error:
        raise Refusal("{path}: сжатый файл повреждён", path=path) from error
