"""DOCX's words for the model's values, shared by the reader and the writer."""

from editor.document.styles import Alignment, LineRule, NumberFormat, Script

_SCHEMAS = "http://schemas.openxmlformats.org"
NAMESPACES = {
    "w": f"{_SCHEMAS}/wordprocessingml/2006/main",
    "r": f"{_SCHEMAS}/officeDocument/2006/relationships",
    "wp": f"{_SCHEMAS}/drawingml/2006/wordprocessingDrawing",
    "a": f"{_SCHEMAS}/drawingml/2006/main",
    "pic": f"{_SCHEMAS}/drawingml/2006/picture",
}
W, R, WP, A, PIC = (f"{{{uri}}}" for uri in NAMESPACES.values())
PACKAGE = f"{_SCHEMAS}/package/2006"

EMU_PER_POINT = 12700
SIDES = ("top", "left", "bottom", "right")  # in the order that the schema demands

ALIGNMENTS: dict[str, Alignment] = {"left": "left", "center": "center", "right": "right", "both": "justify"}
LINE_RULES: dict[str, LineRule] = {"auto": "multiple", "exact": "exact", "atLeast": "at_least"}
SCRIPTS: dict[str, Script] = {"baseline": "normal", "superscript": "super", "subscript": "sub"}
SUFFIXES = {"tab": "\t", "space": " ", "nothing": ""}
CHAR_FLAGS = {"b": "bold", "i": "italic", "caps": "caps", "smallCaps": "small_caps", "strike": "strike"}
PARAGRAPH_FLAGS = {
    "keepNext": "keep_with_next",
    "keepLines": "keep_together",
    "pageBreakBefore": "page_break_before",
    "widowControl": "widow_control",
}
MARGINS = {side: side for side in SIDES} | {"header": "header_distance", "footer": "footer_distance"}
NUMBER_FORMATS: dict[str, NumberFormat] = {
    "decimal": "decimal",
    "decimalZero": "decimal_zero",
    "bullet": "bullet",
    "lowerLetter": "lower_letter",
    "upperLetter": "upper_letter",
    "lowerRoman": "lower_roman",
    "upperRoman": "upper_roman",
    "russianLower": "lower_russian",
    "russianUpper": "upper_russian",
    "none": "none",
}
HIGHLIGHTS = {
    "yellow": "#ffff00",
    "green": "#00ff00",
    "cyan": "#00ffff",
    "magenta": "#ff00ff",
    "blue": "#0000ff",
    "red": "#ff0000",
    "darkBlue": "#000080",
    "darkCyan": "#008080",
    "darkGreen": "#008000",
    "darkMagenta": "#800080",
    "darkRed": "#800000",
    "darkYellow": "#808000",
    "darkGray": "#808080",
    "lightGray": "#c0c0c0",
    "black": "#000000",
}
