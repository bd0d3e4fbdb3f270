import os
import stat
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from editor.document.file import DocumentFile
from editor.document.flat_text import Edit, FlatText
from editor.document.formats import read_document, write_document
from editor.document.formats.markup import namespaces
from editor.document.formats.odt.names import NAMESPACES
from editor.document.model import Document, Loss, Paragraph, Run
from ml.refusal import Refusal
from tests.editor.document.samples import (
    docx,
    invented_act,
    odt,
    parts_of,
    pdf,
    reviewed_docx,
    w_paragraph,
    w_run,
    zipped,
)
from tests.editor.document.wholeness import differences

NOBODY = 65534


def saying(text):
    return Document([Paragraph([Run(text)])])


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def act(tmp_path):
    write_document(saying("черновик"), tmp_path / "act.docx")
    return tmp_path / "act.docx"


def test_save_replaces_the_file_and_keeps_its_permissions(act):
    act.chmod(0o640)
    file, _ = DocumentFile.open(act)
    for text in ("первый", "второй"):
        saved = file.save(saying(text))
        assert (saved.path, saved.notice, read_document(act).text()) == (act, None, text)
    assert stat.S_IMODE(act.stat().st_mode) == 0o640
    assert names(act.parent) == ["act.docx"]


def test_save_goes_through_a_link(act):
    link = act.with_name("link.docx")
    link.symlink_to(act)
    DocumentFile.open(link)[0].save(saying("новый"))
    assert link.is_symlink()
    assert read_document(act).text() == "новый"


@pytest.mark.parametrize("by_save_as", [False, True])
def test_a_reviewed_file_is_saved_whole_in_its_place(act, by_save_as):
    act.write_bytes(original := reviewed_docx())
    file, document = DocumentFile.open(act)
    saved = file.save_as(document, act) if by_save_as else file.save(document)
    assert (saved.path, saved.notice, names(act.parent)) == (act, None, ["act.docx"])
    assert differences(original, act.read_bytes()) == []


def test_a_poorer_format_names_what_it_lacks(act):
    act.write_bytes(reviewed_docx())
    file, document = DocumentFile.open(act)
    assert file.save_as(document, act.with_suffix(".txt")).lost == (Loss.COMMENTS, Loss.TRACKED_CHANGES)


def test_a_file_with_a_damaged_part_opens_and_is_saved_as_a_copy(act):
    act.write_bytes(original := zipped(parts_of(reviewed_docx()) | {"[Content_Types].xml": "<Types"}))
    file, document = DocumentFile.open(act)
    saved = file.save(document)
    assert (saved.lost, act.read_bytes()) == ((Loss.DAMAGED_PARTS,), original)
    assert read_document(saved.path).text() == document.text()


def signed(package):
    parts = parts_of(package)
    origin = (
        '<Relationship Id="s" Type="http://x/digital-signature/origin" Target="_xmlsignatures/origin.sigs"/>'
    )
    parts["_rels/.rels"] = parts["_rels/.rels"].replace(b"</Rel", origin.encode() + b"</Rel")
    return zipped(parts | {"_xmlsignatures/origin.sigs": b""})


def test_a_signed_file_is_never_changed(act):
    act.write_bytes(original := signed(docx(w_paragraph("Иск удовлетворить"))))
    file, document = DocumentFile.open(act)
    assert file.save(document).notice is None and act.read_bytes() == original
    edited = FlatText(document).edited([Edit(0, 3, "Заявление")])
    saved = file.save(edited)
    assert "правка нарушает электронную подпись" in str(saved.notice)
    assert act.read_bytes() == original and saved.path.name == "act (копия).docx"
    assert not read_document(saved.path).source.is_signed
    assert file.save(edited).notice is None


@pytest.mark.parametrize(
    ("name", "expected"), [("act.rtf", "act (2).docx"), ("b.doc", "b.docx"), ("c.docx", "c (2).docx")]
)
def test_another_format_is_saved_as_a_docx_beside_it(act, name, expected):
    source = act.with_name(name)
    source.write_bytes(original := rb"{\rtf1 text}")
    saved = DocumentFile.open(source)[0].save(saying("новый"))
    assert (saved.path.name, read_document(saved.path).text()) == (expected, "новый")
    assert (source.read_bytes(), read_document(act).text()) == (original, "черновик")


