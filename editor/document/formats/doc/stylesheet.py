"""A DOC's fonts, named styles and lists."""

from dataclasses import replace

from editor.document.formats import word
from editor.document.formats.building import Properties, char_style
from editor.document.formats.doc.binary import number, sprms
from editor.document.formats.doc.properties import CHARACTER_STYLE, character_properties, paragraph_properties
from editor.document.formats.doc.streams import Streams, Table
from editor.document.lists import MAX_LEVELS
from editor.document.styles import CharStyle, ListLevel, Numbering

_PARAGRAPH_STYLE = 1
_LIST_SIZE, _LEVEL_SIZE, _OVERRIDE_SIZE, _FONT_NAME_AT = 28, 28, 16, 40
_RESTARTS, _REDEFINES = 0x10, 0x20

_Level = tuple[ListLevel, Properties]  # with the indents that it gives


class StyleSheet:
    def __init__(self, streams: Streams) -> None:
        self._fonts = _font_names(streams.table(Table.FONTS))
        stored = streams.table(Table.STYLES)
        self._defaults: Properties = {"size": 10.0, "font_number": number(stored, 14)}
        self._styles = _styles(stored)
        self._lists = _lists(streams)
        self._characters: dict[tuple[int, bytes], tuple[Properties, CharStyle]] = {}
        self._paragraphs: dict[tuple[int, bytes, bytes], Properties] = {}

    def font(self, index: int) -> str:
        return self._fonts[index] if index < len(self._fonts) and self._fonts[index] else CharStyle().font

    def character(self, paragraph_style: int, stored: bytes) -> tuple[Properties, CharStyle]:
        key = paragraph_style, stored
        if key not in self._characters:
            named = [number(operand) for code, operand in sprms(stored) if code == CHARACTER_STYLE]
            found = self._defaults
            for index in (paragraph_style, *named[-1:]):
                for _, layer in self._ancestry(index):
                    found = character_properties(layer, found)
            found = character_properties(stored, found)
            self._characters[key] = found, char_style(found | {"font": self.font(found["font_number"])})
        return self._characters[key]

    def paragraph(self, index: int, stored: bytes, changes: bytes) -> Properties:
        key = index, stored, changes
        if key not in self._paragraphs:
            named = word.layered(*(paragraph_properties(layer) for layer, _ in self._ancestry(index)))
            direct = word.layered(paragraph_properties(stored), paragraph_properties(changes))
            self._paragraphs[key] = word.paragraph_layers({}, named, direct, self._lists.get)
        return dict(self._paragraphs[key])

    def _ancestry(self, index: int) -> list[tuple[bytes, bytes]]:
        """The paragraph and character properties of a style and of its bases, the eldest first."""
        chain: dict[int, tuple[bytes, bytes]] = {}
        while index in self._styles and index not in chain:
            base, paragraph, character = self._styles[index]
            chain[index], index = (paragraph, character), base
        return list(chain.values())[::-1]


def _font_names(stored: bytes) -> list[str]:
    names, at = [], 4
    while at < len(stored):
        end = at + 1 + stored[at]
        names.append(
            word.font_family(
                stored[at + _FONT_NAME_AT : end].decode("utf-16-le", "ignore").partition("\0")[0]
            )
        )
        at = end
    return names


def _styles(stored: bytes) -> dict[int, tuple[int, bytes, bytes]]:
    styles, at, head_size = {}, 2 + number(stored), number(stored, 4)
    for index in range(number(stored, 2)):
        entry = stored[at + 2 : (at := at + 2 + number(stored, at))]
        parts, inner = [], head_size + 4 + 2 * number(entry, head_size)  # after the style's name
        for _ in range(2):
            size = number(entry, inner)
            parts.append(entry[inner + 2 : inner + 2 + size])
            inner += 2 + size + size % 2
        base, kind = divmod(number(entry, 2), 16)
        if entry:
            styles[index] = (
                (base, parts[0][2:], parts[1]) if kind == _PARAGRAPH_STYLE else (base, b"", parts[0])
            )
    return styles


def _lists(streams: Streams) -> dict[int, word.ListDefinition]:
    """By the number that paragraphs refer to them with."""
    stored = streams.table(Table.LISTS, with_what_follows=True)
    at = 2 + _LIST_SIZE * number(stored)
    definitions: dict[int, list[_Level]] = {}
    for head in range(2, min(at, len(stored)), _LIST_SIZE):
        levels = definitions[number(stored, head, 4)] = []
        for _ in range(1 if number(stored, head + 26, 1) & 1 else MAX_LEVELS):
            level, at = _level(stored, at)
            levels.append(level)
    stored = streams.table(Table.LIST_OVERRIDES)
    at = 4 + _OVERRIDE_SIZE * number(stored, 0, 4)
    found: dict[int, word.ListDefinition] = {}
    identities: dict[tuple[bool, int], int] = {}
    for index, head in enumerate(range(4, min(at, len(stored)), _OVERRIDE_SIZE), 1):
        identifier = number(stored, head, 4)
        levels, restarts, at = list(definitions.get(identifier, ())), False, at + 4
        for _ in range(min(number(stored, head + 12, 1), MAX_LEVELS)):
            start, flags, at = number(stored, at), number(stored, at + 4), at + 8
            own, at = _level(stored, at) if flags & _REDEFINES else (None, at)
            if (depth := flags & 15) < len(levels):
                look, indents = levels[depth]
                levels[depth] = own or (replace(look, start=start) if flags & _RESTARTS else look, indents)
            restarts |= bool(flags & _RESTARTS)
        if levels:
            list_id = identities.setdefault(
                (restarts, index if restarts else identifier), len(identities) + 1
            )
            found[index] = Numbering(list_id, tuple(look for look, _ in levels)), [each for _, each in levels]
    return found


def _level(stored: bytes, at: int) -> tuple[_Level, int]:
    """A level and where the next one begins."""
    head = stored[at : at + _LEVEL_SIZE].ljust(_LEVEL_SIZE, b"\0")
    at += _LEVEL_SIZE
    indents = paragraph_properties(stored[at : at + head[25]])
    at += head[25] + head[24]
    end = at + 2 + 2 * number(stored, at)
    level = word.list_level(
        head[4], stored[at + 2 : end].decode("utf-16-le", "ignore"), number(head), head[15]
    )
    return (level, word.label_indents(indents, is_right_aligned=head[5] & 3 == 2)), end
