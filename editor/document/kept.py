"""What a document remembers of its file. Only the file's own format looks inside these."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

IMPLIED = ("implied",)  # in a paragraph's `as_read`: the file has none here, but the caret needs one
GAP = ("gap",)  # in a cell's `as_read`: the file has no cell here, and the row starts later or ends sooner
_DIGEST_DIGITS = 16


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGEST_DIGITS]


class Kept(NamedTuple):
    """A piece of the file's markup, as it was read.

    A writer compares the model with it and changes only what differs. It ignores markup of another file.
    """

    origin: str  # the source's digest, a slash, and the part's name
    xml: str
    closing: str = ""  # what follows the content, when `xml` opens an element
    as_read: tuple[Any, ...] = ()  # whatever else the writer needs to know about the reading


@dataclass(eq=False)
class Source:
    """The file that a document was read from."""

    suffix: str
    data: bytes = field(repr=False)
    digest: str
    is_signed: bool = False
    parsed: Any = field(default=None, repr=False, compare=False)  # the format's cache; made again from `data`

    def owns(self, kept: Kept | None) -> bool:
        return kept is not None and kept.origin.startswith(self.digest)

    def opened(self, read: Callable[[bytes], Any]) -> Any:
        """The format's own view of the file. After recovery there is none, and the file is read again."""
        if self.parsed is None:
            self.parsed = read(self.data).source.parsed
        return self.parsed

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Source) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __deepcopy__(self, _memo: object) -> "Source":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Source, (self.suffix, self.data, self.digest, self.is_signed)
