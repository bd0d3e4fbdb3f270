"""What disks, power cuts and careless hands do to a file."""

import re

import pytest

_JSON_VALUE = re.compile(rb'(?<=[:=\[,] )(?:"[^"\n]*"|[\d._-]+|true|false|null)')
_NONSENSE = (
    b"null",
    b"[]",
    b"{}",
    b'""',
    b"-1",
    b"0",
    b"1e999",
    b"9" * 30,
    b"true",
    b'"\\u0000"',
    b'"\\ud800"',
    b"[[1]]",
)


def rounds(quick, full):
    """Gives a test its `count` of seeds: a few by default, and many under `-m slow`."""
    return pytest.mark.parametrize("count", [quick, pytest.param(full, marks=pytest.mark.slow)])


def flip_bit(data, rng):
    at = rng.randrange(len(data))
    return data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :]


def lose_sector(data, rng):
    at = rng.randrange(0, len(data), 512)
    return data[:at] + bytes(len(data[at : at + 512])) + data[at + 512 :]


def flip_page_head(data, rng):
    """In a database: the file's header, the schema, or the start of a page, which says what is on it."""
    schema = [match.start() for match in re.finditer(rb"[ -~]", data[:4096])]
    pages = [page + at for page in range(0, len(data), 4096) for at in range(16)]
    at = rng.choice(rng.choice([range(100), schema, pages]))
    return data[:at] + flip_bit(data[at : at + 1], rng) + data[at + 1 :]


def wrong_value(data, rng):
    """Well-formed JSON or TOML, with nonsense for one value."""
    found = list(_JSON_VALUE.finditer(data))
    if not found:
        return flip_bit(data, rng)
    start, end = rng.choice(found).span()
    return data[:start] + rng.choice(_NONSENSE) + data[end:]


def scribble(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 1, 1, 8])] = rng.choice([b"", b"0", b"-", b"99999999", b"\xff", b"x"])
    return bytes(data)


GROSS = {
    "zeros": lambda data, rng: bytes(len(data)),
    "noise": lambda data, rng: rng.randbytes(len(data)),
    "nesting": lambda data, rng: b"\xff\0" + b"[" * 5000 if b"[" not in data else b"[" * 5000,
}
SPOILERS = GROSS | {
    "emptied": lambda data, rng: b"",
    "cut": lambda data, rng: data[: rng.randrange(len(data))],
    "bit": flip_bit,
    "sector": lose_sector,
    "value": wrong_value,
    "scribble": scribble,
}


DATABASE_SPOILERS = SPOILERS | {"head": flip_page_head}


def spoil(path, kind, rng):
    """As a new file, so that whoever has the old one mapped keeps it."""
    data = DATABASE_SPOILERS[kind](path.read_bytes(), rng)
    path.unlink()
    path.write_bytes(data)
    return data
