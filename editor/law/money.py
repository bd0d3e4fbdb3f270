"""Rounding and writing the figures of a calculation."""

from decimal import ROUND_HALF_UP, Decimal


def to_kopecks(value: Decimal) -> Decimal:
    return value.quantize(Decimal("0.01"), ROUND_HALF_UP)


def write_percent(value: Decimal) -> str:
    return f"{value.normalize():f}%".replace(".", ",")


def write_figures(value: Decimal) -> str:
    """«12 500,00», for a table's cell or a formula."""
    return f"{value:,.2f}".replace(",", "\xa0").replace(".", ",")


def as_sentence(words: str) -> str:
    """A sum may end in «руб.» or «коп.», whose full stop also ends the sentence."""
    return words.removesuffix(".") + "."
