"""How a command that the window started reports back: marked lines of JSON among its output."""

import json
from typing import Any

from ml.refusal import Refusal

WINDOW_VARIABLE = "PISAR_WINDOW"
"""Holds the window's process id."""
GIVE_WAY_VARIABLE = "PISAR_GIVE_WAY"
"""Set for long work that nobody is waiting for, which then lowers its priority."""
_MARK = "\x1e"


def encode_event(kind: str, fields: dict[str, Any]) -> str:
    def as_data(value: object) -> object:
        return (
            {"template": value.template, "values": value.values} if isinstance(value, Refusal) else str(value)
        )

    return _MARK + json.dumps([kind, fields], default=as_data)


def decode_event(line: str) -> tuple[str, dict[str, Any]] | None:
    def as_refusal(data: dict[str, Any]) -> object:
        return Refusal(data["template"], **data["values"]) if data.keys() == {"template", "values"} else data

    return tuple(json.loads(line[1:], object_hook=as_refusal)) if line.startswith(_MARK) else None
