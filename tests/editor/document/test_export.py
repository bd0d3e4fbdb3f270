"""A name planted in every kind of part and attribute reaches no copy that leaves the case."""

# ruff: noqa: E501
import io
import struct
import zlib

import pytest
from PIL import Image

from editor.case.card.case import CaseFile
from editor.cli.main import main
from editor.document.export import allowed
from editor.document.flat_text import FlatText
from editor.document.formats import parse, serialise
from editor.document.model import Loss, Picture
from editor.drafting.rewriting.sample import Sample, as_template, new_from_sample
from tests.editor.document.samples import docx, odt, parts_of, png, w_paragraph, w_run, zipped

NAME = "Zubatov"
BY = f'w:id="1" w:author="{NAME}" w:date="2027-01-01T00:00:00Z"'
MATH = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
MC = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'


def named_png():
    text = b"tEXtAuthor\0" + NAME.encode()
    chunk = struct.pack(">I", len(text) - 4) + text + struct.pack(">I", zlib.crc32(text))
    return png()[:33] + chunk + png()[33:] + NAME.encode()


def named_jpeg():
    exif, output = Image.Exif(), io.BytesIO()
    exif[0x013B] = NAME
    Image.new("RGB", (8, 8)).save(output, "JPEG", exif=exif, comment=NAME)
    return output.getvalue()


def picture(name):
    return f'<w:r><w:drawing><wp:inline><wp:docPr id="1" name="{NAME}" descr="{NAME}" title="{NAME}"/><a:blip r:embed="{name}"/></wp:inline></w:drawing></w:r>'


def box(text):
    return f'<w:pict><v:shape alt="{NAME}"><v:textbox><w:txbxContent>{w_paragraph(text)}</w:txbxContent></v:textbox></v:shape></w:pict>'


def planted_docx():
    field = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    inlines = [
        f'<w:bookmarkStart w:id="5" w:name="{NAME}"/><w:bookmarkEnd w:id="5"/><!-- {NAME} --><?note {NAME}?>',
        f"<w:del {BY}><w:r><w:delText>{NAME}</w:delText></w:r><w:r>{box(NAME)}</w:r>",
        '<w:r><w:footnoteReference w:id="3"/></w:r></w:del>',
        f"<w:moveFrom {BY}>{w_run(NAME)}</w:moveFrom><w:ins {BY}>{w_run('Суд ')}</w:ins>",
        w_run(NAME, "<w:vanish/>"),
        w_run(
            "решил ",
            f'<w:rStyle w:val="{NAME}"/><w:rFonts w:ascii="{NAME}" w:eastAsia="{NAME}"/><w:lang w:val="{NAME}"/>',
        ),
        w_run("иск ", f'<w:rPrChange {BY}><w:rPr><w:rFonts w:ascii="{NAME}"/></w:rPr></w:rPrChange>'),
        f"{field('begin')}<w:r><w:instrText>MERGEFIELD {NAME}</w:instrText></w:r>{field('separate')}{w_run('по ')}{field('end')}",
        f'<w:fldSimple w:instr="PAGE {NAME}">{w_run(NAME)}</w:fldSimple>',
        f'<w:hyperlink r:id="outside" w:anchor="{NAME}" w:tooltip="{NAME}">{w_run("делу ")}</w:hyperlink>',
        f'<w:sdt><w:sdtPr><w:alias w:val="{NAME}"/></w:sdtPr><w:sdtContent>{w_run("рассмотреть")}</w:sdtContent></w:sdt>',
        f'<w:smartTag w:element="{NAME}">{w_run(".")}</w:smartTag><w:permStart w:id="1" w:ed="{NAME}"/>',
        '<w:r><w:commentReference w:id="0"/><w:footnoteReference w:id="2"/></w:r>',
        f"<m:oMath {MATH}><m:r><m:t>{NAME}</m:t></m:r></m:oMath>",
        f'<w:r><w:pict><v:shape><v:textpath string="{NAME}"/></v:shape></w:pict><w:object r:id="oleObject"/></w:r>',
        f"<w:r><w:ruby><w:rt>{w_run(NAME)}</w:rt><w:rubyBase>{w_run(' ')}</w:rubyBase></w:ruby></w:r>",
        f"<w:r><mc:AlternateContent {MC}><mc:Choice>{box('Копия')}</mc:Choice><mc:Fallback>{box(NAME)}</mc:Fallback></mc:AlternateContent></w:r>",
        *map(picture, ("png", "jpeg", "emf")),
    ]
    shape = f'<w:pStyle w:val="{NAME}P"/><w:numPr><w:numId w:val="1"/></w:numPr>'
    cell = "<w:tc><w:tcPr>{}</w:tcPr>{}</w:tc>".format
    table = (
        f'<w:tbl><w:tblPr><w:tblCaption w:val="{NAME}"/></w:tblPr>'
        + "<w:tr>" + cell('<w:vMerge w:val="restart"/>', w_paragraph("Сумма")) + "</w:tr>"
        + f"<w:tr>{cell('<w:vMerge/>', w_paragraph(NAME))}</w:tr>"
        + f"<w:tr><w:trPr><w:del {BY}/></w:trPr>{cell('', w_paragraph(NAME))}</w:tr></w:tbl>"
    )  # fmt: skip
    section = '<w:sectPr><w:headerReference w:type="first" r:id="header"/></w:sectPr>'
    levels = "".join(f'<w:lvl w:ilvl="{at}"><w:lvlText w:val="{NAME} %1"/></w:lvl>' for at in range(2))
    parts = parts_of(
        docx(
            f'<w:p w:note="{NAME}"><w:pPr>{shape}</w:pPr>{"".join(inlines)}</w:p>{table}{w_paragraph("Судья")}{section}',
            external=f"mailto:{NAME}@example.org",
            styles=f'<w:style w:type="character" w:styleId="{NAME}"><w:name w:val="{NAME}"/></w:style>'
            f'<w:style w:type="paragraph" w:styleId="{NAME}P"><w:name w:val="heading 1"/><w:aliases w:val="{NAME}"/></w:style>',
            numbering=f'<w:abstractNum w:abstractNumId="0"><w:name w:val="{NAME}"/>{levels}</w:abstractNum>'
            '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
            settings=f'<w:docVars><w:docVar w:name="{NAME}" w:val="{NAME}"/></w:docVars>',
            comments=f'<w:comment w:id="0" w:author="{NAME}">{w_paragraph(NAME)}</w:comment>',
            footnotes="".join(
                f'<w:footnote w:id="{at}">{w_paragraph(text)}</w:footnote>'
                for at, text in enumerate(("Сноска", NAME, NAME), 2)
            ),
            header=w_paragraph(NAME),
            **dict.fromkeys(("png", "jpeg", "emf", "oleObject", "glossaryDocument", "people"), NAME),
        )
    )
    parts |= {"word/png.xml": named_png(), "word/jpeg.xml": named_jpeg()}
    parts["word/emf.xml"] = b"\1\0\0\0" + bytes(36) + b" EMF" + NAME.encode()
    others = (
        "docProps/core.xml",
        "docProps/app.xml",
        "docProps/custom.xml",
        "customXml/item1.xml",
        f"{NAME}.bin",
    )
    return zipped(parts | dict.fromkeys((*others, "docProps/thumbnail.jpeg"), f"<a>{NAME}</a>"))


