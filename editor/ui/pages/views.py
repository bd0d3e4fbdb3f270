"""The three ways to look at tracked changes."""

from typing import Literal, TypeVar

from editor.document.model import Within, is_deleted, is_inserted
from editor.document.styles import CharStyle, ParagraphStyle

View = Literal["markup", "final", "original"]
Style = TypeVar("Style", CharStyle, ParagraphStyle)


def hides(view: View, within: Within) -> bool:
    if not within or view == "markup":
        return False
    return is_deleted(within) if view == "final" else is_inserted(within)


def look_in(view: View, style: Style) -> Style:
    return style.former if view == "original" and style.former else style
