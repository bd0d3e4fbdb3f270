"""A document as JSON values, exactly.

This is a stored format. An object is its class's name under "type" and its fields by name, so a field
may be added with a default, and none may be renamed. Styles stand once, in a table.
"""

import base64
import json
import re
from dataclasses import fields
from typing import Any

from editor.document import model, styles
from editor.document.model import Document, Loss

_STYLES = (
    styles.CharStyle,
    styles.ParagraphStyle,
    styles.TabStop,
    styles.ListLevel,
    styles.Numbering,
    styles.Borders,
    styles.PageSetup,
)
_CONTENT = (
    model.Document,
    model.Paragraph,
    model.Run,
    model.Picture,
    model.Footnote,
    model.PageField,
    model.Table,
    model.Row,
    model.Cell,
)
_CLASSES = {kind.__name__: kind for kind in (*_STYLES, *_CONTENT)}
_FIELDS = {kind: [each.name for each in fields(kind)] for kind in _CLASSES.values()}
_PARAGRAPH_OR_RUN = re.compile(r'"(Paragraph)"|"text": "((?:[^"\\]++|\\["\\t]|\\u[0-9a-f]{4})*+)')


def to_json(document: Document) -> dict[str, Any]:
    table: list[Any] = []
    indices: dict[object, int] = {}

    def record(value: Any) -> dict[str, Any]:
        kind = type(value)
        return {"type": kind.__name__} | {name: encode(getattr(value, name)) for name in _FIELDS[kind]}

    def encode(value: Any) -> Any:
        kind = type(value)
        if kind in _STYLES:
            index = indices.get(value)
            if index is None:
                table.append(record(value))
                index = indices[value] = len(table) - 1
            return {"shared": index}
        if kind in _FIELDS:
            return record(value)
        if kind in (list, tuple):
            return [encode(item) for item in value]
        if kind is bytes:
            return {"base64": base64.b64encode(value).decode()}
        if kind in (set, frozenset):
            return {"losses": sorted(loss.name for loss in value)}
        return value

    return {"document": encode(document), "styles": table}


def from_json(stored: dict[str, Any]) -> Document:
    table: list[Any] = []

    def decode(value: Any, sequence: type) -> Any:
        if isinstance(value, list):
            return sequence(decode(item, sequence) for item in value)
        if not isinstance(value, dict):
            return value
        if "type" in value:
            values = {name: decode(item, sequence) for name, item in value.items() if name != "type"}
            return _CLASSES[value["type"]](**values)
        if "shared" in value:
            return table[value["shared"]]
        if "base64" in value:
            return base64.b64decode(value["base64"])
        return {Loss[name] for name in value["losses"]}

    for style in stored["styles"]:
        table.append(decode(style, tuple))
    return decode(stored["document"], list)


def words_left(data: bytes) -> str:
    """The text of a stored snapshot that no longer parses, with "\\n" between paragraphs."""
    found = _PARAGRAPH_OR_RUN.findall(data.decode(errors="replace"))
    return "".join("\n" if opening else json.loads(f'"{run}"', strict=False) for opening, run in found).strip(
        "\n"
    )
