"""Plain text: a line is a paragraph, and a form feed is a page break."""

import re
from collections.abc import Iterator
from dataclasses import replace

from editor.document import limits
from editor.document.characters import clean, composed, is_utf8
from editor.document.formats.building import Reading, Story
from editor.document.lists import ListCounter
from editor.document.model import LINE_BREAK, Block, Document, Footnote, Loss, Paragraph, Run, paragraphs_in
from editor.document.styles import CharStyle, ParagraphStyle
from ml.refusal import Refusal

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251")
_OLD_ENCODINGS = ("cp866", "koi8-r")
_BYTES_TO_TELL_OLD_ENCODINGS = 128  # a few capitals in windows-1251 pass for either of them
_SCRIPTS = {
    "super": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"),
    "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_LINE_END = re.compile("\r*\n|[\r\x85\u2029]")
_PLAIN_TEXT, _PLAIN_PARAGRAPH = CharStyle(), ParagraphStyle()


def decode_text(data: bytes) -> str:
    """The text of a plain file, with "\\n" for every line end. A spoilt byte becomes U+FFFD."""
    text = data.decode("utf-8" if is_utf8(data) else _encoding(data), errors="replace")
    return composed(_LINE_END.sub("\n", text.removeprefix("\ufeff")))


def _encoding(data: bytes) -> str:
    import chardet

    encodings = _ENCODINGS + (_OLD_ENCODINGS if len(data) >= _BYTES_TO_TELL_OLD_ENCODINGS else ())
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=encodings, no_match_encoding="cp1251"
    )
    if (encoding := found["encoding"]) is None:
        raise Refusal("Это не документ и не текст в кодировке UTF-8, UTF-16 или windows-1251.")
    return encoding


def read(data: bytes) -> Document:
    if len(data) > 4 * limits.CHARACTERS:
        raise limits.too_large("знаков", limits.CHARACTERS)
    text = decode_text(data).removesuffix("\n")
    is_spoilt = text.count("\ufffd") > data.count("\ufffd".encode())
    return Document(
        blocks_of(text, _PLAIN_TEXT, _PLAIN_PARAGRAPH), losses={Loss.SPOILT_BYTES} if is_spoilt else set()
    )


def blocks_of(text: str, char: CharStyle, paragraph: ParagraphStyle) -> list[Block]:
    story = Story(Reading())
    for line in _LINE_END.split(text, maxsplit=limits.PARAGRAPHS):
        for index, page in enumerate(line.split("\f", limits.PARAGRAPHS)):
            if index:
                story.page_break()
            story.text(page, char)
        story.end_paragraph(paragraph, char)
    return story.finish()


def write(document: Document) -> bytes:
    """UTF-8. List labels are spelled out, a row's cells are parted by tabs, and footnotes come last."""
    counter = ListCounter()
    notes: list[Footnote] = []

    def line(paragraph: Paragraph) -> str:
        pieces = []
        if numbering := paragraph.style.numbering:
            pieces += [counter.label(numbering), numbering.levels[numbering.level].suffix]
        for inline in paragraph.inlines:
            if isinstance(inline, Run):
                pieces.append(inline.text.translate(_SCRIPTS.get(inline.style.script, {})))
            elif isinstance(inline, Footnote):
                notes.append(inline)
                pieces.append(f"[{len(notes)}]")
        return clean("".join(pieces)).replace(LINE_BREAK, "\n")

    def lines(blocks: list[Block]) -> Iterator[str]:
        for block in blocks:
            if isinstance(block, Paragraph):
                yield line(block)
            else:
                for row in block.rows:
                    yield "\t".join("\n".join(lines(cell.blocks)) for cell in row.cells)

    text = list(lines(document.blocks))
    if notes:
        text.append("")
    for number, note in enumerate(notes, 1):
        text.append(f"[{number}] " + "\n".join(lines(note.blocks)))
    return ("\n".join(text) + "\n").encode()


def holds_all_of(document: Document) -> bool:
    """Whether the document has nothing but unformatted paragraphs."""
    if any(paragraph.inlines for story in document.margin_stories() for paragraph in paragraphs_in(story)):
        return False
    return all(
        isinstance(block, Paragraph)
        and replace(block.style, page_break_before=False) == _PLAIN_PARAGRAPH
        and all(isinstance(inline, Run) and inline.style == _PLAIN_TEXT for inline in block.inlines)
        for block in document.blocks
    )
