"""Writing a file so that a crash leaves either all of the old one or all of the new."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from ml.refusal import Refusal
from ml.storage.access import copy_access
from ml.storage.moving import move

_UNFINISHED = ".pisar-{}.tmp"
_ABANDONED_AFTER_SECONDS = 3600


def write_atomically(path: Path, data: bytes, copy_of: Path | None = None, is_durable: bool = True) -> None:
    with replacing(path, copy_of, is_durable) as file:
        file.write(data)


@contextmanager
def replacing(path: Path, copy_of: Path | None = None, is_durable: bool = True) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` when the block ends. After an error `path` is as it was.

    An existing file keeps its permissions and any link to it. A new one gets those of the document that
    it is a `copy_of`, or else its folder's. A file that can be made again need not be durable: that skips
    the wait for the disk, and a power cut may then lose it.
    """
    target = Path(os.path.realpath(path))
    unfinished = target.with_name(_UNFINISHED.format(os.urandom(8).hex()))
    try:
        original = target if _is_replaceable(target) else copy_of if copy_of and copy_of.is_file() else None
        # Whoever opened the file before it got its permissions could read it afterwards.
        with open(unfinished, "xb", opener=partial(os.open, mode=0o600 if original else 0o666)) as file:
            if original:
                copy_access(original, unfinished)
            yield file
            if is_durable:
                file.flush()
                os.fsync(file.fileno())
        _put_in_place(unfinished, target)
    except OSError as error:
        raise write_refusal(error, path) from error
    finally:
        with suppress(OSError):
            unfinished.unlink()
    if is_durable:
        _sync_folder(target.parent)


def _put_in_place(unfinished: Path, target: Path) -> None:
    if sys.platform == "win32":
        import ctypes

        # Unlike a rename, this keeps the file's own access list, attributes and streams.
        if ctypes.windll.kernel32.ReplaceFileW(str(target), str(unfinished), None, 0, None, None):
            return
    move(unfinished, target)


def remove_unfinished(folder: Path, older_than_seconds: float = _ABANDONED_AFTER_SECONDS) -> None:
    """Deletes what killed saves left in `folder`, sparing any that may still be running."""
    with suppress(OSError):
        for leftover in folder.glob(_UNFINISHED.format("*")):
            if time.time() - leftover.stat().st_mtime >= older_than_seconds:
                leftover.unlink()


def write_refusal(error: OSError, path: Path) -> Refusal:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return Refusal("На диске нет места: файл «{name}» не записан.", name=path.name)
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return Refusal(
            "Файл «{name}» не записан: он или его папка доступны только для чтения либо он открыт "
            "в другой программе.",
            name=path.name,
        )
    if error.errno == errno.ENOENT:
        return Refusal("Файл «{name}» не записан: нет папки {folder}.", name=path.name, folder=path.parent)
    return Refusal("Файл «{name}» не записан: {cause}.", name=path.name, cause=error.strerror)


def _is_replaceable(target: Path) -> bool:
    """False for a new file. Renaming needs only the folder's permission, so a read-only file is respected here."""
    if not target.exists():
        return False
    mode = target.stat().st_mode
    if not stat.S_ISREG(mode):
        raise Refusal("«{name}» — не файл: записать документ на его место нельзя.", name=target.name)
    if not mode & 0o222 or not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    return True


def _sync_folder(folder: Path) -> None:
    """Makes the rename survive a power cut. Windows cannot open a folder, and needs no such step."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
