"""The model's styles as WordprocessingML. Elements follow the schema's order, which Word insists on."""

from functools import lru_cache

from editor.document.formats.docx import names
from editor.document.formats.markup import escape, word_for
from editor.document.styles import Borders, CharStyle, ListLevel, PageSetup, ParagraphStyle


def twips(points: float) -> int:
    return round(points * 20)


def setting(name: str, value: object) -> str:
    return f'<w:{name} w:val="{value}"/>'


def justification(alignment: str) -> str:
    return setting("jc", word_for(names.ALIGNMENTS, alignment))


def shading(color: str) -> str:
    return f'<w:shd w:val="clear" w:color="auto" w:fill="{escape(color[1:].upper())}"/>' if color else ""


def border_lines(borders: Borders, gap: int = 0) -> str:
    lines = []
    for side in names.SIDES:
        eighths = round(getattr(borders, side) * 8)
        look = f'w:val="single" w:sz="{eighths}" w:space="{gap}" w:color="auto"' if eighths else 'w:val="nil"'
        lines.append(f"<w:{side} {look}/>")
    return "".join(lines)


@lru_cache(maxsize=1024)
def run_settings(style: CharStyle) -> str:
    font, half_points = escape(style.font), round(style.size * 2)
    highlight = word_for(names.HIGHLIGHTS, style.highlight.lower())
    return "".join(
        [
            f'<w:rFonts w:ascii="{font}" w:hAnsi="{font}" w:cs="{font}"/>',
            *(f"<w:{tag}/>" for tag, field in names.CHAR_FLAGS.items() if getattr(style, field)),
            setting("color", escape(style.color[1:].upper())) if style.color else "",
            setting("spacing", twips(style.letter_spacing)) if style.letter_spacing else "",
            setting("sz", half_points),
            setting("szCs", half_points),
            setting("highlight", highlight) if highlight else "",
            setting("u", "single") if style.underline else "",
            "" if highlight else shading(style.highlight),
            setting("vertAlign", word_for(names.SCRIPTS, style.script)) if style.script != "normal" else "",
        ]
    )


@lru_cache(maxsize=1024)
def paragraph_settings(style: ParagraphStyle, list_number: int) -> str:
    tabs = "".join(
        f'<w:tab w:val="{stop.kind}" w:leader="{stop.leader}" w:pos="{twips(stop.position)}"/>'
        for stop in style.tabs
    )
    line = round(style.line_spacing * 240) if style.line_rule == "multiple" else twips(style.line_spacing)
    first_line = "hanging" if style.first_line < 0 else "firstLine"
    return "".join(
        [
            setting("pStyle", f"Heading{style.heading}") if style.heading else "",
            "<w:keepNext/>" if style.keep_with_next else "",
            "<w:keepLines/>" if style.keep_together else "",
            "<w:pageBreakBefore/>" if style.page_break_before else "",
            "" if style.widow_control else setting("widowControl", 0),
            f"<w:numPr>{setting('ilvl', style.numbering.level)}{setting('numId', list_number)}</w:numPr>"
            if style.numbering
            else "",
            f"<w:pBdr>{border_lines(style.borders, gap=1)}</w:pBdr>" if style.borders else "",
            shading(style.background),
            f"<w:tabs>{tabs}</w:tabs>" if tabs else "",
            f'<w:spacing w:before="{twips(style.space_before)}" w:after="{twips(style.space_after)}"'
            f' w:line="{line}" w:lineRule="{word_for(names.LINE_RULES, style.line_rule)}"/>',
            f'<w:ind w:left="{twips(style.left)}" w:right="{twips(style.right)}"'
            f' w:{first_line}="{twips(abs(style.first_line))}"/>',
            justification(style.alignment),
        ]
    )


def list_level(index: int, level: ListLevel) -> str:
    return (
        f'<w:lvl w:ilvl="{index}">{setting("start", level.start)}'
        f"{setting('numFmt', word_for(names.NUMBER_FORMATS, level.format))}"
        f"{setting('suff', word_for(names.SUFFIXES, level.suffix) or 'tab')}"
        f"{setting('lvlText', escape(level.template))}{setting('lvlJc', 'left')}</w:lvl>"
    )


def page_settings(page: PageSetup) -> str:
    orientation = ' w:orient="landscape"' if page.width > page.height else ""
    margins = " ".join(f'w:{name}="{twips(getattr(page, field))}"' for name, field in names.MARGINS.items())
    numbering = f'<w:pgNumType w:start="{page.first_number}"/>' if page.first_number != 1 else ""
    return (
        f'<w:pgSz w:w="{twips(page.width)}" w:h="{twips(page.height)}"{orientation}/>'
        f'<w:pgMar {margins} w:gutter="0"/>{numbering}'
    )


def style_definitions(text: CharStyle, headings: list[int]) -> str:
    """The act's own font is the default, so text added in Word matches it."""
    defaults = run_settings(CharStyle(text.font, text.size)) + setting("lang", "ru-RU")
    return (
        f"<w:docDefaults><w:rPrDefault><w:rPr>{defaults}</w:rPr></w:rPrDefault>"
        "<w:pPrDefault><w:pPr><w:widowControl/></w:pPr></w:pPrDefault></w:docDefaults>"
        '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/>'
        "<w:qFormat/></w:style>"
    ) + "".join(
        f'<w:style w:type="paragraph" w:styleId="Heading{level}"><w:name w:val="heading {level}"/>'
        '<w:basedOn w:val="Normal"/><w:next w:val="Normal"/><w:qFormat/>'
        f"<w:pPr>{setting('outlineLvl', level - 1)}</w:pPr></w:style>"
        for level in headings
    )
