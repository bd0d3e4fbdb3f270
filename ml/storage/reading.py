"""Reading a user's file, and turning its bytes into text."""

import re
import stat
import unicodedata
from pathlib import Path

from ml.refusal import Refusal

MB = 1024 * 1024
LARGEST_FILE = 100 * MB
LINE_END = re.compile("\r*\n|[\r\x85\u2029]")
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "cp866", "koi8-r")


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Refusal("«{name}» — не файл.", name=path)
        if status.st_size > LARGEST_FILE:
            raise Refusal("«{name}»: размер файла больше {limit} МБ.", name=path, limit=LARGEST_FILE // MB)
        return path.read_bytes()
    except FileNotFoundError as error:
        raise Refusal("Файл «{name}» не найден.", name=path) from error
    except PermissionError as error:
        raise Refusal("Нет прав на чтение файла «{name}».", name=path) from error
    except OSError as error:
        raise Refusal("Файл «{name}» не читается: {cause}.", name=path, cause=error.strerror) from error


def encoding_of(data: bytes) -> str:
    import chardet  # slow to import, and the window's start does not need it

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding="cp1251"
    )
    if (encoding := found["encoding"]) is None:
        raise Refusal("Это не документ и не текст в кодировке UTF-8, UTF-16 или windows-1251.")
    return encoding


def decode_text(data: bytes, encoding: str | None = None) -> str:
    """The text of a plain file, with "\\n" for every line end. A spoilt byte becomes U+FFFD."""
    text = data.decode(encoding or encoding_of(data), errors="replace").removeprefix("\ufeff")
    return unicodedata.normalize("NFC", LINE_END.sub("\n", text))
