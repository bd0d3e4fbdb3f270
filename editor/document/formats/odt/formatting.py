"""The model's styles as ODF."""

from functools import lru_cache

from editor.document.formats.markup import escape, word_for
from editor.document.formats.odt import names
from editor.document.lists import COUNTER
from editor.document.model import Cell, Document
from editor.document.styles import Borders, CharStyle, ListLevel, ParagraphStyle

_FIXED_STYLES = (
    '<style:style style:name="Standard" style:family="paragraph"/>'
    '<style:style style:name="NoteNumber" style:family="text">'
    '<style:text-properties style:text-position="super 58%"/></style:style>'
    '<text:notes-configuration text:note-class="footnote" text:citation-style-name="NoteNumber"'
    ' style:num-format="1" text:start-numbering-at="document"/>'
)


def points(value: float) -> str:
    return f"{round(value, 2):g}pt"


def tag(name: str, attributes: dict[str, object], content: str = "") -> str:
    """An element. Attributes whose value is None are left out."""
    stated = "".join(
        f' {key}="{escape(str(value))}"' for key, value in attributes.items() if value is not None
    )
    return f"<{name}{stated}>{content}</{name}>" if content else f"<{name}{stated}/>"


def _border_lines(borders: Borders) -> dict[str, object]:
    widths = {side: getattr(borders, side) for side in names.SIDES}
    return {
        f"fo:border-{side}": f"{width:g}pt solid #000000" if width else "none"
        for side, width in widths.items()
    }


@lru_cache(maxsize=1024)
def text_properties(style: CharStyle) -> str:
    """Every property is stated, because a span would otherwise inherit the paragraph mark's."""
    stated: dict[str, object] = {
        "fo:font-family": f"'{style.font}'",
        "fo:font-size": points(style.size),
        "fo:font-weight": "bold" if style.bold else "normal",
        "fo:font-style": "italic" if style.italic else "normal",
        "style:text-underline-style": "solid" if style.underline else "none",
        "style:text-line-through-style": "solid" if style.strike else "none",
        "style:text-position": "0% 100%" if style.script == "normal" else f"{style.script} 58%",
        "fo:text-transform": "uppercase" if style.caps else None,
        "fo:font-variant": "small-caps" if style.small_caps else None,
        "fo:letter-spacing": points(style.letter_spacing),
        "fo:color": style.color or None,
        "style:use-window-font-color": str(not style.color).lower(),
        "fo:background-color": style.highlight or None,
    }
    return tag("style:text-properties", stated)


@lru_cache(maxsize=1024)
def paragraph_properties(style: ParagraphStyle, page_number: int | None) -> str:
    height = f"{style.line_spacing * 100:g}%" if style.line_rule == "multiple" else points(style.line_spacing)
    stated: dict[str, object] = {
        **{f"fo:{name}": points(getattr(style, field)) for name, field in names.PARAGRAPH_LENGTHS.items()},
        "fo:text-align": word_for(names.ALIGNMENTS, style.alignment),
        "style:line-height-at-least" if style.line_rule == "at_least" else "fo:line-height": height,
        "fo:break-before": "page" if style.page_break_before else None,
        "fo:keep-with-next": "always" if style.keep_with_next else None,
        "fo:keep-together": "always" if style.keep_together else None,
        **dict.fromkeys(("fo:widows", "fo:orphans"), 2 if style.widow_control else 0),
        "fo:background-color": style.background or None,
        "style:page-number": page_number,
        **(_border_lines(style.borders) if style.borders else {}),
    }
    stops = "".join(
        tag(
            "style:tab-stop",
            {
                "style:position": points(stop.position - style.left),
                "style:type": word_for(names.TAB_KINDS, stop.kind),
                "style:char": "," if stop.kind == "decimal" else None,
                "style:leader-style": {"none": None, "dot": "dotted"}.get(stop.leader, "solid"),
                "style:leader-text": word_for(names.LEADERS, stop.leader) or None,
            },
        )
        for stop in style.tabs
    )
    return tag("style:paragraph-properties", stated, tag("style:tab-stops", {}, stops))


def cell_properties(cell: Cell, padding: float) -> str:
    stated: dict[str, object] = {
        **_border_lines(cell.borders),
        "fo:padding-left": points(padding),
        "fo:padding-right": points(padding),
        "fo:background-color": cell.background or None,
        "style:vertical-align": word_for(names.VERTICAL, cell.vertical_alignment),
    }
    return tag("style:table-cell-properties", stated)


def list_level(number: int, level: ListLevel) -> str:
    label = tag(
        "style:list-level-label-alignment", {"text:label-followed-by": word_for(names.SUFFIXES, level.suffix)}
    )
    layout = tag(
        "style:list-level-properties", {"text:list-level-position-and-space-mode": "label-alignment"}, label
    )
    if level.format == "bullet":
        bullet: dict[str, object] = {"text:level": number, "text:bullet-char": level.template[:1] or " "}
        return tag("text:list-level-style-bullet", bullet, layout)
    prefix, *rest = COUNTER.split(level.template)
    stated: dict[str, object] = {
        "text:level": number,
        "loext:num-list-format": COUNTER.sub(r"%\1%", level.template),
        "style:num-prefix": prefix,
        "style:num-suffix": rest[-1] if rest else "",
        "style:num-format": word_for(names.NUMBER_FORMATS, level.format) if rest else "",
        "text:display-levels": max(1, len(rest) // 2),
        "text:start-value": level.start,
    }
    return tag("text:list-level-style-number", stated, layout)


def page_layout(document: Document, places: list[str]) -> str:
    """ODF measures a margin to the header's edge, so a header's height makes up the rest of it."""
    page = document.page
    margins = {side: getattr(page, side) for side in names.SIDES}
    bands = ""
    for place in places:
        side = "top" if place == "header" else "bottom"
        edge = min(margins[side], getattr(page, f"{place}_distance"))
        band: dict[str, object] = {
            "fo:min-height": points(margins[side] - edge),
            "style:dynamic-spacing": "true",
        }
        bands += tag(f"style:{place}-style", {}, tag("style:header-footer-properties", band))
        margins[side] = edge
    stated: dict[str, object] = {
        "fo:page-width": points(page.width),
        "fo:page-height": points(page.height),
        "style:print-orientation": "landscape" if page.width > page.height else "portrait",
        **{f"fo:margin-{side}": points(margin) for side, margin in margins.items()},
    }
    return tag(
        "style:page-layout", {"style:name": "Page"}, tag("style:page-layout-properties", stated) + bands
    )


def named_styles(document: Document, text: CharStyle) -> str:
    defaults: dict[str, object] = {
        "fo:font-family": f"'{text.font}'",
        "fo:font-size": points(text.size),
        "fo:language": "ru",
        "fo:country": "RU",
        "fo:hyphenate": str(document.page.hyphenate).lower(),
    }
    tabs = tag("style:paragraph-properties", {"style:tab-stop-distance": points(document.page.default_tab)})
    return (
        tag(
            "style:default-style",
            {"style:family": "paragraph"},
            tabs + tag("style:text-properties", defaults),
        )
        + _FIXED_STYLES
    )
