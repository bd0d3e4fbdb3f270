"""A table's heading says what its column holds, and in a form a row's first cell says what the row holds."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby

from editor.document.flat_text import Edit, FlatText
from editor.document.model import Block, Table, paragraphs_in
from editor.drafting.publication.masking import (
    ADDRESS_MASK,
    DATE_MASK,
    NUMBER_MASK,
    REMOVED,
    Masking,
    Subject,
)

Span = tuple[int, int]
Grid = list[dict[int, list[Span]]]
"""For each row, the paragraphs of each column."""

NAME_MASK = "ФИО"
_HEADINGS: tuple[tuple[str, str, Subject], ...] = (
    (r"мест[оа] рождения", ADDRESS_MASK, "address"),
    (r"рождени|\bг\. ?р\b|\bд\. ?р\b", DATE_MASK, "birth"),
    (r"фамилия|^имя|отчество|\bф\.? ?и\.? ?о\b", NAME_MASK, "person"),
    (r"телефон|\bтел\b|e-?mail|эл[а-я.]* ?почт", REMOVED, "contact"),
    (
        r"адрес\b|^регистрация|прописк|прожива|жительств"
        r"|^улица|^дом$|^кв\b|^квартира|^корп|^город$|насел[её]нный пункт|место регистрации",
        ADDRESS_MASK,
        "address",
    ),
    (
        r"паспорт|снилс|^серия|полис|удостоверени|лицев[а-я]+ сч|^л/с|номер (?:сч[её]та|карты)"
        r"|гос[. ]*(?:рег[. ]*)?(?:номер|знак)|\bvin\b|кадастров[а-я]+ номер",
        NUMBER_MASK,
        "number",
    ),
    (r"диагноз|заболевани|инвалидност|\bмкб", REMOVED, "health"),
    (
        r"мест[оа] (?:работы|уч[её]бы)|должность|профессия|гражданство|национальность"
        r"|вероисповедание|судимост|семейное положение|образование$",
        REMOVED,
        "detail",
    ),
)  # fmt: skip
_LONGEST_HEADING = 60
_HEADING_ROWS = 3  # a title and a heading of two tiers
_TOTAL = re.compile(r"(?i:итого|всего)\b")
_CELL_SO_FAR, _REST_OF_CELL = (
    re.compile(r"(?<![^\n\t])(?:\w\.)?$"),
    re.compile(r"\.?(?: ?\w\.){0,2}(?![^\n\t])"),
)
_TYPED_CELL = re.compile(r"[^\t|]+")


def _meaning(text: str, cell: list[Span]) -> tuple[str, Subject] | None:
    heading = " ".join(text[cell[0][0] : cell[-1][1]].lower().split()).strip(" :")
    if len(heading) > _LONGEST_HEADING or re.search(r"\d\d|фио\d", heading):
        return None
    return next(((mask, subject) for words, mask, subject in _HEADINGS if re.search(words, heading)), None)


def is_heading(text: str, start: int, end: int) -> bool:
    """Whether the span is in cells that hold nothing but a column's name: «Улица», «Дом», «Д.р.»."""
    before, after = _CELL_SO_FAR.search(text, max(0, start - 2), start), _REST_OF_CELL.match(text, end)
    if not (before and after):
        return False
    cells = re.split(r"[\n\t]", text[before.start() : after.end()])
    return all(
        re.fullmatch(r"[^\W\d]+\.?(?: ?\w\.){0,2}", each) and _meaning(each, [(0, len(each))])
        for each in cells
    )


def _tables(blocks: Iterable[Block]) -> Iterator[Table]:
    for block in blocks:
        if isinstance(block, Table):
            yield block
            yield from _tables(each for row in block.rows for cell in row.cells for each in cell.blocks)


def _drawn_grids(flat: FlatText) -> Iterator[Grid]:
    numbers = {id(each): number for number, each in enumerate(flat.document.all_paragraphs())}

    def start_of(number: int) -> int:
        places = range(len(flat.text) + 1)
        return bisect_left(places, number, key=lambda at: next(flat.locate(Edit(at, at, ""))).paragraph)

    for table in _tables(block for _, story in flat.document.stories() for block in story):
        grid: Grid = [{} for _ in table.rows]
        for row, column, cell in table.placed_cells():
            own = [numbers[id(each)] for each in paragraphs_in(cell.blocks)]
            grid[row][column] = [(start_of(number), start_of(number + 1) - 1) for number in own]
        yield grid


def _typed_grids(text: str) -> Iterator[Grid]:
    """Runs of lines whose cells are parted by tabs or bars."""
    lines = re.finditer(r"(?m)^.*$", text)
    for is_row, rows in groupby(lines, lambda line: len(_TYPED_CELL.findall(line[0].strip())) > 1):
        if is_row:
            yield [
                {column: [cell.span()] for column, cell in enumerate(_TYPED_CELL.finditer(text, *row.span()))}
                for row in rows
            ]


def _held(text: str, grid: Grid) -> Iterator[tuple[list[Span], tuple[str, Subject]]]:
    """The cells whose meaning a heading gives."""
    labels = [_meaning(text, row[0]) if len(row) == 2 and 0 in row else None for row in grid]
    if sum(map(bool, labels)) > 1 or (len(grid) == 1 and labels[0]):
        yield from ((row[max(row)], label) for row, label in zip(grid, labels, strict=True) if label)
        return
    columns: dict[int, tuple[str, Subject]] = {}
    for index, row in enumerate(grid):
        is_heading = index < _HEADING_ROWS and not any(
            re.search(r"\d\d", text[cell[0][0] : cell[-1][1]]) for cell in row.values()
        )
        meanings = {column: _meaning(text, cell) for column, cell in row.items() if is_heading}
        if any(meanings.values()):
            columns |= {column: meaning for column, meaning in meanings.items() if meaning}
        else:
            yield from ((cell, columns[column]) for column, cell in row.items() if column in columns)


def table_maskings(flat: FlatText) -> Iterator[Masking]:
    text = flat.text
    for grid in (*_drawn_grids(flat), *_typed_grids(text)):
        for cell, meaning in _held(text, grid):
            for start, end in cell:
                words = text[start:end].strip()
                if re.search(r"\w", words) and not _TOTAL.match(words):
                    first = text.index(words, start)
                    yield Masking(first, first + len(words), *meaning)