def test_two_copies_do_not_overwrite_each_other(act):
    (first, _), (second, _) = DocumentFile.open(act), DocumentFile.open(act)
    before = act.stat()
    first.save(saying("первый"))
    os.utime(act, ns=(before.st_atime_ns, before.st_mtime_ns))
    saved = second.save(saying("второй"))
    assert "изменил кто-то другой" in str(saved.notice)
    assert (read_document(act).text(), read_document(saved.path).text()) == ("первый", "второй")


def test_two_copies_saving_at_the_same_moment_both_survive(tmp_path):
    for attempt in range(20):
        write_document(saying("черновик"), path := tmp_path / f"{attempt}.docx")
        files = [DocumentFile.open(path)[0] for _ in range(3)]
        with ThreadPoolExecutor(3) as pool:
            results = list(pool.map(DocumentFile.save, files, map(saying, "абв")))
        assert [read_document(saved.path).text() for saved in results] == list("абв")


def test_a_touched_or_deleted_file_is_no_conflict(act):
    file, _ = DocumentFile.open(act)
    os.utime(act, (1, 1))
    assert not file.changed_outside()
    act.unlink()
    assert file.save(saying("новый")).path == act


def test_text_files_say_when_formatting_is_dropped(tmp_path):
    file = DocumentFile()
    assert file.save_as(saying("иск"), tmp_path / "act.txt").notice is None
    assert "только текст" in str(file.save(invented_act()).notice)


def test_a_full_disk_leaves_the_original(act):
    resource = pytest.importorskip("resource")
    file, _ = DocumentFile.open(act)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, usual[1]))
    try:
        with pytest.raises(Refusal, match="нет места"):
            file.save(invented_act())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert (names(act.parent), read_document(act).text()) == (["act.docx"], "черновик")
    assert file.save(invented_act()).path == act


@contextmanager
def without_privileges():
    """Permissions do not bind root."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o666), (0o777, 0o444)])
def test_a_read_only_folder_or_file_leaves_the_original(folder_mode, file_mode):
    with tempfile.TemporaryDirectory() as folder:
        write_document(saying("черновик"), path := Path(folder, "act.docx"))
        file, _ = DocumentFile.open(path)
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        with without_privileges(), pytest.raises(Refusal, match="только для чтения"):
            file.save(saying("новый"))
        assert (names(path.parent), read_document(path).text()) == (["act.docx"], "черновик")


STYLED = {
    "act.docx": zipped(
        parts_of(
            docx(
                w_paragraph("Иск", '<w:pStyle w:val="a"/>'),
                styles='<w:style w:styleId="a"><w:name w:val="Шапка"/></w:style>',
                settings='<w:docVars><w:docVar w:name="дело" w:val="1"/></w:docVars>',
            )
        )
    ),
    "act.odt": zipped(
        parts_of(odt('<text:p text:style-name="Шапка">Иск</text:p>'))
        | {
            "styles.xml": f"<office:document-styles {namespaces(NAMESPACES)}><office:styles>"
            '<style:style style:name="Шапка" style:family="paragraph"/></office:styles></office:document-styles>',
            "meta.xml": "<meta><title>Решение</title></meta>",
        }
    ),
}


@pytest.mark.parametrize("name", STYLED)
def test_style_names_and_properties_stay(tmp_path, name):
    (path := tmp_path / name).write_bytes(STYLED[name])
    file, document = DocumentFile.open(path)
    assert file.save(document).notice is None
    assert differences(STYLED[name], path.read_bytes()) == []


def test_a_mark_in_a_run_of_its_own_joins_its_letter(opened):
    runs = w_run("раи") + w_run("\u0306он", "<w:b/>") + w_run(" е\u0308")
    assert opened(docx(f"<w:p>{runs}</w:p>")).text() == "район ё"


@pytest.mark.parametrize(
    ("drawing", "losses"),
    [
        (b"85 700 300 1 re f 85 690 m 300 690 l S", set()),
        (b"100 100 m 150 200 200 200 250 100 c 200 0 150 0 100 100 c f", {Loss.PDF_GRAPHICS}),
        (b"q 40 0 0 40 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q", {Loss.PDF_GRAPHICS}),
    ],
)
def test_a_pdfs_pictures_are_named_and_its_rules_are_not(opened, drawing, losses):
    font = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>"
    assert (
        opened(pdf(b"BT /F 12 Tf 85 500 Td (The claim) Tj ET " + drawing, font), "act.pdf").losses == losses
    )
