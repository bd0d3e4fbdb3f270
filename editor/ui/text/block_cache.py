"""A value for each paragraph, computed when asked for and forgotten when the paragraph changes."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar, cast

T = TypeVar("T")


class BlockChange(NamedTuple):
    """From block `first`, `removed` old blocks gave way to `added` new ones. Both are at least 1."""

    first: int
    removed: int
    added: int

    @property
    def is_in_one_block(self) -> bool:
        return self.removed == self.added == 1


class BlockCache(Generic[T]):
    def __init__(self, count: int, compute: Callable[[int], T]) -> None:
        self._values: list[T | None] = [None] * count
        self._compute = compute

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, number: int) -> T:
        if (value := self._values[number]) is None:
            value = self._values[number] = self._compute(number)
        return value

    def all(self) -> list[T]:
        """The cache's own list, valid until the next change."""
        for number in [number for number, value in enumerate(self._values) if value is None]:
            self._values[number] = self._compute(number)
        return cast(list[T], self._values)

    def forget(self, change: BlockChange) -> None:
        self._values[change.first : change.first + change.removed] = [None] * change.added
