"""How a sheet is shown, which the spreadsheet library does not tell: hidden rows, and zeros before numbers."""

import io
import re
import struct
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from editor.document import limits
from editor.document.formats.package import Element, Package
from editor.drafting.series.workbooks import TABLE, ods_count, xls_records

# «000000» or «000\\-000\\-000\\ 00», but no format of a sum or a date.
_PADDING_FORMAT = re.compile(r'0[0\\" -]*0')
_PADDED_NUMBER = re.compile(r"0[\d -]*\d")
_HIDDEN_IN_XLSX = re.compile(rb'<(?:\w+:)?row [^<>]*\bhidden="(?:1|true)"')
_MAY_MATTER_IN_ODS = re.compile(rb'visibility="(?:collapse|filter)"|<text:p>0[\d -]*\d<')
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
# Records of [MS-XLS]. A row of numbers holds a style and a value, six bytes together, for each cell.
_ROW, _FORMAT, _STYLE, _ROW_OF_NUMBERS, _NUMBERS = 0x208, 0x41E, 0xE0, 0xBD, (0x203, 0x27E, 0x6)
_NO_HEIGHT = 0x20


@dataclass
class Look:
    hidden: list[range] = field(default_factory=list)  # rows, from 0; a filter hides them in the same way
    digits: dict[tuple[int, int], int] = field(default_factory=dict)  # the least that a cell's format shows


Looks = defaultdict[int, Look]
"""By the index of each sheet in the file's order."""


def _streamed(xml: bytes, *tags: str) -> Iterator[Element]:
    """Each is forgotten once it has been seen, since a long register is too large to hold as a tree."""
    from lxml import etree

    try:
        for _, element in etree.iterparse(io.BytesIO(xml), tag=tags, resolve_entities=False):
            yield element
            element.clear()
    except etree.XMLSyntaxError as error:
        raise limits.damaged() from error


def _digits(code: str) -> int:
    return code.count("0") if _PADDING_FORMAT.fullmatch(code.partition(";")[0]) else 0


def _digits_by_style(package: Package) -> dict[str, int]:
    if "xl/styles.xml" not in package:
        return {}
    styles = package.xml("xl/styles.xml")
    formats = {
        each.get("numFmtId"): _digits(each.get("formatCode", ""))
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    return {
        str(index): digits
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if (digits := formats.get(style.get("numFmtId")))
    }


def _column(reference: str) -> int:
    letters = reference.rstrip("0123456789")
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1])) - 1


def in_xlsx(package: Package) -> Looks:
    looks, styles = Looks(Look), _digits_by_style(package)
    targets = {each.get("Id"): each.get("Target", "") for each in package.xml("xl/_rels/workbook.xml.rels")}
    for index, sheet in enumerate(package.xml("xl/workbook.xml").iterfind("{*}sheets/{*}sheet")):
        link = next((value for name, value in sheet.attrib.items() if name.endswith("}id")), None)
        part = "xl/" + targets.get(link, "").removeprefix("/").removeprefix("xl/")
        if part not in package or not (styles or _HIDDEN_IN_XLSX.search(package.read(part))):
            continue
        top = -1
        for row in _streamed(package.read(part), "{*}row"):
            top, left = int(number) - 1 if (number := row.get("r", "")).isdecimal() else top + 1, -1
            if row.get("hidden") in ("1", "true"):
                looks[index].hidden.append(range(top, top + 1))
            for cell in row if styles else ():
                left = _column(reference) if (reference := cell.get("r")) else left + 1
                if digits := styles.get(cell.get("s", "")):
                    looks[index].digits[top, left] = digits
    return looks


def in_ods(package: Package, most_rows: int, most_columns: int) -> Looks:
    """An ODS file keeps each cell's text as it is shown. Like rows and cells are stored once, with a count."""
    looks = Looks(Look)
    if not _MAY_MATTER_IN_ODS.search(package.read("content.xml")):
        return looks
    index = top = 0
    for row in _streamed(package.read("content.xml"), f"{TABLE}table-row", f"{TABLE}table"):
        if row.tag == f"{TABLE}table":  # it ends after its rows
            index, top = index + 1, 0
            continue
        rows, left = range(top, top := min(top + ods_count(row, "rows-repeated"), most_rows)), 0
        if row.get(f"{TABLE}visibility") in ("collapse", "filter"):
            looks[index].hidden.append(rows)
        for cell in row:
            columns = range(left, left := min(left + ods_count(cell, "columns-repeated"), most_columns))
            shown = cell.findtext("{*}p") or ""
            if cell.get(_VALUE_TYPE) == "float" and _PADDED_NUMBER.fullmatch(shown):
                digits = sum(map(str.isdecimal, shown))
                looks[index].digits |= {(each, column): digits for each in rows for column in columns}
    return looks


def in_xls(data: bytes) -> Looks:
    looks, formats, styles = Looks(Look), dict[int, int](), list[int]()
    for sheet, kind, body in xls_records(data):
        if kind == _FORMAT:
            code = body[5:].decode("utf-16-le" if body[4:5] == b"\1" else "latin-1", "replace")
            formats[int.from_bytes(body[:2], "little")] = _digits(code)
        elif kind == _STYLE:
            styles.append(formats.get(int.from_bytes(body[2:4], "little"), 0))
        elif kind == _ROW and int.from_bytes(body[12:13]) & _NO_HEIGHT:
            looks[sheet].hidden.append(range(row := int.from_bytes(body[:2], "little"), row + 1))
        elif kind in (*_NUMBERS, _ROW_OF_NUMBERS) and len(body) >= 6:
            row, left = struct.unpack_from("<HH", body)
            for column, at in enumerate(range(4, len(body) - 2, 6) if kind == _ROW_OF_NUMBERS else [4], left):
                style = int.from_bytes(body[at : at + 2], "little")
                if style < len(styles) and styles[style]:
                    looks[sheet].digits[row, column] = styles[style]
    return looks
