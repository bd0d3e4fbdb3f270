"""Where the user's data lives."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs

from ml.storage.access import make_private_folder


def user_home() -> Path:
    """`$PISAR_HOME`, or the platform's user data folder. It holds acts and cards, so it is closed to other users."""
    home = Path(os.environ.get("PISAR_HOME") or platformdirs.user_data_dir("Pisar", appauthor=False))
    with suppress(OSError):  # whoever writes there names the cause; converting a file needs no folder
        make_private_folder(home)
    return home
