"""What the spreadsheet library does not tell: a sheet's extent, its failed formulas, and merged cells in ODS."""

import io
import re
import struct
import zipfile
from collections.abc import Iterator

import olefile

from editor.document.formats.package import Element, Package, pack

Range = tuple[tuple[int, int], tuple[int, int]]  # the first cell and the last, each as a row and a column
FAILED = "#ОШИБКА"  # the library would give an empty cell, and an order would silently lose its penalty

_WORKSHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>]*(?<!/)>')
# An error, or a formula that no spreadsheet program has yet worked out.
_FAILED_CELL = re.compile(
    rb'<c (r="\w+")(?:[^<>]* t="e"[^<>]*>(?:<f[^<>]*>(?:[^<>]*</f>)?)?<v>[^<>]*</v>'
    rb'|(?![^<>]* t="str")[^<>]*><f[^<>]*>[^<>]*</f>(?:<v ?/>|<v></v>)?)</c>'
)
_FAILED_IN_ODS = b'office:string-value="" calcext:value-type="error"'
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_BEGINS, _SHEET, _FORMULA, _BOOLEAN_OR_ERROR = 0x809, 0x85, 0x6, 0x205  # records of [MS-XLS]


def _worksheets(data: bytes) -> list[str]:
    return [name for name in zipfile.ZipFile(io.BytesIO(data)).namelist() if _WORKSHEET.fullmatch(name)]


def reaches_past(package: Package, data: bytes, rows: int) -> bool:
    """One stray cell in a far corner of an XLSX would make the library allocate the whole grid up to it."""
    return any(
        len(cell[1]) > 2 or len(cell[2]) > len(str(rows)) or int(cell[2]) > rows
        for name in _worksheets(data)
        for cell in _FILLED_CELL.finditer(package.read(name))
    )


def with_failures_as_text(package: Package, data: bytes) -> bytes:
    """The same XLSX or ODS, with `FAILED` written in each cell whose formula has no result."""
    as_text = rb'<c \1 t="str"><v>' + FAILED.encode() + b"</v></c>"
    changed = {
        name: _FAILED_CELL.sub(as_text, xml)
        for name in _worksheets(data)
        if _FAILED_CELL.search(xml := package.read(name))
    }
    if "content.xml" in package and _FAILED_IN_ODS in (xml := package.read("content.xml")):
        changed["content.xml"] = xml.replace(_FAILED_IN_ODS, f'office:string-value="{FAILED}"'.encode())
    if not changed:
        return data
    return pack(
        {
            name: changed.get(name) or package.read(name)
            for name in zipfile.ZipFile(io.BytesIO(data)).namelist()
        }
    )


def xls_records(data: bytes) -> Iterator[tuple[int, int, bytes]]:
    """Each record's sheet, by its index in the file's order or -1 before the first, with its kind and its body."""
    file = olefile.OleFileIO(io.BytesIO(data))
    stream = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()
    by_start: dict[int, int] = {}
    position, sheet = 0, -1
    while position + 4 <= len(stream):
        kind, length = struct.unpack_from("<HH", stream, position)
        body = stream[position + 4 : position + 4 + length]
        if kind == _SHEET:
            by_start[int.from_bytes(body[:4], "little")] = len(by_start)
        elif kind == _BEGINS:
            sheet = by_start.get(position, sheet)
        yield sheet, kind, body
        position += 4 + length


def failures_in_xls(data: bytes) -> dict[int, list[tuple[int, int]]]:
    """By the index of each sheet, the row and the column of each error."""
    failures: dict[int, list[tuple[int, int]]] = {}
    for sheet, kind, body in xls_records(data):
        if (kind == _BOOLEAN_OR_ERROR and body[7:8] == b"\1") or (
            kind == _FORMULA and body[6:7] == b"\2" and body[12:14] == b"\xff\xff"
        ):
            failures.setdefault(sheet, []).append(struct.unpack_from("<HH", body))
    return failures


def ods_count(element: Element, name: str) -> int:
    """`name` is such as "rows-repeated"."""
    return int(written) if (written := element.get(f"{TABLE}number-{name}", "")).isdecimal() else 1


def merged_in_ods(package: Package) -> dict[str, list[Range]]:
    """By sheet, the cells that span several rows."""
    if not re.search(rb'rows-spanned="(?!1")', package.read("content.xml")):
        return {}
    merged: dict[str, list[Range]] = {}
    for table in package.xml("content.xml").iter(f"{TABLE}table"):
        ranges, top = merged.setdefault(table.get(f"{TABLE}name"), []), 0
        for row in table.iter(f"{TABLE}table-row"):
            left = 0
            for cell in row:
                if (height := ods_count(cell, "rows-spanned")) > 1:
                    ranges.append(
                        ((top, left), (top + height - 1, left + ods_count(cell, "columns-spanned") - 1))
                    )
                left += ods_count(cell, "columns-repeated")
            top += ods_count(row, "rows-repeated")
    return merged
