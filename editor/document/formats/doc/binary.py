"""The format's building blocks: numbers, position tables and property lists."""

import struct
from collections.abc import Iterator

_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)  # by the top three bits of a property's code; 0 is variable
TABLE_DEFINITION = 0xD608
TAB_CHANGES = 0xC615


def number(data: bytes, at: int = 0, size: int = 2) -> int:
    """Unsigned. Past the end of the data it is 0, as for a field that an older version did not have."""
    return int.from_bytes(data[at : at + size], "little")


def signed(data: bytes, at: int = 0, size: int = 2) -> int:
    return int.from_bytes(data[at : at + size], "little", signed=True)


def points(data: bytes, at: int = 0) -> float:
    return signed(data, at) / 20


def plc(data: bytes, item_size: int) -> tuple[tuple[int, ...], list[bytes]]:
    """A PLC: n + 1 positions, then the n items that lie between them."""
    if len(data) < 4:
        return (), []
    count = (len(data) - 4) // (4 + item_size)
    starts = (4 * (count + 1) + index * item_size for index in range(count))
    return struct.unpack_from(f"<{count + 1}I", data), [data[at : at + item_size] for at in starts]


def sprms(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each property's code and operand. Padding and a cut-off last property are dropped."""
    at = 0
    while at + 2 < len(data):
        code = number(data, at)
        at += 2
        size = _OPERAND_SIZES[code >> 13]
        if code == TABLE_DEFINITION:
            at, size = at + 2, max(0, number(data, at) - 1)
        elif code == TAB_CHANGES and data[at] == 255:
            removed = 1 + 4 * number(data, at + 1, 1)
            at, size = at + 1, removed + 1 + 3 * number(data, at + 1 + removed, 1)
        elif not size:
            at, size = at + 1, data[at]
        if at + size <= len(data):
            yield code, data[at : at + size]
        at += size
