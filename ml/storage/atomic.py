"""Writing a file so that a crash leaves either all of the old one or all of the new."""

import errno
import os
import stat
import time
from contextlib import suppress
from pathlib import Path

from ml.refusal import Refusal
from ml.storage.moving import move

_UNFINISHED = ".pisar-{}.tmp"
_ABANDONED_AFTER_SECONDS = 3600


def write_atomically(path: Path, data: bytes) -> None:
    """Replaces `path`, keeping its permissions and any link to it. After a Refusal it is as it was."""
    target = Path(os.path.realpath(path))
    unfinished = target.with_name(_UNFINISHED.format(os.urandom(8).hex()))
    try:
        old = _replaceable(target)
        with unfinished.open("xb") as file:
            if old:
                _copy_access(old, unfinished)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        move(unfinished, target)
    except OSError as error:
        raise write_refusal(error, path) from error
    finally:
        with suppress(OSError):
            unfinished.unlink()
    _sync_folder(target.parent)


def remove_unfinished(folder: Path) -> None:
    """Deletes what killed saves left in `folder`, sparing any that may still be running."""
    with suppress(OSError):
        for leftover in folder.glob(_UNFINISHED.format("*")):
            if time.time() - leftover.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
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


def _replaceable(target: Path) -> os.stat_result | None:
    """Renaming needs only the folder's permission, so a read-only file has to be respected here."""
    if not target.exists():
        return None
    old = target.stat()
    if not stat.S_ISREG(old.st_mode):
        raise Refusal("«{name}» — не файл: записать документ на его место нельзя.", name=target.name)
    if not old.st_mode & 0o222 or not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    return old


def _copy_access(old: os.stat_result, path: Path) -> None:
    # Network shares and FAT drives refuse these, and saving there must still work.
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(path, -1, old.st_gid)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(old.st_mode))


def _sync_folder(folder: Path) -> None:
    """Makes the rename survive a power cut. Windows cannot open a folder, and needs no such step."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
