"""Text outside the body: headers, footers and footnotes."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from editor.document.model import Block, Document, Footnote, Inline, PageField, Paragraph, Run
from editor.document.styles import CharStyle
from editor.ui.pages.pieces import Piece
from editor.ui.pages.typesetter import Typesetter
from editor.ui.text.rich_text import RichText

Margin = Literal["header", "footer"]


class Story:
    def __init__(
        self, blocks: list[Block], furniture: Document, fields: dict[str, int] | None = None
    ) -> None:
        self.text = RichText(Document(blocks, furniture.page))
        typesetter = Typesetter(self.text)
        typesetter.objects.fields.update(fields or {})
        typesetter.objects.knows_its_page = True
        self.piece = typesetter.flow(self.text.outline, typesetter.width) if blocks else Piece()


class Stories:
    """The stories for one page set-up."""

    def __init__(self, furniture: Document) -> None:
        self.furniture = furniture
        self._notes: dict[tuple[int, int], tuple[Footnote, Story]] = {}
        self._margin = lru_cache(maxsize=32)(self._set_margin)

    def margin(self, which: Margin, page_index: int, page_count: int) -> Story:
        name = f"first_{which}" if page_index == 0 and self.furniture.different_first_page else which
        story = Document(getattr(self.furniture, name))
        kinds = {
            item.kind for each in story.paragraphs() for item in each.inlines if isinstance(item, PageField)
        }
        number = page_index + self.furniture.page.first_number
        return self._margin(name, number if "page" in kinds else 0, page_count if "pages" in kinds else 0)

    def _set_margin(self, name: str, number: int, count: int) -> Story:
        return Story(getattr(self.furniture, name), self.furniture, {"page": number, "pages": count})

    def note(self, number: int, note: Footnote) -> Story:
        key = (number, id(note.blocks))
        if key not in self._notes:  # the note is kept so that its id stays its own
            self._notes[key] = (note, Story(_numbered(note.blocks, number), self.furniture))
        return self._notes[key][1]


def _numbered(blocks: list[Block], number: int) -> list[Block]:
    if not blocks or not isinstance(first := blocks[0], Paragraph):
        return _numbered([Paragraph(mark=CharStyle(size=10)), *blocks], number)
    style = next((item.style for item in first.inlines if isinstance(item, Run)), first.mark)
    plain = CharStyle(style.font, style.size)
    label: list[Inline] = [Run(str(number), replace(plain, script="super"))]
    if not first.text()[:1].isspace():
        label.append(Run(" ", plain))
    return [replace(first, inlines=label + first.inlines), *blocks[1:]]
