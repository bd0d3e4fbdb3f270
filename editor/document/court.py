"""The court's formatting: ГОСТ Р 7.0.97 as courts apply it."""

import copy
import re
from dataclasses import replace
from itertools import pairwise

from editor.document.changes.paragraphs import OBJECT, spelled
from editor.document.editing import fit_width, restyle, substitute
from editor.document.model import (
    MARGIN_STORIES,
    Block,
    Carried,
    Document,
    Mark,
    PageField,
    Paragraph,
    Picture,
    Section,
    Table,
    TextBox,
    paragraphs_in,
)
from editor.document.stories import copied
from editor.document.styles import Alignment, CharStyle, PageSetup, ParagraphStyle, TabStop
from editor.document.unwrapping import unwrapped
from ml.refusal import Refusal

COURT_TEXT = CharStyle("Times New Roman", 14.0)
COURT_PARAGRAPH = ParagraphStyle(alignment="justify", first_line=35.45)
_SMALL_TEXT = replace(COURT_TEXT, size=12.0)  # tables, headers and footers
_NOTE_TEXT = replace(COURT_TEXT, size=10.0)
_PAGE_LENGTHS = (
    "width",
    "height",
    "left",
    "right",
    "top",
    "bottom",
    "header_distance",
    "footer_distance",
    "default_tab",
)
_KEPT = ("highlight", "letter_spacing")  # the clerk's own marks, and spaced-out headings

# Matched against a line's letters alone, so «Р Е Ш И Л :» counts.
_HEADING = re.compile(
    r"(?:заочное|дополнительное|апелляционное|кассационное|частное|апелляционный)?"
    r"(?:решение|определение|постановление|приговор|судебныйприказ)(?:именемроссийскойфедерации)?"
    r"|именемроссийскойфедерации|резолютивнаячасть(?:решения)?"
    r"|(?:установил|решил|определил|постановил|приговорил)[аи]?"
)
_BLANK = "[ \t\xa0]"
_WIDE_GAP = f"{_BLANK}{{5,}}|{_BLANK}{{0,4}}\t{_BLANK}*"
_LONGEST_LINE = 80  # characters: anything longer is running text
_LETTER_WIDTH, _SPACE_WIDTH = 0.5, 0.25  # of the font's size


def new_document() -> Document:
    """An empty act with page numbers at the top centre from page 2."""
    return apply_court_formatting(Document([Paragraph()]))


def apply_court_formatting(document: Document) -> Document:
    """A formatted copy. No word changes, and neither do bold, italics, indices or highlighting."""
    result = copy.deepcopy(document)
    sections, blocks = result.sections(), _without_repeated_blanks(unwrapped(result.blocks))
    index = 0
    for block in blocks:
        old_page, page = sections[index].page, _court_page(sections[index].page)
        if isinstance(block, Table):
            fit_width(block, page.text_width)
            _format_aside([block], _SMALL_TEXT)
        else:
            block.style = _shape(block, old_page, page)
            restyle(block, COURT_TEXT, *_KEPT)
            index += block.section is not None
    result.blocks = blocks
    for note in result.footnotes():
        _format_aside(note.blocks, _NOTE_TEXT)
    for index, section in enumerate(sections):
        section.page = _court_page(section.page)
        _number_pages(section, is_first=not index)
        result = result.with_section(index, section)
    return result


def reformatted(document: Document, author: str) -> Document:
    """For an open document: with the court's formatting, as tracked changes when those are being recorded."""
    if not document.tracks_changes:
        return apply_court_formatting(document)
    from editor.document.changes.revisions import list_revisions
    from editor.document.compare import compared

    if list_revisions(document):
        raise Refusal("Сначала примите или отклоните исправления, либо выключите их запись.")
    return compared(document, apply_court_formatting(document), author)


def _court_page(old: PageSetup) -> PageSetup:
    """The sheet and its margins are the court's. The numbering of pages and notes stays."""
    usual = PageSetup()
    lengths = {name: getattr(usual, name) for name in _PAGE_LENGTHS}
    page = replace(old, **lengths, hyphenate=False)
    return replace(page, width=page.height, height=page.width) if old.width > old.height else page


def _without_repeated_blanks(blocks: list[Block]) -> list[Block]:
    def is_blank(block: Block) -> bool:
        return isinstance(block, Paragraph) and not (
            spelled(block).strip(" \t\xa0\u2028")
            or block.style.page_break_before
            or block.style.borders
            or block.section
            or block.revisions
            or block.before
            or block.after
            or any(isinstance(item, Mark) and item.kind != "other" for item in block.inlines)
        )

    pairs = pairwise(blocks)
    return blocks[:1] + [block for above, block in pairs if not (is_blank(above) and is_blank(block))]


