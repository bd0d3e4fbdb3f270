"""Writing XML as strings, which is several times faster than building a tree."""

import re
from collections.abc import Mapping
from urllib.parse import quote, urlsplit

from editor.document.characters import clean

DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_NOT_IN_URI = re.compile(r'[\s"<>\\^`{|}\[\]#]|%(?![0-9A-Fa-f]{2})')


def escape(text: str) -> str:
    """Safe both as content and inside a quoted attribute."""
    return clean(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def valid_link(address: str) -> str:
    """Word calls the whole file damaged for an address that is no URI. Nothing when it cannot be made one."""
    address, hash_sign, fragment = clean(address).strip().partition("#")
    try:
        parts = urlsplit(address)
        _ = parts.port
    except ValueError:
        return ""
    if _NOT_IN_URI.search(parts.netloc) or parts.netloc.count("@") > 1:
        return ""
    if not parts.scheme and ":" in address.partition("/")[0]:
        return ""
    return hash_sign.join(_NOT_IN_URI.sub(lambda sign: quote(sign[0]), each) for each in (address, fragment))


def namespaces(uris: dict[str, str]) -> str:
    return " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in uris.items())


def word_for(table: Mapping[str, object], meaning: object) -> str:
    """Reads a table of a format's names backwards; "" when it has no word for this."""
    return next((word for word, known in table.items() if known == meaning), "")
