"""A publication on disk. This is a stored format.

`publication.json` lists files by their place in a data folder. Their bytes lie in `objects/`, named by SHA-256
and never changed, so replacing the list publishes everything in one step.
"""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ml.refusal import Refusal
from ml.storage.atomic import replacing, write_atomically
from ml.storage.files import MALFORMED
from ml.storage.reading import cause_of

FORMAT = 1
MANIFEST = "publication.json"
MODEL = "model.pisar-model"
STATUTES = "laws.sqlite"
SMALL_FILES = ("autotext.json", "claimants.json")
FOLDERS = ("legal", "templates")
OBJECT_NAME = re.compile(r"[0-9a-f]{64}")
# Not empty, not hidden or «..», and with nothing that means a drive, a stream or a folder on Windows.
_NAME_PART = re.compile(r'(?![.~])[^\\/:*?"<>|\x00-\x1f]{1,255}(?<![. ])')
_CHUNK = 2**20
_LARGEST_MANIFEST = 32 * 2**20

Progress = Callable[[float], None]


class Content(NamedTuple):
    sha256: str
    size: int


class WrongContent(Exception):
    """A file is not what the list says."""


@dataclass(frozen=True)
class Publication:
    publisher: str  # a random name of the data folder that publishes
    published: str  # the local time, in ISO form
    acts: int
    files: dict[str, Content]

    def write(self, folder: Path) -> None:
        stored = {"format": FORMAT, **vars(self)}
        write_atomically(
            folder / MANIFEST, json.dumps(stored | {"checksum": _checksum(stored)}, indent=1).encode()
        )

    @classmethod
    def read(cls, folder: Path) -> "Publication":
        try:
            with (folder / MANIFEST).open("rb") as file:
                stored = json.loads(file.read(_LARGEST_MANIFEST))
            if stored["format"] > FORMAT:
                raise Refusal(
                    "Папку суда {folder} опубликовал более новый Писарь. Обновите программу.", folder=folder
                )
            files = {name: Content(*content) for name, content in stored["files"].items()}
            if stored.pop("checksum") != _checksum(stored) or not all(
                map(_is_allowed, files, files.values())
            ):
                raise ValueError("not as published")
            return cls(str(stored["publisher"]), str(stored["published"]), int(stored["acts"]), files)
        except OSError as error:
            raise Refusal(
                "Папка суда {folder} недоступна или в ней ничего не опубликовано: {cause}.",
                folder=folder,
                cause=cause_of(error, folder),
            ) from error
        except MALFORMED as error:
            raise damaged(folder) from error


def damaged(folder: Path) -> Refusal:
    return Refusal(
        "Публикация в папке {folder} повреждена, и Писарь её не берёт. Администратору нужно выполнить "
        "pisar court publish --verify.",
        folder=folder,
    )


def _checksum(stored: dict[str, object]) -> str:
    return hashlib.sha256(json.dumps(stored, sort_keys=True).encode()).hexdigest()


def is_publishable(name: str) -> bool:
    """Only data has a place, and every place is inside the copy."""
    top, *rest = name.split("/")
    is_known = top in ((*FOLDERS, "archive") if rest else (MODEL, STATUTES, *SMALL_FILES))
    return is_known and all(map(_NAME_PART.fullmatch, rest))


def _is_allowed(name: str, content: Content) -> bool:
    return is_publishable(name) and bool(OBJECT_NAME.fullmatch(content.sha256)) and content.size >= 0


def object_path(folder: Path, content: Content) -> Path:
    return folder / "objects" / content.sha256


def content_of(path: Path) -> Content:
    with path.open("rb") as file:
        return Content(hashlib.file_digest(file, "sha256").hexdigest(), file.tell())


def holds(path: Path, content: Content, verify: bool) -> bool:
    """By size alone, unless `verify`."""
    return (
        path.is_file() and path.stat().st_size == content.size and (not verify or content_of(path) == content)
    )


def copy_checked(source: Path, target: Path, content: Content, advanced: Callable[[int], None]) -> None:
    """`target` appears only when it is whole. `advanced` gets the bytes of each step."""
    digest, left = hashlib.sha256(), content.size
    with source.open("rb") as read, replacing(target) as written:
        while chunk := read.read(min(_CHUNK, left)):
            digest.update(chunk)
            written.write(chunk)
            left -= len(chunk)
            advanced(len(chunk))
        if digest.hexdigest() != content.sha256:
            raise WrongContent
