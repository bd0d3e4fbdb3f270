"""One replacement, which the clerk may turn on or off."""

from typing import Literal, NamedTuple

Subject = Literal["person", "official", "birth", "address", "number", "contact"]


class Masking(NamedTuple):
    start: int
    end: int
    mask: str
    subject: Subject

    @property
    def is_default(self) -> bool:
        """The bench, the prosecutor and counsel stay unless the clerk says otherwise."""
        return self.subject != "official"
