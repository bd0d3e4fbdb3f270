"""Takes out of an act what a clerk never types, and finds acts that are nearly the same."""

import html
import re
import zlib
from collections import Counter, defaultdict

import numpy as np

from ml.models.vocabulary import plain

_CODE = re.compile(r"(?is)<(script|style)\b.*?</\1>|<!--.*?-->")
# Latin names only: «<адрес>» is a publisher's mask.
_BREAKING_TAG = re.compile(r"(?i)</?(?:p|br|div|tr|li|h\d)\b[^<>]*>")
_TAG = re.compile(r"</?[A-Za-z][A-Za-z0-9:]*(?:\s[^<>]*)?/?>")
_FURNITURE = re.compile(
    r"(?i)[-–— ]*\d{1,3}[-–— ]*|(?:страница|стр\.|лист|page) ?\d+(?: ?(?:из|of|/) ?\d+)?|[\W_]+"
    r"|https?://\S+(?: \d+/\d+)?|документ предоставлен консультантплюс.*|дата сохранения:.*"
)
_RUNNING_HEAD = re.compile(r".{0,30}\d.{0,40}[^.;:,]")
_SHINGLE, _BANDS, _ROWS = 4, 16, 8
_SAME = 0.9
_MULTIPLIERS = np.random.default_rng(0).integers(0, 2**64, _BANDS * _ROWS, np.uint64) | np.uint64(1)


def clean(text: str) -> str:
    """Without markup, page numbers, rules, and headers that every page repeats."""
    text = html.unescape(_TAG.sub("", _BREAKING_TAG.sub("\n", _CODE.sub("", text))))
    lines = [line for line in plain(text).strip().split("\n") if not _FURNITURE.fullmatch(line)]
    repeated = {line for line, count in Counter(lines).items() if count > 2 and _RUNNING_HEAD.fullmatch(line)}
    first = {line: lines.index(line) for line in repeated}
    return "\n".join(line for index, line in enumerate(lines) if first.get(line, index) == index)


def _min_hashes(text: str) -> np.ndarray:
    hashes = [zlib.crc32(word.encode()) for word in text.lower().split()]
    words = np.array(hashes + [0] * (_SHINGLE - len(hashes)), np.uint64)
    shingles = np.lib.stride_tricks.sliding_window_view(words, _SHINGLE) @ _MULTIPLIERS[:_SHINGLE]
    return np.array([(shingles * multiplier).min() for multiplier in _MULTIPLIERS])


class NearDuplicates:
    """MinHash: two acts are the same when about 90% of their four-word runs are shared."""

    def __init__(self) -> None:
        self._bands: dict[int, list[np.ndarray]] = defaultdict(list)

    def is_new(self, text: str) -> bool:
        """Remembers a new text."""
        hashes = _min_hashes(text)
        bands = [self._bands[hash(band.tobytes())] for band in hashes.reshape(_BANDS, _ROWS)]
        if any(np.mean(other == hashes) >= _SAME for band in bands for other in band[-50:]):
            return False
        for band in bands:
            band.append(hashes)
        return True
