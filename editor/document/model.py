"""The plain document that every reader makes and every writer takes. Lengths are in points."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal

from editor.document.styles import (
    GRID,
    Alignment,
    Borders,
    CharStyle,
    PageSetup,
    ParagraphStyle,
    VerticalAlignment,
)

LINE_BREAK = "\u2028"


class Loss(Enum):
    """A part of an opened file that the model cannot hold. The value names it to the user."""

    COMMENTS = "примечания"
    TRACKED_CHANGES = "исправления рецензентов"
    TEXT_BOXES = "надписи и рамки"
    FIELDS = "вычисляемые поля"
    CONTENT_CONTROLS = "элементы форм"
    BOOKMARKS = "закладки и ссылки на них"
    DRAWINGS = "фигуры, диаграммы и внедрённые объекты"
    PICTURES = "связанные или нечитаемые рисунки"
    PICTURE_LAYOUT = "обтекание и обрезка рисунков"
    FORMULAS = "формулы"
    SECTIONS = "разделы с разными параметрами страницы или колонтитулами"
    PAGE_LAYOUT = "колонки, рамки страниц и нумерация строк"
    TABLE_LAYOUT = "обтекание таблиц, поворот текста и стили оформления в них"
    ENDNOTES = "концевые сноски"
    HIDDEN_TEXT = "скрытый текст"
    MACROS = "макросы"
    SIGNATURE = "электронная подпись"
    PROTECTION = "защита от изменений"
    PDF_GRAPHICS = "рисунки PDF"
    SCANNED_PAGES = "страницы без текстового слоя"
    SPOILT_BYTES = "нечитаемые знаки"
    OTHER = "незнакомые элементы"
    STYLE_NAMES = "названия стилей"
    PROPERTIES = "свойства файла"


SLIGHT = frozenset({Loss.STYLE_NAMES, Loss.PROPERTIES})
"""No page shows these, and almost every file has them. Save names them, and still writes to the same file."""


@dataclass(slots=True)
class Run:
    """Text in one style. It may hold tabs and LINE_BREAK, but never "\\n"."""

    text: str
    style: CharStyle = field(default_factory=CharStyle)


@dataclass(slots=True)
class Picture:
    """An image that stands in the line like a letter."""

    data: bytes = field(repr=False)
    media_type: str  # "image/png", "image/jpeg"; also kinds that only Word draws, such as "image/x-emf"
    width: float
    height: float
    description: str = ""


@dataclass(slots=True)
class Footnote:
    """The mark in the text together with the note. Notes are numbered in reading order."""

    blocks: list[Block]  # without the note's own number
    style: CharStyle = field(default_factory=CharStyle)  # of the mark, which is always drawn raised


@dataclass(slots=True)
class PageField:
    kind: Literal["page", "pages"] = "page"
    style: CharStyle = field(default_factory=CharStyle)


Inline = Run | Picture | Footnote | PageField


@dataclass(slots=True)
class Paragraph:
    inlines: list[Inline] = field(default_factory=list)
    style: ParagraphStyle = field(default_factory=ParagraphStyle)
    mark: CharStyle = field(default_factory=CharStyle)  # sets an empty paragraph's height and a list label

    def text(self) -> str:
        return "".join([item.text for item in self.inlines if isinstance(item, Run)])


@dataclass(slots=True)
class Cell:
    blocks: list[Block] = field(default_factory=list)
    column_span: int = 1
    row_span: int = 1
    borders: Borders = GRID
    background: str = ""
    vertical_alignment: VerticalAlignment = "top"


@dataclass(slots=True)
class Row:
    cells: list[Cell]  # as in HTML, a place covered by a merged cell has no entry
    height: float = 0.0  # at least
    is_header: bool = False


@dataclass(slots=True)
class Table:
    """Readers make the cells tile the grid exactly, each with at least one paragraph."""

    rows: list[Row]
    column_widths: list[float]
    alignment: Alignment = "left"
    indent: float = 0.0
    padding: float = 5.4  # left and right, inside each cell

    def placed_cells(self) -> Iterator[tuple[int, int, Cell]]:
        """Each cell with the row and the column of its top left corner."""
        covered_until: dict[int, int] = {}
        for row_index, row in enumerate(self.rows):
            column = 0
            for cell in row.cells:
                while covered_until.get(column, 0) > row_index:
                    column += 1
                yield row_index, column, cell
                for spanned in range(column, column + cell.column_span):
                    covered_until[spanned] = row_index + cell.row_span
                column += cell.column_span


Block = Paragraph | Table


@dataclass(slots=True)
class Document:
    blocks: list[Block] = field(default_factory=list)
    page: PageSetup = field(default_factory=PageSetup)
    header: list[Block] = field(default_factory=list)
    footer: list[Block] = field(default_factory=list)
    different_first_page: bool = False  # page 1 then shows the next two instead, even when they are empty
    first_header: list[Block] = field(default_factory=list)
    first_footer: list[Block] = field(default_factory=list)
    losses: set[Loss] = field(default_factory=set)

    def paragraphs(self) -> Iterator[Paragraph]:
        """The body in reading order, tables included."""
        return paragraphs_in(self.blocks)

    def footnotes(self) -> list[Footnote]:
        return [item for each in self.paragraphs() for item in each.inlines if isinstance(item, Footnote)]

    def margin_stories(self) -> list[list[Block]]:
        return [self.header, self.footer, self.first_header, self.first_footer]

    def all_paragraphs(self) -> Iterator[Paragraph]:
        """Every place that holds text: the body, footnotes, headers and footers."""
        for story in (self.blocks, *(note.blocks for note in self.footnotes()), *self.margin_stories()):
            yield from paragraphs_in(story)

    def text(self) -> str:
        """The body's paragraphs joined by "\\n", tables included; no list labels, footnotes or headers."""
        return "\n".join([each.text() for each in self.paragraphs()]).replace(LINE_BREAK, "\n")


def describe(losses: Collection[Loss]) -> str:
    return ", ".join(loss.value for loss in Loss if loss in losses)


def paragraphs_in(blocks: Iterable[Block]) -> Iterator[Paragraph]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block
        else:
            for row in block.rows:
                for cell in row.cells:
                    yield from paragraphs_in(cell.blocks)


def prevailing_style(paragraphs: Iterable[Paragraph]) -> CharStyle:
    """The style that most of the characters have."""
    counts = Counter({CharStyle(): 0})
    for paragraph in paragraphs:
        for item in paragraph.inlines:
            if isinstance(item, Run):
                counts[item.style] += len(item.text)
    return counts.most_common(1)[0][0]
