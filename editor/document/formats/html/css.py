"""The part of CSS that a document's look depends on. Only the page's own style sheets count."""

import re
from functools import lru_cache

import tinycss2
from tinycss2.color3 import parse_color

from editor.document.formats.building import Properties
from editor.document.formats.package import Element
from editor.document.formats.units import is_bold, measure
from editor.document.styles import PageSetup

Declarations = dict[str, str]

_LONGEST_SHEET, _LONGEST_STYLE = 300_000, 2_000  # characters; past them lies a site's design, not an act's
_SIMPLE_SELECTOR = re.compile(r"\w*(?:\.[\w-]+)?")
_BOLD, _ITALIC = {"font-weight": "bold"}, {"font-style": "italic"}
_HEADING_SIZES = {"h1": "1.5em", "h2": "1.3em", "h3": "1.15em", "h4": "1em", "h5": "1em", "h6": "1em"}
_BUILT_IN: dict[str, Declarations] = {
    **dict.fromkeys(("b", "strong"), _BOLD),
    **dict.fromkeys(("i", "em", "cite"), _ITALIC),
    **{tag: {"text-decoration": "line-through"} for tag in ("s", "strike")},
    **{tag: _BOLD | {"font-size": size} for tag, size in _HEADING_SIZES.items()},
    "u": {"text-decoration": "underline"},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
    "mark": {"background-color": "yellow"},
    "center": {"text-align": "center"},
    "th": _BOLD | {"text-align": "center"},
    "pre": {"white-space": "pre", "font-family": "Courier New"},
    "blockquote": {"margin-left": "30pt"},
}
_ATTRIBUTES = {"align": "text-align", "face": "font-family", "color": "color", "bgcolor": "background-color"}
_FONT_SIZES = dict(zip("1234567", ("8pt", "10pt", "12pt", "14pt", "18pt", "24pt", "36pt"), strict=True))
_GENERIC_FONTS = {
    "serif": "Times New Roman",
    "sans-serif": "Arial",
    "monospace": "Courier New",
    "inherit": "",
}


class Rules:
    def __init__(self, root: Element) -> None:
        self._rules: dict[str, Declarations] = {}
        sheets = "\n".join(sheet.text or "" for sheet in root.iter("style"))[:_LONGEST_SHEET]
        for rule in tinycss2.parse_stylesheet(sheets, skip_comments=True, skip_whitespace=True):
            if rule.type == "qualified-rule":
                for selector in tinycss2.serialize(rule.prelude).lower().split(","):
                    if _SIMPLE_SELECTOR.fullmatch(selector := selector.strip()):
                        declared = _declarations(tinycss2.serialize(rule.content))
                        self._rules[selector] = self._rules.get(selector, {}) | declared

    def declared(self, element: Element) -> Declarations:
        found = _BUILT_IN.get(element.tag, {}) | self._rules.get(element.tag, {})
        for attribute, name in _ATTRIBUTES.items():
            if (value := element.get(attribute)) and (element.tag, attribute) != ("table", "align"):
                found[name] = value
        if element.tag == "font" and element.get("size") in _FONT_SIZES:
            found["font-size"] = _FONT_SIZES[element.get("size")]
        for name in element.get("class", "").lower().split():
            found |= self._rules.get(f".{name}", {}) | self._rules.get(f"{element.tag}.{name}", {})
        return found | _declarations(element.get("style", "")[:_LONGEST_STYLE])


@lru_cache(maxsize=1024)
def _declarations(text: str) -> Declarations:
    found: Declarations = {}
    for item in tinycss2.parse_blocks_contents(text, skip_comments=True, skip_whitespace=True):
        if item.type == "declaration":
            value = tinycss2.serialize(item.value).strip()
            if item.lower_name == "margin" and (sides := value.split()):
                top, right, bottom, left = [*sides, sides[1]][:4] if len(sides) == 3 else (sides * 4)[:4]
                found |= {
                    "margin-top": top,
                    "margin-right": right,
                    "margin-bottom": bottom,
                    "margin-left": left,
                }
            found[item.lower_name] = value
    return found


def color(text: str | None) -> str:
    """Black and white are a page's defaults rather than a choice, so they count as no colour."""
    parsed = parse_color(text or "")
    if not isinstance(parsed, tuple) or parsed[3] < 0.5:
        return ""
    value = "#" + bytes(round(max(0, min(1, channel)) * 255) for channel in parsed[:3]).hex()
    return "" if value in ("#000000", "#ffffff") else value


def text_properties(declared: Declarations, inherited: Properties, is_inline: bool) -> Properties:
    found = dict(inherited)
    for name, stated in declared.items():
        value = stated.lower()
        match name:
            case "font-family":
                family = stated.partition(",")[0].strip("'\" ")
                found["font"] = _GENERIC_FONTS.get(family.lower(), family) or inherited["font"]
            case "font-size":
                size = measure(value, bare=0.75, em=inherited["size"], whole=inherited["size"]) or 0.0
                found["size"] = size if size >= 4 else inherited["size"]
            case "font-weight" if value != "inherit":
                found["bold"] = is_bold(value)
            case "font-style" if value != "inherit":
                found["italic"] = value != "normal"
            case "text-decoration" | "text-decoration-line":
                found["underline"] = "underline" in value or inherited.get("underline", False)
                found["strike"] = "line-through" in value or inherited.get("strike", False)
            case "vertical-align" if is_inline and value in ("super", "sub"):
                found["script"] = value
            case "text-transform":
                found["caps"] = value == "uppercase"
            case "color":
                found["color"] = color(value)
            case "background" | "background-color" if is_inline:
                found["highlight"] = color(value)
            case "white-space":
                found["keeps_spaces"] = value in ("pre", "pre-wrap", "break-spaces")
    return found


def paragraph_properties(
    declared: Declarations, inherited: Properties, size: float, is_text: bool
) -> Properties:
    """Margins count on elements of text only: on a `div` they lay out the site around the act."""

    def points(name: str) -> float:
        return measure(declared.get(name), bare=0.75, em=size, whole=PageSetup().text_width) or 0.0

    found = {name: value for name, value in inherited.items() if not name.startswith(("space_", "page_"))}
    if (alignment := declared.get("text-align", "").lower()) in ("left", "center", "right", "justify"):
        found["alignment"] = alignment
    if "text-indent" in declared and abs(points("text-indent")) < PageSetup().text_width:
        found["first_line"] = points("text-indent")
    if is_text:
        for side in ("left", "right"):
            found[side] = min(found.get(side, 0.0) + points(f"margin-{side}"), PageSetup().text_width * 0.7)
        found |= {"space_before": points("margin-top"), "space_after": points("margin-bottom")}
        if (height := declared.get("line-height", "")).endswith("%"):
            found["line_spacing"] = (measure(height, whole=100) or 100) / 100
    return found
