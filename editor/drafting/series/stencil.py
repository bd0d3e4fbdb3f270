"""Writes many DOCX files that differ only in some spans of text, without building each one anew."""

import io
import re
import zipfile
from collections.abc import Sequence

from editor.document.flat_text import Edit, FlatText
from editor.document.formats import serialise
from editor.document.formats.markup import escape

# No word processor keeps an archive's comment, so a file that has this one has not been edited since.
UNTOUCHED = b"Made by Pisar from a register"
_SLOT = "⟦⟦{}⟧⟧"
_AT_SLOT = re.compile(r"⟦⟦(\d+)⟧⟧")
_LINE_BREAK = '</w:t><w:br/><w:t xml:space="preserve">'
_FASTEST = 1


class Stencil:
    """The document is saved once with a mark in each span, so a copy keeps all that a saved file keeps."""

    def __init__(self, text: FlatText, spans: Sequence[tuple[int, int]]) -> None:
        marked = text.edited([Edit(*span, _SLOT.format(index)) for index, span in enumerate(spans)])
        saved, fixed = zipfile.ZipFile(io.BytesIO(serialise(marked, ".docx"))), io.BytesIO()
        self._parts: dict[str, list[str]] = {}
        with zipfile.ZipFile(fixed, "w") as archive:
            for entry in saved.infolist():
                data = saved.read(entry)
                if entry.filename.endswith(".xml") and _SLOT[:2].encode() in data:
                    self._parts[entry.filename] = _AT_SLOT.split(
                        data.decode().replace("<w:t>", '<w:t xml:space="preserve">')
                    )
                else:
                    archive.writestr(entry, data)
            self._fixed, self._fixed_entries = fixed.getvalue(), archive.infolist()

    def filled(self, texts: Sequence[str]) -> bytes:
        written = [_LINE_BREAK.join(map(escape, text.split("\n"))) for text in texts]
        (file := io.BytesIO()).write(self._fixed)
        with zipfile.ZipFile(file, "w") as archive:
            archive.filelist, archive.comment = list(self._fixed_entries), UNTOUCHED
            for name, pieces in self._parts.items():
                xml = "".join([written[int(each)] if at % 2 else each for at, each in enumerate(pieces)])
                archive.writestr(zipfile.ZipInfo(name), xml, zipfile.ZIP_DEFLATED, _FASTEST)
        return file.getvalue()
