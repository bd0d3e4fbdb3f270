"""Writing XML as strings, which is several times faster than building a tree."""

from collections.abc import Mapping

from editor.document.characters import clean

DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'


def escape(text: str) -> str:
    """Safe both as content and inside a quoted attribute."""
    return clean(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def namespaces(uris: dict[str, str]) -> str:
    return " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in uris.items())


def word_for(table: Mapping[str, object], meaning: object) -> str:
    """Reads a table of a format's names backwards; "" when it has no word for this."""
    return next((word for word, known in table.items() if known == meaning), "")
