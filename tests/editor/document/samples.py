"""Invented documents, and small files spelled out by hand."""

import base64
import io
import struct
import zipfile
import zlib
from dataclasses import fields, is_dataclass, replace

from editor.document.court import COURT_PARAGRAPH, COURT_TEXT, new_document
from editor.document.editing import merged
from editor.document.formats.docx import names as docx_names
from editor.document.formats.markup import namespaces
from editor.document.formats.odt import names as odt_names
from editor.document.formats.package import pack
from editor.document.lists import BULLETED, NUMBERED, ListCounter
from editor.document.model import LINE_BREAK, Cell, Footnote, Mark, Paragraph, Picture, Row, Run, Table
from editor.document.styles import Numbering, TabStop

REASONS = (
    "Истец обратилась в суд с иском о взыскании стоимости товара, указав, что ответчик не передал "
    "оплаченный шкаф в срок, установленный договором, и оставил её претензию без ответа. "
)


def png(width=4, height=2):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    pixels = zlib.compress((b"\0" + b"\x20\x40\xa0" * width) * height)
    head = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def run(text, **look):
    return Run(text, replace(COURT_TEXT, **look))


def paragraph(*inlines, **shape):
    content = [run(item) if isinstance(item, str) else item for item in inlines]
    return Paragraph(content, replace(COURT_PARAGRAPH, **shape), COURT_TEXT)


def cell(text, **look):
    return Cell([paragraph(text, alignment="left", first_line=0.0)], **look)


def invented_act():
    """A decision that uses everything the model has."""
    act = new_document()
    act.footer = [paragraph("Дело № 2-15/2027", alignment="right", first_line=0.0)]
    item = {"left": 36.0, "first_line": -18.0}
    act.blocks = [
        paragraph(run("РЕШЕНИЕ", bold=True), alignment="center", first_line=0.0, heading=1),
        paragraph("г. Тверь\t5 марта 2027 года", first_line=0.0, tabs=(TabStop(460.0, "right", "dot"),)),
        paragraph(REASONS * 3 + "Иск признан.", line_spacing=1.5, space_after=6.0),
        paragraph(
            "По статье 333",
            run("19", script="super"),
            " ",
            run("Налогового кодекса", link="https://example.org/nk?a=1&b=2", underline=True, color="#0000ff"),
            Footnote([paragraph(run("В редакции на день подачи иска.", size=10.0))]),
            " пошлина ",
            run("уплачена", italic=True, highlight="#ffff00"),
            " <полностью> & «в срок».",
        ),
        Table(
            [
                Row([cell("Требование", row_span=2), cell("Сумма", column_span=2)]),
                Row([cell("заявлено"), cell("взыскано", background="#d9d9d9")]),
                Row([cell("Неустойка"), cell("9\xa0000"), cell("4\xa0500")]),
            ],
            [200.0, 120.0, 120.0],
        ),
        paragraph(Picture(png(), "image/png", 60.0, 30.0), alignment="center", first_line=0.0),
        paragraph(run("РЕШИЛ:", font="Arial"), alignment="center", first_line=0.0, page_break_before=True),
        paragraph("Взыскать с ответчика:", numbering=Numbering(1, NUMBERED), **item),
        paragraph("стоимость товара;", numbering=Numbering(1, NUMBERED, 1), **item),
        paragraph("неустойку.", numbering=Numbering(1, NUMBERED, 1), **item),
        paragraph("с учётом снижения", numbering=Numbering(2, BULLETED), **item),
        paragraph("В остальной части отказать.", numbering=Numbering(1, NUMBERED), **item),
        paragraph(
            f"Судья{LINE_BREAK}  Н. П. Орлова", alignment="left", left=240.0, right=10.0, first_line=0.0
        ),
    ]
    return act


def labels(document):
    counter = ListCounter()
    return [counter.label(each.style.numbering) for each in document.paragraphs() if each.style.numbering]


def bare(value):
    """The words and looks of a document or of its blocks, without what the file adds to them."""
    if isinstance(value, list):
        items = [bare(each) for each in value if not isinstance(each, Mark)]
        return merged(items) if any(isinstance(each, Run) for each in items) else items
    if not is_dataclass(value):
        return value
    added = {"source": None, "section_source": None, "within": (), "covered": (), "spelling": (), "name": ""}
    added |= {"styles": {}, "instance": 0, "restarts": ()}
    own = {each.name: added.get(each.name, getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, Picture):
        del own["style"]
    return type(value)(**{name: bare(each) for name, each in own.items()})


def runs(document):
    return [item for each in document.paragraphs() for item in each.inlines if isinstance(item, Run)]


def style_of(document, word):
    return next(item.style for item in runs(document) if word in item.text)


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def parts_of(package):
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pdf(content, resources="", pages=1):
    """One content stream on each of the pages. PDFium finds the objects without a cross-reference table."""
    stream = zlib.compress(content)
    page = f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 3 0 R/Resources<<{resources}>>>>"
    kids = " ".join(f"{4 + index} 0 R" for index in range(pages))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {pages}/Kids[{kids}]>>".encode(),
        b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(stream), stream),
        *[page.encode()] * pages,
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % numbered for numbered in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF\n"


