"""Spoiling a document past its container's checks, and what a reader must do with the result."""

import copy
import io
import re
from contextlib import suppress

import olefile
from lxml import etree

from editor.document import formats
from ml.refusal import Refusal
from tests.editor.document.samples import parts_of, pdf, zipped
from tests.spoiling import scribble

_NONSENSE = [
    "",
    "-1",
    "0",
    "1",
    "255",
    "99999999999",
    "-99999",
    "auto",
    "1e999",
    "nan",
    "0.001",
    "9999cm",
    "0%",
    "²",
    "#",
]
_NUMBER = re.compile(rb"-?\d+(?:\.\d+)?")
_RTF_TOKEN = re.compile(rb"\\[a-z]+-?\d* ?|\\'..|[^\\{}]+|.", re.DOTALL)
_HTML_TOKEN = re.compile(rb"<[^<>]*>|[^<]+|.", re.DOTALL)
_PDF_PAGE = b"\n".join(
    b"BT /F %d Tf 1 0 0 1 %d %d Tm 0 Tc 100 Tz (The court has heard the claim of the plaintiff) Tj ET"
    % (size, left, top)
    for size, left, top in [
        (14, 250, 800),
        (12, 120, 760),
        (12, 85, 745),
        (8, 330, 749),
        (12, 85, 730),
        (12, 290, 40),
    ]
)


def _tree(data, rng):
    """Well-formed XML, with elements lost, doubled, moved or renamed, and nonsense in attributes."""
    parts = parts_of(data)
    names = [name for name in parts if name.endswith((".xml", ".rels")) and parts[name]]
    for name in sorted(set(rng.choices(names, [len(parts[name]) ** 0.5 for name in names], k=2))):
        elements = list((root := etree.fromstring(parts[name])).iter("*"))[1:]
        for _ in range(rng.randint(1, 8) if elements else 0):
            element, other, way = rng.choice(elements), rng.choice(elements), rng.randrange(7)
            if way == 0 and element.getparent() is not None:
                element.getparent().remove(element)
            elif way == 1:
                other.append(copy.deepcopy(element))
            elif way == 2:
                element.tag = other.tag
            elif way == 3 and element.attrib:
                del element.attrib[rng.choice(element.keys())]
            elif element.attrib:
                element.set(rng.choice(element.keys()), rng.choice(_NONSENSE + other.values()))
        parts[name] = etree.tostring(root)
    if rng.random() < 0.05:
        del parts[rng.choice(list(parts))]
    return zipped(parts)


def _streams(data, rng):
    """A sound container, with changed bytes where its streams hold something."""
    container = olefile.OleFileIO(buffer := io.BytesIO(data), write_mode=True)
    for name in filter(container.exists, ("WordDocument", "1Table", "0Table", "Data")):
        stream = bytearray(container.openstream(name).read())
        for at in rng.choices(
            [match.start() for match in re.finditer(rb"[^\0]\0?", stream)] or [0], k=rng.randint(0, 6)
        ):
            if at + 1 < len(stream):
                stream[at + rng.randrange(2)] = rng.choice(
                    [0, 1, 7, 12, 13, 19, 21, 0x7F, 0x80, 0xFF, rng.randrange(256)]
                )
        if stream:
            container.write_stream(name, bytes(stream))
    return buffer.getvalue()


def _tokens(pattern):
    def spoil(data, rng):
        tokens = pattern.findall(data)
        for _ in range(rng.randint(1, 12)):
            at, way = rng.randrange(2, len(tokens)), rng.randrange(3)
            if way == 0 and tokens[at] not in b"{}":
                tokens[at] = b""
            elif way == 1 and (other := rng.choice(tokens)) not in b"{}":
                tokens[at] += other
            else:
                tokens[at] = _NUMBER.sub(
                    lambda _: rng.choice(_NONSENSE).encode(), tokens[at], rng.randint(0, 2)
                )
        return b"".join(tokens)

    return spoil


def _drawing(data, rng):
    content = _tokens(re.compile(rb"\S+\s*"))(_PDF_PAGE, rng)
    made = pdf(content, "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>", rng.randint(1, 3))
    return made.replace(b"595", rng.choice(_NONSENSE).encode()) if rng.random() < 0.2 else made


_WITHIN = {
    ".docx": _tree,
    ".odt": _tree,
    ".doc": _streams,
    ".rtf": _tokens(_RTF_TOKEN),
    ".html": _tokens(_HTML_TOKEN),
    ".pdf": _drawing,
    ".txt": scribble,
}


def spoilt(data, suffix, rng):
    return (scribble if rng.random() < 0.2 else _WITHIN[suffix])(data, rng)


def opened_or_refused(data, suffix):
    """What opens must also save, and come back with the same words."""
    try:
        document = formats.parse(data, formats.detect(data, suffix))
    except Refusal:
        return None
    for target in (".odt", ".docx"):
        with suppress(Refusal):  # a row may have become too wide for Word
            saved = formats.serialise(document, target)
        assert formats.parse(saved, formats.detect(saved, "")).text().split() == document.text().split()
    formats.serialise(document, ".txt")
    return document
