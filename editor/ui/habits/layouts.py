"""Text that was typed in the wrong keyboard layout: «cel» for «суд»."""

import re

_LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,./`" + 'QWERTYUIOP{}ASDFGHJKL:"ZXCVBNM<>?~' + "@#$^&"
_RUSSIAN = "йцукенгшщзхъфывапролджэячсмитьбю.ё" + "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ,Ё" + '"№;:?'
_TO_RUSSIAN, _TO_LATIN = str.maketrans(_LATIN, _RUSSIAN), str.maketrans(_RUSSIAN, _LATIN)
_RUSSIAN_LETTER, _LATIN_LETTER = re.compile("[А-ЯЁа-яё]"), re.compile("[A-Za-z]")
_LAST_RUSSIAN_WORD = re.compile(r"(?<![^\sA-Za-z])[^\sA-Za-z]+\s*\Z")
_WORD = re.compile(r"[^\sА-ЯЁа-яё]+\s*")
# A VIN, a make of car, an address on the net: typed in Latin letters on purpose.
_MEANT_LATIN = re.compile(r"\W*[A-Z][A-Z\d-]{2,}\W*|\S+@\S+\.\S+\s*|(?:www\.|https?:)\S+\s*")
_CAPITAL_E = re.compile("«(?=[a-z])")  # the key of «Э» types a quote, which auto-replacement has bent
_LOOK_BACK = 1000


def in_other_layout(text: str) -> str:
    """What the same keys would have typed. It has as many letters as `text`."""
    if len(_RUSSIAN_LETTER.findall(text)) > len(_LATIN_LETTER.findall(text)):
        return text.translate(_TO_LATIN)
    return _CAPITAL_E.sub('"', text).translate(_TO_RUSSIAN)


def mistyped_start(typed: str) -> int:
    """Where the mistake begins in a paragraph that ends with it: at the first of the last Latin words, or else
    at the last Russian word."""
    start = end = len(typed)
    words = list(_WORD.finditer(typed, max(0, end - _LOOK_BACK)))
    for word in reversed(words):
        if word.end() != end or (start < len(typed) and _MEANT_LATIN.fullmatch(word[0])):
            break
        end = word.start()
        if _LATIN_LETTER.search(word[0]):
            start = end
    if start == len(typed) and (last := _LAST_RUSSIAN_WORD.search(typed, max(0, start - _LOOK_BACK))):
        return last.start()
    return start
