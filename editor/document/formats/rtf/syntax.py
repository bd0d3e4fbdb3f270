"""RTF's braces and control words as a tree."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from editor.document import limits
from editor.document.characters import joined_surrogates
from ml.storage.reading import encoding_of

Control = tuple[str, int | None]

_TOKEN = re.compile(
    rb"[\r\n]*+(?:\\([a-zA-Z]++)(-?\d{1,10})? ?|(\{)|(\})|((?:[^\\{}]++|\\'[0-9a-fA-F]{2})++)|\\(.))",
    re.DOTALL,
)
_SYMBOLS = {b"~": "\xa0", b"-": "\xad", b"_": "\u2011", b"\\": "\\", b"{": "{", b"}": "}"}
_SAMPLE_WORDS = 1000
_CODE = re.compile(rb"\\u(-?\d+)")
_PAST_ASCII = re.compile(rb"([\x80-\xff]+)")


class Group:
    """Items are control words, groups, bytes in the current font's code page, and ready text."""

    __slots__ = ("binary", "is_optional", "items")

    def __init__(self) -> None:
        self.items: list[Control | Group | bytes | str] = []
        self.is_optional = False  # opened with \*: a reader that does not know it skips it
        self.binary = b""

    @property
    def name(self) -> str:
        return self.items[0][0] if self.items and isinstance(self.items[0], tuple) else ""

    def groups(self, name: str | None = None) -> Iterator[Group]:
        return (item for item in self.items if isinstance(item, Group) and name in (None, item.name))

    def search(self, *names: str) -> Iterator[Group]:
        """The outermost groups with these names, at any depth."""
        for group in self.groups():
            yield from (group,) if group.name in names else group.search(*names)

    def controls(self) -> dict[str, int]:
        return {item[0]: item[1] or 0 for item in self.items if isinstance(item, tuple)}

    def text(self, encoding: str = "latin-1") -> str:
        """This group's own text, without that of the groups in it."""
        pieces = (
            item.decode(encoding, "replace") if isinstance(item, bytes) else item for item in self.items
        )
        return "".join(piece for piece in pieces if isinstance(piece, str))

    def all_text(self, encoding: str) -> str:
        pieces = []
        for item in self.items:
            if isinstance(item, Group) and not item.is_optional:
                pieces.append(item.all_text(encoding))
            elif isinstance(item, bytes | str):
                pieces.append(item if isinstance(item, str) else item.decode(encoding, "replace"))
        return "".join(pieces)


def parse(data: bytes) -> Group:
    if data.count(b"{") > limits.MARKUP_TAGS:
        raise limits.too_much_markup()
    position = data.index(b"{") + 1
    group = root = Group()
    # A program may have filled a template in without escaping.
    has_raw_utf8 = (
        not data.isascii() and encoding_of(b" ".join(_PAST_ASCII.findall(data)[:_SAMPLE_WORDS])) == "utf-8"
    )
    outer: list[tuple[Group, int]] = []
    fallbacks = 1  # how many characters follow each \u for readers that know no Unicode
    last_unit = ""  # the first half of an emoji, whose second may come after other control words
    for _ in range(2 * limits.MARKUP_TAGS):
        match = _TOKEN.match(data, position)
        if not match:
            raise limits.damaged()
        position = match.end()
        word, number, opening, closing, text, symbol = match.groups()
        if word == b"u" and number:
            units, position = _unicode_run(
                data, match.start(1) - 1, _unicode_pattern(fallbacks, has_raw_utf8)
            )
            group.items.append(joined_surrogates(last_unit + units))
            last_unit = units[-1] if "\ud800" <= units[-1] <= "\udbff" else ""
        elif word == b"bin" and number:
            group.binary = data[position : position + max(0, int(number))]
            position += len(group.binary)
        elif word == b"uc":
            fallbacks = max(0, min(8, int(number or 1)))
        elif word:
            group.items.append(_control(word, number))
        elif opening:
            outer.append((group, fallbacks))
            if len(outer) > limits.NESTING:
                raise limits.too_deep()
            group = Group()
            outer[-1][0].items.append(group)
        elif closing and outer:
            group, fallbacks = outer.pop()
        elif closing and data.find(b"\\par", position) < 0:  # else it is a stray brace, with text after it
            return root
        elif text and has_raw_utf8:
            parts = filter(None, _PAST_ASCII.split(text))
            group.items += [
                _unescape(part) if part.isascii() else part.decode(errors="replace") for part in parts
            ]
        elif text:
            group.items.append(_unescape(text))
        elif symbol == b"*":
            group.is_optional |= not group.items
        elif symbol:
            group.items.append(("par", None) if symbol in b"\r\n" else _SYMBOLS.get(symbol, ""))
    raise limits.too_much_markup()


@lru_cache(maxsize=4096)
def _control(word: bytes, number: bytes | None) -> Control:
    return word.decode(), int(number) if number else None


def _unescape(text: bytes) -> bytes:
    text = text.translate(None, b"\r\n")
    return text.replace(b"\\'", b"\\x").decode("unicode_escape").encode("latin-1") if b"\\" in text else text


@lru_cache
def _unicode_pattern(fallbacks: int, has_raw_utf8: bool) -> re.Pattern[bytes]:
    letter = rb"[^\\{}]" + rb"[\x80-\xbf]*" * has_raw_utf8
    # A control word or symbol counts as one character of the stand-in. Careless writers leave the
    # stand-in out, so the end of a paragraph or a cell is never taken for it.
    control = rb"\\(?!u-?\d|bin\d|(?:par|cell|row)\b)[a-zA-Z]++(?:-?\d{1,10})? ?|\\[^a-zA-Z']"
    return re.compile(
        rb"(?:\\u-?\d{1,10} ?(?:[\r\n]*+(?:\\'[0-9a-fA-F]{2}|%s|%s)){0,%d}[\r\n]*+)++"
        % (control, letter, fallbacks)
    )


def _unicode_run(data: bytes, start: int, pattern: re.Pattern[bytes]) -> tuple[str, int]:
    """Some programs write every Russian letter as \\u, so a whole run of them is taken at once."""
    match = pattern.match(data, start)
    assert match
    return "".join([chr(int(code) & 0xFFFF) for code in _CODE.findall(match[0])]), match.end()
