"""Word's sections, of which the model keeps one page set-up and one set of headers."""

from dataclasses import dataclass, field, replace

from editor.document.formats.building import Reading
from editor.document.model import Block, Document, Loss, PageField, Paragraph, Run, paragraphs_in
from editor.document.styles import PageSetup

MARGIN_STORIES = ("header", "footer", "first_header", "first_footer")


@dataclass
class Section:
    end: int  # how many of the body's blocks come before its end
    page: PageSetup
    starts_page: bool = True
    different_first_page: bool = False
    stories: dict[str, list[Block]] = field(default_factory=dict)  # by MARGIN_STORIES; absent is inherited


def assemble(blocks: list[Block], sections: list[Section], reading: Reading) -> Document:
    """The longest section gives the page; headers come from the first section that has each."""
    starts = [0, *(section.end for section in sections[:-1])]
    _, longest = max(zip(starts, sections, strict=True), key=lambda pair: pair[1].end - pair[0])
    first = sections[0]
    page = replace(longest.page, first_number=first.page.first_number)
    document = Document(blocks or [Paragraph()], page, losses=reading.losses)
    document.different_first_page = first.different_first_page
    for section in sections:
        renumbers = section is not first and section.page.first_number not in (1, page.first_number)
        if renumbers or replace(section.page, first_number=page.first_number) != page:
            reading.losses.add(Loss.SECTIONS)
        for name, story in section.stories.items():
            if name.startswith("first") and not section.different_first_page:
                continue  # Word keeps these out of sight
            if not has_content(getattr(document, name)) and (section is first or "first" not in name):
                setattr(document, name, story)
            if getattr(document, name) != story and has_content(story + getattr(document, name)):
                reading.losses.add(Loss.SECTIONS)
    for start, section in reversed(list(zip(starts, sections, strict=True))[1:]):
        if section.starts_page and 0 < start < len(blocks):
            if not isinstance(opening := blocks[start], Paragraph):
                blocks.insert(start, opening := Paragraph())
            opening.style = replace(opening.style, page_break_before=True)
    return document


def has_content(blocks: list[Block]) -> bool:
    return any(paragraph.inlines for paragraph in paragraphs_in(blocks))


def is_page_number(blocks: list[Block]) -> bool:
    inlines = [inline for paragraph in paragraphs_in(blocks) for inline in paragraph.inlines]
    return all(
        isinstance(inline, PageField) or (isinstance(inline, Run) and not inline.text.strip(" -–—\t"))
        for inline in inlines
    )


def unframe(blocks: list[Block], framed: list[Paragraph], reading: Reading) -> list[Block]:
    """Word puts a page number in a frame that floats over the header's empty paragraph: one line, not two."""
    floating = {id(paragraph) for paragraph in framed}
    if not any(id(block) in floating for block in blocks):
        return blocks
    if not is_page_number(list(framed)):
        reading.losses.add(Loss.TEXT_BOXES)
    for index, block in enumerate(blocks):
        if id(block) not in floating and isinstance(block, Paragraph) and not block.inlines:
            return blocks[:index] + blocks[index + 1 :]
    return blocks
