"""Word 97–2003, through msdoc2docx and the DOCX reader."""

import tempfile
from dataclasses import replace
from pathlib import Path

import doc2docx
from doc2docx import errors
from doc2docx.cfb import CompoundFileLimits
from doc2docx.diagnostics import Diagnostic

from editor.document import limits
from editor.document.formats.building import Properties
from editor.document.formats.docx import reader
from editor.document.formats.sections import UNSTATED_MARGINS
from editor.document.model import Document, Loss
from editor.document.styles import PageSetup
from ml.refusal import Refusal

_LIMITS = CompoundFileLimits(limits.FILE_BYTES, limits.FILE_BYTES, limits.ARCHIVE_ENTRIES)
_LETTER = (612.0, 792.0)  # what the format assumes where a file states no size
_STATES_LETTER = bytes.fromhex("1fb0d02f")  # sprmSXaPage, 8.5 inches
# By words in the codes of the converter's warnings.
_LOSSES = {
    "MACRO": Loss.MACROS,
    "OLE_OBJECT": Loss.DRAWINGS,
    "FLOATING_SHAPE": Loss.DRAWINGS,
    "PICTURE_": Loss.PICTURES,
    "ACTIVE_FIELDS": Loss.FIELDS,
    "TEXTBOX": Loss.TEXT_BOXES,
    "HEADER_FOOTER_TABLE": Loss.SECTIONS,
    "NUMBERING_TABLE": Loss.OTHER,
    "MALFORMED_TABLE": Loss.OTHER,
}


def read(data: bytes) -> Document:
    if "EncryptedPackage".encode("utf-16-le") in data:  # a DOCX with a password comes in this container
        raise limits.encrypted()
    # The converter works only from file to file. The folder is the user's alone and is gone on return.
    with tempfile.TemporaryDirectory(prefix="pisar-") as folder:
        source = Path(folder, "source.doc")
        try:
            source.write_bytes(data)
            result = doc2docx.convert(source, limits=_LIMITS)
        except errors.EncryptedDocumentError as error:
            raise limits.encrypted() from error
        except errors.StreamNotFound as error:
            raise Refusal("Это не документ Word 97–2003: таблица, презентация или файл Word 95.") from error
        except OSError as error:
            raise Refusal("Не удалось записать временный файл: {cause}.", cause=error.strerror) from error
        except errors.Doc2DocxError as error:
            raise limits.damaged() from error
        document = reader.read(result.output_path.read_bytes())
    for warning in result.report.warnings:
        document.losses |= _losses(warning)
        if warning.code == "SECTION_MARGIN_DEFAULTED" and warning.details["section_index"] == 0:
            document.page = replace(document.page, **_unstated_margins(warning))
    if (document.page.width, document.page.height) == _LETTER and _STATES_LETTER not in data:
        document.page = replace(document.page, width=PageSetup().width, height=PageSetup().height)
    return document


def _losses(warning: Diagnostic) -> set[Loss]:
    if warning.code == "FIELDS_FLATTENED":
        return {Loss.LINKS if kind == "HYPERLINK" else Loss.FIELDS for kind in warning.details["field_types"]}
    if "without a PlfLst" in warning.details.get("reason", ""):  # an empty table of lists
        return set()
    return {loss for word, loss in _LOSSES.items() if word in warning.code}


def _unstated_margins(warning: Diagnostic) -> Properties:
    """As in LibreOffice: Word's defaults, or 2 cm all round in a file with no page set-up at all."""
    has_set_up = warning.location is not None and warning.location.stream == "WordDocument"
    return {side: UNSTATED_MARGINS[side] if has_set_up else 56.7 for side in warning.details["margins"]}