def _format_aside(blocks: list[Block], text: CharStyle) -> None:
    for paragraph in paragraphs_in(blocks):
        restyle(paragraph, text, *_KEPT)
        paragraph.style = replace(
            paragraph.style, space_before=0.0, space_after=0.0, line_spacing=1.0, line_rule="multiple"
        )


def _shape(paragraph: Paragraph, old_page: PageSetup, page: PageSetup) -> ParagraphStyle:
    """The paragraph's style. Spaces and tabs that stood for alignment are taken out of its text."""
    old, alignment = paragraph.style, _intended_alignment(paragraph, old_page)
    style = replace(
        COURT_PARAGRAPH,
        numbering=old.numbering,
        page_break_before=old.page_break_before,
        heading=old.heading,
        keep_with_next=old.keep_with_next,
        borders=old.borders,
        frame=old.frame,
        name=old.name,
        revision=old.revision,
        former=old.former,
        source=old.source,
    )
    substitute(paragraph, f"^{_BLANK}+|(?<!{_BLANK}){_BLANK}++$", "")
    text = spelled(paragraph)
    if len(text) < _LONGEST_LINE and _HEADING.fullmatch(re.sub(r"[\s:().]", "", text.lower())):
        return replace(style, alignment="center", first_line=0.0, keep_with_next=True)
    columns = re.split(_WIDE_GAP, text)
    is_line = sum(map(len, columns)) <= _LONGEST_LINE and not re.fullmatch(r"[\d.)•–—-]+", columns[0])
    if is_line and len(columns) > 1 and not old.numbering:  # «г. Тверь … 5 марта», «Судья … Н. П. Орлова»
        substitute(paragraph, _WIDE_GAP, "\t")
        step = page.text_width / (len(columns) - 1)
        inner = (TabStop(round(step * index, 1), "center") for index in range(1, len(columns) - 1))
        return replace(
            style,
            alignment="left",
            first_line=0.0,
            tabs=(*inner, TabStop(round(page.text_width, 2), "right")),
        )
    if alignment in ("center", "right"):
        return replace(style, alignment=alignment, first_line=0.0)
    substitute(paragraph, f"{_BLANK}{{2,}}", " ")
    if old.numbering:
        return replace(style, left=COURT_PARAGRAPH.first_line * old.numbering.level)
    if old.left > old_page.text_width / 3:  # an address block
        return replace(style, alignment="left", left=round(page.text_width / 2, 1), first_line=0.0)
    return style


def _intended_alignment(paragraph: Paragraph, page: PageSetup) -> Alignment:
    """Where a short line stands once the spaces and tabs before it have pushed it along."""
    style, text = paragraph.style, spelled(paragraph)
    words = text.strip()
    if style.alignment in ("center", "right") or not words or len(words) > _LONGEST_LINE:
        return style.alignment if words else "justify"
    size, start = paragraph.mark.size, style.first_line + style.left
    padding = text[: text.index(words[0])]
    for blank in padding:
        start = (
            ((start + 0.1) // page.default_tab + 1) * page.default_tab
            if blank == "\t"
            else start + size * _SPACE_WIDTH
        )
    room = page.text_width - len(words) * size * _LETTER_WIDTH
    if not padding or start < 2.5 * COURT_PARAGRAPH.first_line or OBJECT in words:
        return style.alignment
    return "right" if start > 0.72 * room else "center"


def _number_pages(section: Section, is_first: bool) -> None:
    """Old page numbers give way to the court's; other words in headers and footers stay."""
    if is_first and not section.different_first_page:
        section.first_header, section.first_footer = copied(section.header), copied(section.footer)
        section.different_first_page = True
    for story in (getattr(section, name) for name in MARGIN_STORIES):
        story[:] = [block for block in story if isinstance(block, Table) or _has_words(block)]
        _format_aside(story, _SMALL_TEXT)
    for name in ("header", "even_header")[: 1 + section.page.even_and_odd]:
        inlines = (item for line in paragraphs_in(getattr(section, name)) for item in line.inlines)
        if name not in section.linked and not any(isinstance(item, PageField) for item in inlines):
            number = Paragraph([PageField("page", _SMALL_TEXT)], ParagraphStyle("center"), _SMALL_TEXT)
            getattr(section, name).insert(0, number)


def _has_words(paragraph: Paragraph) -> bool:
    boxed = (
        each for item in paragraph.inlines if isinstance(item, TextBox) for each in paragraphs_in(item.blocks)
    )
    if any(isinstance(item, (Picture, Carried)) for item in paragraph.inlines) or any(map(_has_words, boxed)):
        return True
    return not re.fullmatch(r"(?:[\s–—/.-]|стр(?:аница)?|из)*", paragraph.text().lower())
