"""List labels, counted as Word counts them."""

import re

from editor.document.styles import ListLevel, NumberFormat, Numbering

MAX_LEVELS = 9
NUMBERED = tuple(
    ListLevel("decimal", "".join(f"%{upper + 1}." for upper in range(level + 1)))
    for level in range(MAX_LEVELS)
)
BULLETED = tuple(ListLevel("bullet", "•–"[level % 2]) for level in range(MAX_LEVELS))

_ALPHABETS = {"letter": "abcdefghijklmnopqrstuvwxyz", "russian": "абвгдежзиклмнопрстуфхцчшщыэюя"}
_ROMAN = list(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        strict=True,
    )
)
_LARGEST_SPELLED = 3999
COUNTER = re.compile(r"%([1-9])")


def format_number(number: int, kind: NumberFormat) -> str:
    if kind in ("none", "bullet"):
        return ""
    if kind == "decimal_zero":
        return f"{number:02}"
    if kind == "decimal" or not 0 < number <= _LARGEST_SPELLED:
        return str(number)
    case, _, system = kind.partition("_")
    if system == "roman":
        text = ""
        for value, letters in _ROMAN:
            count, number = divmod(number, value)
            text += letters * count
    else:
        rounds, index = divmod(number - 1, len(_ALPHABETS[system]))
        text = _ALPHABETS[system][index] * (rounds + 1)
    return text.upper() if case == "upper" else text


class ListCounter:
    """Gives each list paragraph its label when called in reading order."""

    def __init__(self) -> None:
        self._counts: dict[int, list[int]] = {}

    def label(self, numbering: Numbering) -> str:
        levels, level = numbering.levels, numbering.level
        counts = self._counts.setdefault(numbering.list_id, [])
        del counts[level + 1 :]
        if len(counts) > level:
            counts[level] += 1
        else:
            counts.extend(skipped.start for skipped in levels[len(counts) : level + 1])
        if levels[level].format == "bullet":
            return levels[level].template

        def counter(match: re.Match[str]) -> str:
            index = int(match[1]) - 1
            return format_number(counts[index], levels[index].format) if index <= level else ""

        return COUNTER.sub(counter, levels[level].template)