def docx(body, external=None, **parts):
    """`parts` are by kind (styles, numbering, header...), each the content of its root element."""
    declared = namespaces(docx_names.NAMESPACES | {"v": "urn:schemas-microsoft-com:vml"})
    kind = docx_names.NAMESPACES["r"]
    links = [f'Id="{name}" Type="{kind}/{name}" Target="{name}.xml"' for name in parts]
    links += (
        [f'Id="outside" Type="{kind}/image" Target="{external}" TargetMode="External"'] if external else []
    )

    def listing(entries):
        content = "".join(f"<Relationship {entry}/>" for entry in entries)
        return f'<Relationships xmlns="{docx_names.PACKAGE}/relationships">{content}</Relationships>'

    main = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{docx_names.PACKAGE}/content-types">'
            f'<Override PartName="/word/document.xml" ContentType="{main}"/></Types>',
            "_rels/.rels": listing([f'Id="main" Type="{kind}/officeDocument" Target="word/document.xml"']),
            "word/document.xml": f"<w:document {declared}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": listing(links),
            **{f"word/{name}.xml": f"<w:{name} {declared}>{xml}</w:{name}>" for name, xml in parts.items()},
        }
    )


def odt(body, styles=""):
    content = (
        f"<office:document-content {namespaces(odt_names.NAMESPACES)}>"
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    entries = f'<file-entry m:full-path="/" m:media-type="{odt_names.MEDIA_TYPE}"/>'
    entries += '<file-entry m:full-path="content.xml" m:media-type="text/xml"/>'
    manifest = f'<manifest xmlns="{odt_names.MANIFEST}" xmlns:m="{odt_names.MANIFEST}">{entries}</manifest>'
    return pack(
        {"mimetype": odt_names.MEDIA_TYPE.encode(), "content.xml": content, "META-INF/manifest.xml": manifest}
    )


def floating_odt():
    """A floating picture and text box, an endnote, and a table within a table."""

    def frame(content):
        place = 'text:anchor-type="char" svg:x="300pt" svg:y="0pt" svg:width="40pt" svg:height="20pt"'
        return f'<draw:frame draw:style-name="F" {place}>{content}</draw:frame>'

    def table(content):
        row = f"<table:table-row><table:table-cell>{content}</table:table-cell></table:table-row>"
        return f"<table:table><table:table-column/>{row}</table:table>"

    image = frame(
        f"<draw:image><office:binary-data>{base64.b64encode(png()).decode()}</office:binary-data></draw:image>"
    )
    box = frame("<draw:text-box><text:p>Копия верна</text:p></draw:text-box>")
    words = "<text:note-body><text:p>В конце</text:p></text:note-body>"
    note = f'<text:note text:note-class="endnote">{words}</text:note>'
    tables = table(f"<text:p>внешняя</text:p>{table('<text:p>вложенная</text:p>')}<text:p/>")
    styles = '<style:style style:name="F" style:family="graphic" style:parent-style-name="Frame"/>'
    return odt(f"<text:p>{image}Иск 😀 признан{note}{box}</text:p>{tables}<text:p>Судья</text:p>", styles)


def w_run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def w_paragraph(text, shape=""):
    return f"<w:p><w:pPr>{shape}</w:pPr>{w_run(text)}</w:p>"


_AUTHOR = 'w:id="1" w:author="Автор" w:date="2027-01-01T00:00:00Z"'


def _deleted(text):
    return f'<w:del {_AUTHOR}><w:r><w:delText xml:space="preserve">{text}</w:delText></w:r></w:del>'


def reviewed_docx():
    """Reads «Иск удовлетворить частично.» and «Судья Орлова» once the changes are accepted."""
    return docx(
        f"<w:p>{w_run('Иск ')}{_deleted('отклонить ')}<w:ins {_AUTHOR}>{w_run('удовлетворить')}</w:ins>"
        f'<w:del {_AUTHOR}><w:r><w:footnoteReference w:id="2"/></w:r></w:del>{w_run(" частично.")}</w:p>'
        f"<w:p><w:pPr><w:rPr><w:del {_AUTHOR}/></w:rPr></w:pPr>{_deleted('Лишний абзац.')}</w:p>"
        f'<w:p><w:commentRangeStart w:id="0"/>{w_run("Судья Орлова")}<w:commentRangeEnd w:id="0"/>'
        '<w:r><w:commentReference w:id="0"/></w:r></w:p>',
        comments=f'<w:comment w:id="0" w:author="Автор">{w_paragraph("Проверить фамилию")}</w:comment>',
        footnotes=f'<w:footnote w:id="2"><w:p>{_deleted("Лишняя сноска")}</w:p></w:footnote>',
    )
