"""A document as a format with fewer means can hold it, and the names of what that leaves out."""

from dataclasses import replace

from editor.document.changes.comments import threads
from editor.document.changes.revisions import list_revisions, settled
from editor.document.formats.fields import bookmarks_matter
from editor.document.model import (
    MARGIN_STORIES,
    PAGE_BREAK,
    Block,
    Carried,
    Document,
    Footnote,
    Inline,
    Loss,
    Mark,
    Paragraph,
    Picture,
    Run,
    Table,
    TextBox,
    Wrapper,
    margin_owner,
    paragraphs_in,
    stories_of,
)
from editor.document.stories import with_cell_blocks, with_inner_stories
from editor.document.styles import ParagraphStyle


def simplified(document: Document) -> Document:
    """The final text in one section, with no marks, boxes or carried objects, and breaks between paragraphs."""
    document = settled(document)
    sections = document.sections()
    first = sections[0]
    result = Document(
        _blocks(document.blocks, [each.start != "continuous" for each in sections[1:]]), first.page
    )
    result.different_first_page = first.different_first_page
    result.header = _blocks(next((each.header for each in sections if each.header), []))
    result.footer = _blocks(next((each.footer for each in sections if each.footer), []))
    result.first_header, result.first_footer = _blocks(first.first_header), _blocks(first.first_footer)
    return result


def _blocks(blocks: list[Block], section_breaks: list[bool] | None = None) -> list[Block]:
    result: list[Block] = []
    starts_page = False
    for block in blocks:
        if isinstance(block, Table):
            result += [Paragraph(style=ParagraphStyle(page_break_before=True))] * starts_page
            result.append(with_cell_blocks(block, _blocks))
            starts_page = False
            continue
        ends, block = block.section, with_inner_stories(replace(block, section=None), _blocks)
        pages = _pages(block.inlines)
        ends_with_break = len(pages) > 1 and not pages[-1]
        if len(pages) > 1 and not pages[0] and not starts_page:
            pages, starts_page = pages[1:], True
        style = block.style
        if style.frame and style.frame.x_alignment:
            style = replace(style, alignment=style.frame.x_alignment)
        for inlines in pages[: len(pages) - ends_with_break]:
            result.append(
                Paragraph(
                    inlines, replace(style, page_break_before=True) if starts_page else style, block.mark
                )
            )
            style, starts_page = replace(style, first_line=0.0, numbering=None), True
        result += [inner for item in block.inlines if isinstance(item, TextBox) for inner in item.blocks]
        starts_page = bool(ends and section_breaks and section_breaks.pop(0)) or ends_with_break
    return result


def _pages(inlines: list[Inline]) -> list[list[Inline]]:
    pages: list[list[Inline]] = [[]]
    for item in inlines:
        if isinstance(item, (Run, Carried)):
            for index, text in enumerate(item.text.split(PAGE_BREAK)):
                pages += [[]] if index else []
                pages[-1] += [Run(text, item.style)] * bool(text)
        elif not isinstance(item, (Mark, TextBox)):
            pages[-1].append(item)
    return pages


def simplifying_losses(document: Document) -> set[Loss]:
    paragraphs = [each for _, blocks in stories_of(document) for each in paragraphs_in(blocks)]
    inlines = [item for each in paragraphs for item in each.inlines]
    marks = [item for item in inlines if isinstance(item, Mark)]
    wrappers = {
        each.source.xml
        for item in (*inlines, *paragraphs)
        for each in item.within
        if isinstance(each, Wrapper)
    }
    sections = document.sections()
    has_own_pages = any(
        replace(each.page, first_number=1, restarts_numbers=False)
        != replace(sections[0].page, first_number=1, restarts_numbers=False)
        or each.page.restarts_numbers
        or any(margin_owner(sections, at, name) and getattr(each, name) for name in MARGIN_STORIES)
        for at, each in enumerate(sections[1:], 1)
    )
    found = {
        Loss.TRACKED_CHANGES: list_revisions(document),
        Loss.COMMENTS: threads(document),
        Loss.TEXT_BOXES: any(isinstance(item, TextBox) for item in inlines),
        Loss.ENDNOTES: any(isinstance(item, Footnote) and item.kind == "endnote" for item in inlines),
        Loss.PICTURE_LAYOUT: any(
            isinstance(item, Picture) and (item.placement or any(item.crop)) for item in inlines
        ),
        Loss.HIDDEN_TEXT: any(mark.kind == "hidden" for mark in marks),
        Loss.FIELDS: any(
            mark.kind == "field" and mark.edge == "start" and not mark.style.link for mark in marks
        ),
        Loss.CONTENT_CONTROLS: any(xml.startswith("<w:sdt") and "docPartObj" not in xml for xml in wrappers),
        Loss.BOOKMARKS: bookmarks_matter(
            {mark.name for mark in marks if mark.kind == "bookmark"}, {item.style.link for item in inlines}
        ),
        Loss.SECTIONS: has_own_pages or sections[0].page.even_and_odd,
        Loss.PAGE_LAYOUT: any(each.page.columns > 1 for each in sections),
    }
    return {loss for loss, is_there in found.items() if is_there} | {
        item.kind for item in inlines if isinstance(item, Carried)
    }