def mentions(package):
    return [
        name
        for name, data in parts_of(package).items()
        if NAME.lower().encode() in name.lower().encode() + data.lower()
    ]


def test_the_plant_is_kept_by_an_ordinary_save():
    assert mentions(serialise(parse(planted_docx(), ".docx"), ".docx")) != []


@pytest.mark.parametrize("suffix", [".docx", ".odt"])
def test_the_allow_list_keeps_the_pages_and_nothing_else(suffix):
    copy = allowed(parse(planted_docx(), ".docx"))
    assert FlatText(copy).text == "Суд решил иск по делу рассмотреть. \nСумма\nСудья\nСноска\nКопия"
    assert [item.media_type for item in copy.blocks[0].inlines if isinstance(item, Picture)][:2] == [
        "image/png",
        "image/jpeg",
    ]
    assert copy.losses == {Loss.FORMULAS, Loss.DRAWINGS, Loss.PICTURES}
    assert mentions(serialise(copy, suffix)) == []


def test_an_odt_hides_nothing_either():
    signed = f"<office:change-info><dc:creator>{NAME}</dc:creator></office:change-info>"
    region = f'<text:changed-region text:id="{NAME}"><text:deletion>{signed}<text:p>{NAME}</text:p></text:deletion></text:changed-region>'
    body = (
        f'<text:tracked-changes>{region}</text:tracked-changes><text:user-field-decls><text:user-field-decl text:name="{NAME}"/></text:user-field-decls>'
        f'<text:section text:name="{NAME}"><text:p text:style-name="{NAME}">Суд<text:change text:change-id="{NAME}"/>'
        f'<text:a xlink:href="{NAME}"> решил</text:a><text:bookmark text:name="{NAME}"/><text:hidden-text>{NAME}</text:hidden-text>'
        f'<text:span text:style-name="H">{NAME}</text:span><office:annotation><text:p>{NAME}</text:p></office:annotation></text:p></text:section>'
        f'<text:section text:display="none"><text:p>{NAME}</text:p></text:section>'
    )
    hidden = '<style:style style:name="H" style:family="text"><style:text-properties text:display="none"/></style:style>'
    copy = allowed(parse(zipped(parts_of(odt(body, hidden)) | {"meta.xml": f"<a>{NAME}</a>"}), ".odt"))
    assert copy.text() == "Суд решил"
    assert mentions(serialise(copy, ".odt")) == mentions(serialise(copy, ".docx")) == []


def test_the_three_ways_out_of_a_case_use_it(tmp_path):
    (source := tmp_path / "act.docx").write_bytes(planted_docx())
    assert main(["depersonalise", str(source), str(target := tmp_path / "copy.docx")]) == 0
    assert mentions(target.read_bytes()) == []
    document = parse(planted_docx(), ".docx")
    for copy in (
        new_from_sample(Sample(document), [], tmp_path)[0],
        as_template(document, CaseFile(), tmp_path),
    ):
        assert mentions(serialise(copy, ".docx")) == []
