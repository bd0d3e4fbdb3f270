"""Seeded random documents that use every part of the model."""

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QImage

from editor.document.court import new_document
from editor.document.lists import BULLETED, NUMBERED
from editor.document.model import (
    LINE_BREAK,
    Cell,
    Document,
    Footnote,
    PageField,
    Paragraph,
    Picture,
    Row,
    Run,
    Table,
)
from editor.document.styles import GRID, Borders, CharStyle, Numbering, PageSetup, ParagraphStyle, TabStop

WORDS = [
    "суд",
    "истец",
    "требования",
    "ст.\u00a0309",
    "😀",
    "<b>&",
    "неосновательного",
    "\t",
    "  ",
    LINE_BREAK,
    "и",
]


def png():
    image, buffer = QImage(8, 6, QImage.Format.Format_RGB32), QBuffer()
    image.fill("teal")
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())


def char_style(random):
    return CharStyle(
        font=random.choice(["Times New Roman", "Arial"]),
        size=random.choice([10.5, 12, 14]),
        bold=random.random() < 0.3,
        script=random.choice(["normal", "normal", "super"]),
        caps=random.random() < 0.1,
        highlight=random.choice(["", "", "#ffff00"]),
        link=random.choice(["", "", "consultantplus://offline/ref=1"]),
    )


def paragraph(random, with_notes=True):
    inlines = []
    for _ in range(random.choice([0, 1, 1, 2, 4])):
        kind, style = random.random(), char_style(random)
        if kind < 0.05:
            inlines.append(Picture(png(), "image/png", 40, random.choice([30, 300]), "печать"))
        elif kind < 0.15 and with_notes:
            inlines.append(Footnote([paragraph(random, with_notes=False)], style))
        elif kind < 0.18:
            inlines.append(PageField("page", style))
        elif not (inlines and getattr(inlines[-1], "style", None) == style):
            inlines.append(Run(" ".join(random.choices(WORDS, k=random.randint(1, 25))), style))
    style = ParagraphStyle(
        alignment=random.choice(["left", "center", "right", "justify"]),
        left=random.choice([0, 18]),
        first_line=random.choice([0, 35.45, -18]),
        space_after=random.choice([0, 8]),
        line_spacing=random.choice([1, 1.5]),
        tabs=random.choice([(), (TabStop(200, "right", "dot"),)]),
        numbering=random.choice(
            [None, None, Numbering(1, NUMBERED, random.randint(0, 2)), Numbering(2, BULLETED)]
        ),
        page_break_before=random.random() < 0.05,
        keep_with_next=random.random() < 0.15,
        heading=random.choice([0, 0, 2]),
        borders=random.choice([None, None, Borders(bottom=1)]),
    )
    return Paragraph(inlines, style, char_style(random))


def table(random, depth):
    def cell(**spans):
        return Cell(blocks(random, 2, depth + 1), borders=random.choice([GRID, Borders()]), **spans)

    shapes = [
        lambda: [Row([cell(), cell(), cell()], is_header=True), Row([cell(), cell(), cell()], 30)],
        lambda: [Row([cell(row_span=2), cell(column_span=2)]), Row([cell(background="#d9d9d9"), cell()])],
        lambda: [Row([cell(column_span=3)])],
    ]
    return Table(random.choice(shapes)(), [150 / 3**depth] * 3, random.choice(["left", "center"]))


def blocks(random, most, depth=0):
    chance_of_table = (0.2, 0.05, 0)[depth]
    return [
        table(random, depth) if random.random() < chance_of_table else paragraph(random)
        for _ in range(random.randint(1, most))
    ]


def document(random):
    return Document(
        blocks(random, 14),
        PageSetup(height=random.choice([500, 841.9])),
        header=new_document().header,
        footer=[paragraph(random, with_notes=False)] * random.randint(0, 1),
        different_first_page=random.random() < 0.5,
    )
