"""Where the user's data lives."""

import os
from pathlib import Path

import platformdirs


def user_home() -> Path:
    """`$PISAR_HOME`, or the platform's user data folder. It may not exist yet."""
    return Path(os.environ.get("PISAR_HOME") or platformdirs.user_data_dir("Pisar", appauthor=False))
