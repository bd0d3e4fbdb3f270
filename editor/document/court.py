"""The court's formatting: ГОСТ Р 7.0.97 as courts apply it."""

from editor.document.model import Document, PageField, Paragraph
from editor.document.styles import CharStyle, ParagraphStyle

COURT_TEXT = CharStyle("Times New Roman", 14.0)
COURT_PARAGRAPH = ParagraphStyle(alignment="justify", first_line=35.45)


def page_number() -> Paragraph:
    style = CharStyle(COURT_TEXT.font, 12.0)
    return Paragraph([PageField("page", style)], ParagraphStyle(alignment="center"), style)


def new_document() -> Document:
    """An empty act with page numbers at the top centre from page 2."""
    return Document(
        [Paragraph([], COURT_PARAGRAPH, COURT_TEXT)], header=[page_number()], different_first_page=True
    )
