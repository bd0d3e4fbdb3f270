"""The file that a document without a DOCX of its own is written into. It has no author, dates or history."""

from functools import lru_cache

from editor.document.formats.docx import names
from editor.document.formats.docx.writing.output import WORD_TYPE
from editor.document.formats.docx.writing.settings import setting
from editor.document.formats.markup import DECLARATION, escape, namespaces
from editor.document.formats.package import pack

_COMPATIBILITY = (
    '<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word"'
    ' w:val="15"/></w:compat>'
)


@lru_cache(maxsize=8)
def blank_file(font: str, size: float) -> bytes:
    """The act's own font is the default, so that text added in Word matches it."""
    font, half_points = escape(font[:31]), round(size * 2)
    text = (
        f'<w:rFonts w:ascii="{font}" w:hAnsi="{font}" w:cs="{font}"/>'
        f"{setting('sz', half_points)}{setting('szCs', half_points)}{setting('lang', 'ru-RU')}"
    )
    styles = (
        f"<w:docDefaults><w:rPrDefault><w:rPr>{text}</w:rPr></w:rPrDefault>"
        "<w:pPrDefault><w:pPr><w:widowControl/></w:pPr></w:pPrDefault></w:docDefaults>"
        '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>'
    )
    parts = {
        "document": "<w:body/>",
        "styles": styles,
        "settings": setting("defaultTabStop", 708) + _COMPATIBILITY,
    }
    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{WORD_TYPE}.{name}{".main" * (name == "document")}+xml"/>'
        for name in parts
    )
    return pack(
        {
            "[Content_Types].xml": f'{DECLARATION}<Types xmlns="{names.PACKAGE}/content-types">'
            '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
            "_rels/.rels": _relationships({"officeDocument": "word/document.xml"}),
            "word/_rels/document.xml.rels": _relationships(
                {name: f"{name}.xml" for name in ("styles", "settings")}
            ),
            **{
                f"word/{name}.xml": f"{DECLARATION}<w:{name} {namespaces(names.NAMESPACES)}>{content}</w:{name}>"
                for name, content in parts.items()
            },
        }
    )


def _relationships(targets: dict[str, str]) -> str:
    entries = "".join(
        f'<Relationship Id="rId{number}" Type="{names.NAMESPACES["r"]}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets.items(), 1)
    )
    return f'{DECLARATION}<Relationships xmlns="{names.PACKAGE}/relationships">{entries}</Relationships>'
