"""Which characters a document's text may hold."""

import re
import unicodedata

from editor.document.model import LINE_BREAK

_BREAKS = "\n\r\x0b\x0c\x85\u2029"
_NOT_TEXT = re.compile(
    "\r\n|[\x00-\x08\x0a-\x1f\x7f-\x9f\u2029\ud800-\udfff\ufdd0\ufdd1\ufeff\ufffc\ufffe\uffff]"
)

# Word stores a character of the Symbol and Wingdings fonts in the private use area.
_SYMBOLS = str.maketrans("\uf0b7\uf02d\uf0be\uf0a7\uf0fc\uf0d8\uf076\uf0a8\uf020", "•–—▪✓➢❖□ ")
# The Symbol font by Adobe's encoding, from 0x20 and from 0xA0.
_SYMBOL_FONT = dict(
    enumerate(
        " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0xF020,
    )
) | dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑", 0xF0A0))
_SYMBOL_FONT[0xF02D] = "–"  # clerks use its minus for a dash


def clean(text: str) -> str:
    """Text that XML can hold: control characters are dropped, and any line end becomes LINE_BREAK."""
    return _NOT_TEXT.sub(lambda match: LINE_BREAK if match[0][0] in _BREAKS else "", text)


def composed(text: str) -> str:
    """Й and ё as one character each. Files from a Mac or a PDF may spell them with two, which no word list knows."""
    return unicodedata.normalize("NFC", text)


def joined_surrogates(units: str) -> str:
    """UTF-16 code units as characters. Half of a pair is dropped."""
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")


def readable_symbols(text: str, font: str = "") -> str:
    """The Symbol font's signs, and the common bullets of its kin, as characters that any font has."""
    return text.translate(_SYMBOL_FONT if font.lower() == "symbol" else _SYMBOLS)
