"""A selection as HTML, which is how Word and other programs take formatted text from the clipboard."""

from base64 import b64encode
from html import escape

from editor.document.lists import ListCounter
from editor.document.model import LINE_BREAK, Block, Cell, Inline, Paragraph, Picture, Run, is_deleted
from editor.document.styles import CharStyle


def html_of(blocks: list[Block]) -> str:
    return f'<html><head><meta charset="utf-8"></head><body>{_blocks(blocks, ListCounter())}</body></html>'


def _blocks(blocks: list[Block], counter: ListCounter) -> str:
    parts = []
    for block in blocks:
        if isinstance(block, Paragraph):
            parts.append(_paragraph(block, counter))
        else:
            rows = ("".join(_cell(cell, counter) for cell in row.cells) for row in block.rows)
            parts.append(f'<table style="border-collapse:collapse"><tr>{"</tr><tr>".join(rows)}</tr></table>')
    return "".join(parts)


def _cell(cell: Cell, counter: ListCounter) -> str:
    css = f"border:{cell.borders.top}pt solid black"
    spans = f'colspan="{cell.column_span}" rowspan="{cell.row_span}"'
    return f'<td {spans} style="{css}">{_blocks(cell.blocks, counter)}</td>'


def _paragraph(paragraph: Paragraph, counter: ListCounter) -> str:
    style = paragraph.style
    label = [Run(counter.label(style.numbering) + " ", paragraph.mark)] if style.numbering else []
    css = (
        f"white-space:pre-wrap;text-align:{style.alignment};text-indent:{style.first_line}pt;"
        f"margin:{style.space_before}pt {style.right}pt {style.space_after}pt {style.left}pt"
    )
    return f'<p style="{css}">{"".join(map(_inline, [*label, *paragraph.inlines])) or "<br>"}</p>'


def _inline(item: Inline) -> str:
    if isinstance(item, Picture) and not is_deleted(item.within):
        source = f"data:{escape(item.media_type)};base64,{b64encode(item.data).decode()}"
        return f'<img src="{source}" width="{item.width / 0.75:.0f}" height="{item.height / 0.75:.0f}">'
    if not isinstance(item, Run) or is_deleted(item.within):
        return ""
    html, style = escape(item.text).replace(LINE_BREAK, "<br>"), item.style
    tags = {"b": style.bold, "i": style.italic, "u": style.underline, "s": style.strike}
    for tag, wanted in (tags | {"sup": style.script == "super", "sub": style.script == "sub"}).items():
        html = f"<{tag}>{html}</{tag}>" if wanted else html
    return f'<span style="{escape(_char_css(style))}">{html}</span>'


def _char_css(style: CharStyle) -> str:
    css = {"font-family": f"'{style.font}'", "font-size": f"{style.size}pt"}
    css |= {"color": style.color, "background": style.highlight}
    return ";".join(f"{name}:{value}" for name, value in css.items() if value)
