"""Who may read a file: giving one file's access to another, and keeping a folder private."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

_ACL = "system.posix_acl_access"
_DACL_SECURITY_INFORMATION = 4


def make_private_folder(folder: Path) -> None:
    """Creates the folder, or closes an existing one to other users. Python gives 0o700 this meaning on Windows too."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    mode = folder.stat().st_mode
    # A sticky folder, such as /tmp, is everyone's by design, and closing it would break the machine.
    if sys.platform != "win32" and mode & 0o077 and not mode & stat.S_ISVTX:
        with suppress(OSError):  # network shares and FAT drives have no modes
            folder.chmod(stat.S_IMODE(mode) & ~0o077)


if sys.platform == "win32":

    def copy_access(original: Path, file: Path) -> None:
        """Gives `file` the original's access list."""
        import ctypes

        security, size = ctypes.windll.advapi32, ctypes.c_ulong()
        security.GetFileSecurityW(str(original), _DACL_SECURITY_INFORMATION, None, 0, ctypes.byref(size))
        descriptor = ctypes.create_string_buffer(size.value)
        if security.GetFileSecurityW(
            str(original), _DACL_SECURITY_INFORMATION, descriptor, size, ctypes.byref(size)
        ):
            security.SetFileSecurityW(str(file), _DACL_SECURITY_INFORMATION, descriptor)

else:

    def copy_access(original: Path, file: Path) -> None:
        """Gives `file` the original's group, mode, ACL and extended attributes. Its owner may always write it.

        Network shares and FAT drives refuse each of these, and saving there must still work.
        """
        status = original.stat()
        mode = status.st_mode & 0o777 | 0o600
        with suppress(OSError):
            os.chown(file, -1, status.st_gid)
        attributes = _extended_attributes(original)
        if _ACL in _extended_attributes(file):  # inherited from the folder
            os.removexattr(file, _ACL)
        for name, value in attributes.items():
            with suppress(OSError):
                os.setxattr(file, name, value)
        # The group's rights must not pass to another group. Beside an ACL they are its mask, not the group's.
        if file.stat().st_gid != status.st_gid or (
            _ACL in attributes and _ACL not in _extended_attributes(file)
        ):
            mode &= ~0o070 | (mode & 0o007) << 3
        with suppress(OSError):
            file.chmod(mode)

    def _extended_attributes(path: Path) -> dict[str, bytes]:
        attributes = {}
        with suppress(OSError, AttributeError):  # macOS has no such calls
            for name in os.listxattr(path):
                with suppress(OSError):
                    attributes[name] = os.getxattr(path, name)
        return attributes
