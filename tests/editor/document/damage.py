"""Spoiling a file at random, and what a reader must do with the result."""

import re

from editor.document import formats
from ml.refusal import Refusal
from tests.editor.document.samples import parts_of, zipped


def spoil_values(data, rng):
    """Well-formed XML with nonsense in some attributes."""
    nonsense = [b'=""', b'="-1"', b'="0"', b'="99999999999"', b'="auto"', b'="1e999"']
    parts = parts_of(data)
    for name in parts:
        if name.endswith(".xml"):
            parts[name] = re.sub(
                rb'="(?!http|urn|UTF|1\.0|yes)[^"]*"',
                lambda m: rng.choice(nonsense) if rng.random() < 0.03 else m[0],
                parts[name],
            )
    return zipped(parts)


def opens_and_saves_or_is_refused(data, suffix):
    try:
        document = formats.parse(data, formats.detect(data, suffix))
    except Refusal:
        return False
    for target in (".docx", ".odt"):
        reopened = formats.parse(formats.serialise(document, target), target)
        assert reopened.text().split() == document.text().split()
    return True
