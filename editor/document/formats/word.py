"""Word's numeric codes for lists, as RTF spells them."""

from editor.document.styles import NumberFormat

NUMBER_FORMATS: dict[int, NumberFormat] = {
    0: "decimal",
    1: "upper_roman",
    2: "lower_roman",
    3: "upper_letter",
    4: "lower_letter",
    22: "decimal_zero",
    23: "bullet",
    58: "lower_russian",
    59: "upper_russian",
    255: "none",
}
LEVEL_SUFFIXES = {0: "\t", 1: " ", 2: ""}
