"""The fonts that office computers have. Any other name in a file is somebody's own words."""

import re

_COMMON = re.compile(
    r"times(?: new roman)?|arial(?: narrow| black| unicode ms)?|calibri(?: light)?|cambria(?: math)?|aptos"
    r"|courier(?: new)?|tahoma|verdana|georgia|garamond|helvetica|consolas|segoe ui(?: symbol)?|trebuchet ms"
    r"|book antiqua|bookman old style|century(?: gothic| schoolbook)?|palatino linotype|lucida (?:console|sans unicode)"
    r"|microsoft sans serif|ms (?:gothic|mincho)|symbol|opensymbol|wingdings(?: [23])?|webdings|carlito|caladea"
    r"|(?:liberation|dejavu|noto|pt|pt astra|free) ?(?:serif|sans|mono|sans mono)|open sans|roboto|tinos|arimo"
    r"|xo (?:thames|oriel|courser|caliburn|tahion)",
    re.IGNORECASE,
)


def is_common_font(name: str) -> bool:
    return bool(_COMMON.fullmatch(name))
