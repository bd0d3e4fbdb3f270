"""Word 97–2003, through msdoc2docx and the DOCX reader."""

import tempfile
from dataclasses import replace
from pathlib import Path

import doc2docx
from doc2docx import errors
from doc2docx.cfb import CompoundFileLimits

from editor.document import limits
from editor.document.formats.docx import reader
from editor.document.model import Document, Loss
from editor.document.styles import PageSetup
from ml.refusal import Refusal

_LIMITS = CompoundFileLimits(limits.FILE_BYTES, limits.FILE_BYTES, limits.ARCHIVE_ENTRIES)
_LETTER = (612.0, 792.0)  # what the format assumes where a file states no size
# By words in the codes of the converter's warnings.
_LOSSES = {
    "MACRO": Loss.MACROS,
    "OLE_OBJECT": Loss.DRAWINGS,
    "FLOATING_SHAPE": Loss.DRAWINGS,
    "PICTURE": Loss.PICTURES,
    "ACTIVE_FIELDS": Loss.FIELDS,
    "TEXTBOX": Loss.TEXT_BOXES,
    "HEADER_FOOTER_TABLE": Loss.SECTIONS,
    "NUMBERING_TABLE": Loss.OTHER,
    "MALFORMED_TABLE": Loss.OTHER,
}


def read(data: bytes) -> Document:
    if "EncryptedPackage".encode("utf-16-le") in data:  # a DOCX with a password comes in this container
        raise limits.encrypted()
    if "WordDocument".encode("utf-16-le") not in data and "Root Entry".encode("utf-16-le") in data:
        raise Refusal("Это файл Microsoft Office, но не документ Word.")
    # The converter works only from file to file. The folder is the user's alone and is gone on return.
    with tempfile.TemporaryDirectory(prefix="pisar-") as folder:
        source = Path(folder, "source.doc")
        try:
            source.write_bytes(data)
            result = doc2docx.convert(source, limits=_LIMITS)
        except errors.EncryptedDocumentError as error:
            raise limits.encrypted() from error
        except errors.UnsupportedFeatureError as error:
            raise Refusal("Этот вариант формата DOC Писарь не читает. Сохраните файл как DOCX.") from error
        except OSError as error:
            raise Refusal("Не удалось записать временный файл: {cause}.", cause=error.strerror) from error
        except errors.Doc2DocxError as error:
            raise limits.damaged() from error
        document = reader.read(result.output_path.read_bytes())
    for warning in result.report.warnings:
        document.losses.update(loss for word, loss in _LOSSES.items() if word in warning.code)
    if (document.page.width, document.page.height) == _LETTER:
        document.page = replace(document.page, width=PageSetup().width, height=PageSetup().height)
    return document
