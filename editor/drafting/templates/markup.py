"""Reads a built-in template, which is plain text so that it can be read and compared, into a formatted act."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from editor.document.court import COURT_PARAGRAPH, COURT_TEXT, new_document
from editor.document.model import Block, Document, Paragraph, Run
from editor.document.styles import PageSetup, TabStop
from resources import ROOT

FOLDER = ROOT / "templates"
_PART = re.compile(r"\{([^{}:]+)(?:: ([^{}]*))?\}")
_WIDTH = PageSetup().text_width
_FLUSH = replace(COURT_PARAGRAPH, first_line=0.0)
_GAP = 6.0  # points around a heading, in place of an empty line
_LOOKS = {
    "#": replace(_FLUSH, alignment="center", keep_with_next=True, space_before=_GAP, space_after=_GAP),
    "=": replace(_FLUSH, alignment="center", space_after=_GAP),
    ">": replace(_FLUSH, alignment="right"),
    ">>": replace(_FLUSH, alignment="left", left=round(_WIDTH / 2, 1)),
    "~": replace(_FLUSH, page_break_before=True),
}
_TWO_SIDES = replace(
    _FLUSH,
    alignment="left",
    tabs=(TabStop(round(_WIDTH, 2), "right"),),
    space_before=2 * _GAP,
    space_after=_GAP,
)


@cache
def _parts() -> dict[str, str]:
    _, *pairs = re.split(r"^@ (.+)\n", (FOLDER / "shared-parts.txt").read_text("utf-8"), flags=re.MULTILINE)
    return {name: text.strip("\n") for name, text in zip(pairs[::2], pairs[1::2], strict=True)}


def _part(match: re.Match[str]) -> str:
    words = (match[2] or "").split("; ")
    return re.sub(r"\$(\d)", lambda place: words[int(place[1]) - 1], _parts()[match[1]])


def _paragraph(line: str) -> Paragraph:
    mark, _, rest = line.partition(" ")
    if mark in _LOOKS:
        style, text = _LOOKS[mark], rest
    else:
        style, text = _TWO_SIDES if " | " in line else COURT_PARAGRAPH, line.replace(" | ", "\t")
    letters = replace(COURT_TEXT, bold=mark == "#")
    return Paragraph([Run(text, letters)] if text else [], style, letters)


def read_markup(path: Path) -> Document:
    text, count = path.read_text("utf-8"), 1
    while count:
        text, count = _PART.subn(_part, text)
    blocks: list[Block] = [_paragraph(line) for line in text.splitlines()]
    # Letters to several people, a page each, have no page numbers.
    return Document(blocks) if "~" in text.splitlines() else replace(new_document(), blocks=blocks)
