"""The user's dictionary: a UTF-8 text file, one word a line."""

from pathlib import Path

from editor.document.atomic import write_atomically, write_refusal
from ml.refusal import Refusal


class UserWords:
    def __init__(self, home: Path) -> None:
        self._path = home / "dictionary.txt"

    def read(self) -> list[str]:
        try:
            return self._path.read_text(encoding="utf-8-sig").split()
        except FileNotFoundError:
            return []
        except (OSError, UnicodeError) as error:
            raise Refusal(
                "Словарь {path} не читается. Он должен быть в кодировке UTF-8.", path=self._path
            ) from error

    def change(self, add: frozenset[str] = frozenset(), remove: frozenset[str] = frozenset()) -> None:
        """Starts from the file, so words added in another window stay."""
        words = sorted((set(self.read()) | add) - remove, key=str.lower)
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise write_refusal(error, self._path) from error
        write_atomically(self._path, "".join(f"{word}\n" for word in words).encode())
