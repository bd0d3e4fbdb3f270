"""The user's dictionary: a text file, one word a line."""

from pathlib import Path

from editor.home.stored import read_stored, write_stored
from ml.storage.reading import decode_text


def _parse(data: bytes) -> list[str]:
    words = decode_text(data).split()
    if any("\0" in word or "\ufffd" in word for word in words):
        raise ValueError("not words")
    return words


class UserWords:
    def __init__(self, home: Path) -> None:
        self._path = home / "dictionary.txt"

    def read(self) -> list[str]:
        return read_stored(self._path, _parse, [])

    def change(self, add: frozenset[str] = frozenset(), remove: frozenset[str] = frozenset()) -> None:
        """Starts from the file, so words added in another window stay."""
        words = sorted((set(self.read()) | add) - remove, key=str.lower)
        write_stored(self._path, "".join(f"{word}\n" for word in words).encode())
