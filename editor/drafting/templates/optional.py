"""What leaves a line together with an optional field that has no value."""

import re

from editor.drafting.templates.fields import FIELD
from ml.russian.government import PREPOSITIONS
from ml.russian.morphology import readings

_LONGEST_LABEL = 5  # words: «при секретаре судебного заседания», but not a whole clause
# A full stop before a field or a small letter belongs to an abbreviation: «тел. [Истец, телефон]».
_EDGE = re.compile(r"[,;()\t\u2028]|[.!?](?=\s+[А-ЯЁ]|\s*$)|(?<=[а-яё\0»)]{4})[.!?](?=\s)")
_WORD = re.compile(r"[А-ЯЁа-яё]+")
_SEPARATORS = (",", ";")
_NAME_BEFORE = re.compile(r"\[[А-ЯЁ][^\[\]]*\]\s*$")
_VERB_FIELD = re.compile(r"\s*\[[^\[\]:]+:")


def _is_verb(word: str) -> bool:
    return any(each.tag.POS in ("VERB", "INFN") for each in readings(word)[:1])


def _is_label(words_around: str) -> bool:
    words = _WORD.findall(words_around)
    return "\0" not in words_around and len(words) <= _LONGEST_LABEL and not any(map(_is_verb, words))


def _goes_on(after: str) -> bool:
    """Whether the sentence itself resumes here, as against the next item of a list."""
    word = _WORD.match(after.lstrip())
    return bool(_VERB_FIELD.match(after) or (word and (word[0] in PREPOSITIONS or _is_verb(word[0]))))


def span_to_drop(line: str, start: int, end: int) -> tuple[int, int]:
    """For the field at `start:end`: itself, the few words that label it, and the signs that set it off."""
    masked = FIELD.sub(lambda match: "\0" * len(match[0]), line)
    opening = next(reversed([each for each in _EDGE.finditer(masked) if each.end() <= start]), None)
    closing = _EDGE.search(masked, end)
    first, last = opening.end() if opening else 0, closing.start() if closing else len(line)
    left, right = opening[0] if opening else "", closing[0] if closing else ""
    if not _is_label(f"{masked[first:start]} {masked[end:last]}"):
        # The field stands in a longer clause, which stays: only a sign that leads up to the field goes.
        lead = re.search(r"(?:\s*(?:№|[:—–]))?\s*$", line[:start])
        return (lead.start(), end) if lead and lead.start() else (0, _past_spaces(line, end))
    if (left, right) == ("(", ")"):
        return len(line[: first - 1].rstrip()), last + 1
    if left in _SEPARATORS:
        is_aside = (
            left == right == "," and _NAME_BEFORE.search(line, 0, first - 1) and _goes_on(line[last + 1 :])
        )
        return first - 1, last + bool(is_aside)
    if right in _SEPARATORS:
        return _past_spaces(line, first), _past_spaces(line, last + 1)
    if right in (".", "!", "?"):
        return first, (last + 1 if first else _past_spaces(line, last + 1))
    return first, last


def _past_spaces(line: str, position: int) -> int:
    return len(line) - len(line[position:].lstrip(" \xa0"))
