"""A document as lines that read without their layout: a table's cell stands after its heading."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from editor.case.card.details import LABEL
from editor.case.card.model import SUM
from editor.case.card.sums import head_in
from editor.case.claim.labels import NUMBERING, ROLE_WORD, TITLE
from editor.document.characters import composed
from editor.document.model import LINE_BREAK, Block, Document, Paragraph, TextBox

Grid = list[list[str]]

_UNSEEN = re.compile("[\xad\u200b-\u200f\u2060\ufeff\u0301\f]")
_GAP = re.compile(r"(?:[^\S\n]|(?<![a-zA-Z\d])_+|_+(?![a-zA-Z\d@]))+")  # a form's blanks are underscores
_COLUMNS = re.compile(r"\s*[|│║]\s*|[ ]*\t\s*| {3,}")
_MARKUP = re.compile(r"\*\*|^(?:#{1,4}|>+) |[│║]")  # as a text file may have it
_RULE = re.compile(r"[-+=|─━═┼┌┐└┘├┤┬┴╔╗╚╝╠╣*~: ]{5,}")
_LATIN_IN_A_WORD = re.compile(
    r"(?<=[а-яёА-ЯЁ])[aceopxyABCEHKMOPTX](?![a-zA-Z\d])|(?<![a-zA-Z\d])[aceopxyABCEHKMOPTX](?=[а-яё])"
)
_ZEROS_FOR_A_COMPANY = re.compile(
    r"(?<![\d.,] )(?<!\w)(?=[0O]|О[0O]|ОО[0O])[0OО]{3}(?= (?:[А-ЯЁ]{2,4} )?[«\"])"
)
_TWINS = str.maketrans("aceopxyABCEHKMOPTX", "асеорхуАВСЕНКМОРТХ")
_HYPHENATED = re.compile(r"(?<=[а-яё]{2})-\n(?=[а-яё]{2})")
_NAME_IN_PARTS = re.compile(
    r"Фамилия ?[:–—-] ?([\w-]+)[,;]?\s(?:[\d.]+ )?Имя ?[:–—-] ?([\w-]+)"
    r"(?:[,;]?\s(?:[\d.]+ )?Отчество ?[:–—-] ?([\w-]+(?: (?:оглы|кызы))?))?",
    re.IGNORECASE,
)
_NAME_HEADING = re.compile(
    r"ф\.? ?и\.? ?о\b|фамилия|наименование|участник|сторона|лицо\b|^имя$|^отчество$", re.I
)
_ROLE_HEADING = re.compile(r"положение|статус|роль", re.IGNORECASE)
_COUNT_HEADING = re.compile(r"(?:№|N|п/п|пп|\W)*", re.IGNORECASE)
_PLAIN_HEADING = re.compile(
    r"(?:наименование|вид|требовани|состав|стать|показател|сумма|размер)\w*"
    r"(?:\W+(?:руб|в руб|требован|плат|задолж)\w*)?\W*",
    re.I,
)
_OTHER_HEADING = re.compile(
    r"дата|период|сумм|долг|пен[ия]|процент|неустойк|пошлин|руб|итого|договор|начислен|остаток|недоимк", re.I
)
_FIGURE = re.compile(r"\d[\d ]*(?:[.,]\d\d?)?")
_LONGEST_HEADING = 60
_NOTHING = re.compile(r"\W*|не ?(?:извест|указан|имеет)\w*|нет(?: данных| сведений)?", re.IGNORECASE)
_CANNOT_END_A_LINE = re.compile(
    r"(?:(?<![\d.] )(?<![\w.])(?:г|гор|ул|пр|пер|пос|д|кв|ст|корп)\.|\s(?:по|в|на|с|и|от|к|о|об|за|ПО|НА|ЗА|ОБ|№"
    r"|[ОЗП]?АО|ООО)|«[^»]*)$"
)
_STARTS_A_LINE = re.compile(
    rf"(?:{NUMBERING})|[\d«\"]\d?[»\"]?[. ](?:\d\d?\.|[а-я]+ )\d{{2,4}}[^\n]{{0,25}}$", re.MULTILINE
)
_ROW_OF_A_SUM = r"(?:[^\n,;:]{3,50} [–—]|(?i:итого|всего)) \d[\d ]+(?:,\d\d)?(?: руб\.)?$"
_ROLE_IN_BRACKETS = rf"[А-ЯЁ][а-яё]+ \((?:{ROLE_WORD.pattern})"
_OWN_LINE = re.compile(
    rf"{_ROW_OF_A_SUM}|{_ROLE_IN_BRACKETS}|"
    r"[А-ЯЁ][а-яёА-ЯЁ ]{2,25}:|Цена иска|Госпошлина|(?i:прошу|просим)\b|(?:истец|ответчик) \S+ \S+ \S+(?:ич|на)\b"
)
_WIDEST_LINE = 130  # a text with a longer line has a line to a paragraph already
_FULL_LINE = 0.72  # of the longest
_SHORTEST_FULL_LINE = 45


def plain_line(text: str) -> str:
    text = _MARKUP.sub("", _UNSEEN.sub("", composed(text)).replace("\u2011", "-").strip())
    text = _ZEROS_FOR_A_COMPANY.sub("ООО", text)
    return _LATIN_IN_A_WORD.sub(lambda letter: letter[0].translate(_TWINS), _GAP.sub(" ", text)).strip()


def starts_anew(line: str) -> bool:
    """Whether a line is the start of something, however the line above it ends."""
    is_label = (ROLE_WORD.match(line) or LABEL.match(line)) and (line[0].isupper() or ":" in line[:30])
    return bool(is_label or _OWN_LINE.match(line) or TITLE.match(line) or _STARTS_A_LINE.match(line))


def _unwrapped(lines: list[str]) -> str:
    """Joins the lines of a paragraph that was typed with a line end at the margin."""
    width = max(map(len, lines), default=0)
    title = next((at for at, line in enumerate(lines) if TITLE.match(line)), -1)
    pieces = lines[:1]
    for at, (above, line) in enumerate(pairwise(lines)):
        is_full = len(above) > max(_FULL_LINE * width, _SHORTEST_FULL_LINE) and not re.search(
            r"[:;!?]$|(?<!руб)(?<![А-ЯЁ])\.$", above
        )
        if at <= title + above.lower().startswith(("о ", "об ")) or (title < 0 and LABEL.search(above)):
            is_apart = re.match(r"(?:против|от|к|на)\b", line) or above.endswith("»")
            goes_on = (line[0].islower() and not is_apart) or (
                line[0].isdigit() and above[-1] in ",0123456789" and at != title
            )
        else:
            goes_on = line[0].islower() or not above.endswith(".")
        is_joined = _CANNOT_END_A_LINE.search(above) or (is_full and goes_on)
        pieces.append((" " if is_joined and width <= _WIDEST_LINE and not starts_anew(line) else "\n") + line)
    return "".join(pieces)


def plain_text(document: Document) -> str:
    """The letterhead in the page's header, the body, its footnotes, and the page's footer."""
    header = document.first_header if document.different_first_page else document.header
    footer = document.first_footer if document.different_first_page else document.footer
    notes = [block for note in document.footnotes() for block in note.blocks]
    lines = (
        plain_line(line)
        for text in _texts([*header, *document.blocks, *notes, *footer])
        for line in text.split("\n")
    )
    text = _HYPHENATED.sub("", "\n".join(filter(None, lines)))
    return _unwrapped(
        _NAME_IN_PARTS.sub(lambda name: " ".join(filter(None, name.groups())), text).splitlines()
    )


def _texts(blocks: Iterable[Block]) -> Iterator[str]:
    typed: list[str] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            boxes = (item for item in block.inlines if isinstance(item, TextBox))
            typed += [text for box in boxes for text in _texts(box.blocks)]
            typed += block.text().split(LINE_BREAK)
        else:
            yield from _with_typed_tables(typed)
            typed, grid = [], [[""] * len(block.column_widths) for _ in block.rows]
            for row, column, cell in block.placed_cells():
                grid[row][column] = "\n".join(_texts(cell.blocks)).strip()
            yield from _table_lines(grid)
    yield from _with_typed_tables(typed)


def _with_typed_tables(lines: list[str]) -> Iterator[str]:
    """Rows whose columns are parted by tabs, bars, runs of spaces or semicolons are a table too."""

    def cells(line: str) -> list[str]:
        if TITLE.match(" ".join(line.split())):  # its letters may be spaced
            return [line]
        is_exported = line.count(";") > 1 and not re.search(r";\s", line)
        return line.split(";") if is_exported else _COLUMNS.split(line.strip().strip("|│║").strip())

    for width, group in groupby(
        (cells(line) for line in lines if not _RULE.fullmatch(line.strip())), key=len
    ):
        grid = list(group)
        if width == 1 or len(grid) == 1:
            yield from (
                "\n".join(row)
                if len(row) == 2 and re.match(r"(?i)в \S+ \S* ?суд|мировому", row[1])
                else " ".join(row)
                for row in grid
            )
        else:
            yield from _table_lines(grid)


def _is_label(cell: str) -> bool:
    return 0 < len(cell) < _LONGEST_HEADING and not re.search(r"\d{4}|[«\"]|\b(?:ул|д|г)\.", cell)


def _is_header(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    patterns = (LABEL, ROLE_WORD, _NAME_HEADING, _ROLE_HEADING, _OTHER_HEADING, _PLAIN_HEADING)
    known = sum(any(pattern.search(cell) for pattern in patterns) for cell in filled)
    has_a_sum = any(re.match(r"\d[\d ,.]*(?:руб|₽)", cell) for cell in filled)
    return (
        all(map(_is_label, filled))
        and known >= 2
        and not has_a_sum
        and not any(" суд " in f"{cell} " for cell in filled)
    )


def _table_lines(grid: Grid) -> Iterator[str]:
    if (
        len(grid[0]) == 2
        and not _is_header(grid[0])
        and sum(_is_label(row[0]) or not row[0] for row in grid) < len(grid) / 2
    ):
        yield from (row[column] for column in (0, 1) for row in grid)  # a letterhead beside the addressee
        return
    at = next((index for index, row in enumerate(grid[:-1][:4]) if _is_header(row)), len(grid))
    for row in grid[:at]:
        first, *rest = [cell for cell in row if cell and not re.fullmatch(r"\d{1,4}[.)]?", cell)] or [""]
        is_pair = rest and _is_label(first) and "\n" not in first
        yield f"{first.rstrip(': ')}: {', '.join(rest)}" if is_pair else "\n".join((first, *rest))
    if at == len(grid):
        return
    header, rows = [" ".join(cell.split()) for cell in grid[at]], grid[at + 1 :]
    if sum(bool(ROLE_WORD.match(cell)) for cell in header) > 1:  # a side to a column
        labels = [row[0].rstrip(":") if not ROLE_WORD.match(header[0]) else "" for row in rows]
        for column in (index for index, cell in enumerate(header) if ROLE_WORD.match(cell)):
            yield header[column].rstrip(":") + ":"
            yield from (_cell(label, row[column]) for label, row in zip(labels, rows, strict=True))
    else:
        yield from (_record(header, row) for row in rows)


def _cell(heading: str, cell: str) -> str:
    if _NOTHING.fullmatch(cell):
        return ""
    if _FIGURE.fullmatch(cell) and re.search("руб|₽|сумм", heading, re.IGNORECASE):
        heading, cell = re.sub(r"[ ,(]*(?:в )?(?:руб\w*|₽)\W*", "", heading), f"{cell} руб."
    is_named = _NAME_HEADING.search(heading) and not ROLE_WORD.search(heading)
    return cell if is_named or not heading or _PLAIN_HEADING.fullmatch(heading) else f"{heading}: {cell}"


def _record(header: list[str], row: list[str]) -> str:
    """«Истец: Штерн Борис Ильич; Дата рождения: 07.01.1958»."""
    figures = [
        at
        for at, cell in enumerate(row)
        if _FIGURE.fullmatch(cell) and not _COUNT_HEADING.fullmatch(header[at])
    ]
    label = next(
        (
            cell
            for cell in row
            if _is_label(cell) and not _FIGURE.fullmatch(cell) and head_in(cell, 0, len(cell)) != SUM
        ),
        "",
    )
    is_of_people = any(
        _NAME_HEADING.search(each) or ROLE_WORD.search(each) or LABEL.search(each) for each in header
    )
    if len(figures) == 1 and not is_of_people and re.search("(?i)сумм|руб", header[figures[0]]):
        label = label or next((cell for cell in row if _is_label(cell) and cell[0].isalpha()), "")
    if label and figures:  # of «начислено», «погашено» and «остаток», the last is what is owed
        return f"{label}: {row[figures[-1]]} руб."
    role, line = "", ""
    for heading, cell in zip(header, (" ".join(each.split()) for each in row), strict=True):
        if _ROLE_HEADING.search(heading) or ROLE_WORD.fullmatch(cell):
            role = f"{cell}: "
        elif not (_COUNT_HEADING.fullmatch(heading) and re.fullmatch(r"\d{1,5}\.?", cell)):
            piece = _cell(heading, cell)
            line += ("; " if piece != cell and ":" in piece else " ") * bool(line and piece) + piece
    return role + line
