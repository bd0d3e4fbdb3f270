"""Whether past acts have two phrases close together."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from ml.archive.database import ArchiveDatabase


def stand_together(home: Path, first: Sequence[str], second: Sequence[str], distance: int) -> bool:
    """The phrases are folded words of letters and digits. An archive that cannot be read has nothing."""
    query = f'NEAR("{" ".join(first)}" "{" ".join(second)}", {distance})'
    try:
        uri = f"file:{quote(str(ArchiveDatabase.file(home)))}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, timeout=0)) as connection:
            return bool(
                connection.execute("select 1 from acts_fts where acts_fts match ?", (query,)).fetchone()
            )
    except sqlite3.Error:
        return False
