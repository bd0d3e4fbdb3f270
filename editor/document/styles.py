"""How text and pages look. Every style is immutable, hashable and complete: nothing is inherited.

Lengths are in points. Colours are "#rrggbb", and "" means none or automatic.
"""

from dataclasses import dataclass
from typing import Literal

MM = 72 / 25.4

Alignment = Literal["left", "center", "right", "justify"]
Script = Literal["normal", "super", "sub"]
LineRule = Literal["multiple", "exact", "at_least"]
TabKind = Literal["left", "center", "right", "decimal"]
TabLeader = Literal["none", "dot", "hyphen", "underscore"]
VerticalAlignment = Literal["top", "center", "bottom"]
NumberFormat = Literal[
    "decimal",
    "decimal_zero",
    "bullet",
    "lower_letter",
    "upper_letter",
    "lower_roman",
    "upper_roman",
    "lower_russian",
    "upper_russian",
    "none",
]


@dataclass(frozen=True, slots=True)
class CharStyle:
    font: str = "Times New Roman"
    size: float = 14.0
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    script: Script = "normal"
    caps: bool = False
    small_caps: bool = False
    letter_spacing: float = 0.0
    color: str = ""
    highlight: str = ""
    link: str = ""


@dataclass(frozen=True, slots=True)
class TabStop:
    position: float  # from the left margin, whatever the paragraph's indent
    kind: TabKind = "left"
    leader: TabLeader = "none"


@dataclass(frozen=True, slots=True)
class ListLevel:
    format: NumberFormat = "decimal"
    template: str = "%1."  # %N is the counter of level N, from 1; a bullet's template is the bullet
    start: int = 1
    suffix: str = "\t"  # between the label and the text: a tab, a space or nothing


@dataclass(frozen=True, slots=True)
class Numbering:
    """Paragraphs with one `list_id` count together, adjacent or not.

    The label starts the first line, at `left + first_line` of the paragraph's own indents.
    """

    list_id: int
    levels: tuple[ListLevel, ...]
    level: int = 0  # an index into `levels`


@dataclass(frozen=True, slots=True)
class Borders:
    """Line widths; 0 draws no line."""

    top: float = 0.0
    right: float = 0.0
    bottom: float = 0.0
    left: float = 0.0


GRID = Borders(0.5, 0.5, 0.5, 0.5)


@dataclass(frozen=True, slots=True)
class ParagraphStyle:
    alignment: Alignment = "left"
    left: float = 0.0
    right: float = 0.0
    first_line: float = 0.0  # added to `left`; negative when the first line hangs
    space_before: float = 0.0
    space_after: float = 0.0
    line_spacing: float = 1.0  # a factor when `line_rule` is "multiple", else points
    line_rule: LineRule = "multiple"
    tabs: tuple[TabStop, ...] = ()
    numbering: Numbering | None = None
    page_break_before: bool = False
    keep_with_next: bool = False
    keep_together: bool = False
    widow_control: bool = True
    heading: int = 0  # outline level 1 to 9; 0 for body text
    background: str = ""
    borders: Borders | None = None


@dataclass(frozen=True, slots=True)
class PageSetup:
    """A4 with the margins of ГОСТ Р 7.0.97 for long storage, in the twentieths of a point that Word keeps."""

    width: float = 595.3
    height: float = 841.9
    left: float = 85.05
    right: float = 42.5
    top: float = 56.7
    bottom: float = 56.7
    header_distance: float = 35.4  # from the sheet's edge
    footer_distance: float = 35.4
    first_number: int = 1
    default_tab: float = 35.4
    hyphenate: bool = False  # Word's automatic hyphenation

    @property
    def text_width(self) -> float:
        return self.width - self.left - self.right
