"""What the archive holds, by kind of act and year."""

import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from editor.intake.description import TITLE_LENGTH, kind_and_year
from ml.archive.shards import all_archives
from ml.refusal import Refusal
from ml.storage.atomic import write_atomically
from ml.storage.files import MALFORMED

_ACTS_AT_ONCE = 200
Sorted = dict[str, tuple[str, int]]
"""Each act's kind and year, by its digest."""


def _cache(home: Path) -> Path:
    """It holds no words of any act, and is made anew if it is lost or damaged."""
    return home / "archive-overview.json"


def _read_cache(home: Path) -> Sorted:
    with suppress(OSError, *MALFORMED):
        stored = json.loads(_cache(home).read_bytes())
        return {digest: (str(kind), int(year)) for digest, (kind, year) in stored.items()}
    return {}


def count_acts(home: Path, advanced: Callable[[float], object]) -> Counter[tuple[str, int]]:
    """The clerk's acts and the court's. Only those that are new since the last count are read."""
    known = _read_cache(home)
    with all_archives(home) as archives:
        held = [(archive, archive.digests()) for archive in archives]
        acts = {digest: known[digest] for _, digests in held for digest in digests if digest in known}
        total = len({digest for _, digests in held for digest in digests})
        try:
            for archive, digests in held:
                new = [digest for digest in digests if digest not in acts]
                for start in range(0, len(new), _ACTS_AT_ONCE):
                    advanced(len(acts) / total)
                    headings = archive.beginnings(new[start : start + _ACTS_AT_ONCE], TITLE_LENGTH)
                    acts |= {digest: kind_and_year(text) for digest, text in headings.items()}
        finally:  # a count that is stopped goes on from here the next time
            if acts != known:
                with suppress(Refusal):
                    write_atomically(_cache(home), json.dumps(acts, ensure_ascii=False).encode())
    return Counter(acts.values())
