"""Nothing that a clerk stores is exposed, overwritten or silently changed."""

import os
import shutil
import stat
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from editor.cli import processor
from editor.cli.main import main
from editor.document.file import DocumentFile
from editor.document.formats import read_document, write_document
from editor.document.locks import Holder, holder_of
from editor.document.model import Document, Paragraph, Run
from editor.home.folder import user_home
from ml.archive.index import ArchiveIndex, refresh_index
from ml.archive.store import Archive
from ml.models.folder import STARTER, ModelFolder
from ml.refusal import Refusal
from ml.storage.atomic import write_atomically
from ml.training.court.exchange import export_model

CASES = Path(__file__).parents[1] / "cases" / "files"
OFFICE_LOCK = (
    "Орлова\\, Нина,orlova,pc-12,02.01.2027 10:15,file:///home/orlova/.config/libreoffice/4;".encode()
)
WORD_LOCK = b"\x06??????".ljust(54) + b"\x06\0" + "Орлова".ljust(53).encode("utf-16-le")


def saying(text):
    return Document([Paragraph([Run(line)]) for line in text.split("\n")])


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def acl(path):
    return subprocess.run(["getfacl", "--omit-header", path], capture_output=True, check=True).stdout


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.fixture
def act(tmp_path):
    write_document(saying("Иск удовлетворить."), path := tmp_path / "решение суда.docx")
    return path


@pytest.fixture
def set_acl(tmp_path):
    def run(*words):
        if not shutil.which("setfacl") or subprocess.run(["setfacl", *words], capture_output=True).returncode:
            pytest.skip("no ACLs here")

    return run


@pytest.mark.parametrize("existed", [False, True])
def test_the_data_folder_is_private(tmp_path, monkeypatch, act, existed):
    monkeypatch.setenv("PISAR_HOME", str(home := tmp_path / "data"))
    if existed:
        home.mkdir(0o755)
    assert main(["archive", "add", str(act)]) == 0
    assert mode(home) == 0o700


def test_an_archive_opened_from_python_is_private(tmp_path):
    with Archive(tmp_path / "data"):
        assert mode(tmp_path / "data") == 0o700


def test_a_folder_that_is_everyones_by_design_stays_open(home):
    home.chmod(0o1777)
    assert mode(user_home()) == 0o1777


@pytest.mark.parametrize(
    ("command", "suffix"),
    [("convert", ".odt"), ("convert", ".txt"), ("convert", ".pdf"), ("depersonalise", ".docx")],
)
def test_a_commands_copy_gets_the_originals_permissions(qapp, act, command, suffix):
    act.chmod(0o400)
    assert main([command, str(act), str(copy := act.with_name("копия" + suffix))]) == 0
    assert mode(copy) == 0o600


def test_a_saved_copy_gets_the_originals_permissions(act):
    act.chmod(0o640)
    file, document = DocumentFile.open(act)
    write_document(saying("Чужая правка."), act)
    beside = file.save(document).path
    assert beside != act and mode(beside) == 0o640
    assert mode(file.save_as(document, act.with_name("другое.odt")).path) == 0o640


def test_a_replaced_file_and_its_copy_keep_the_acl_and_attributes(act, set_acl):
    set_acl("--set", "user::rw,user:nobody:rw,group::---,other::---", act)
    os.setxattr(act, "user.case", b"2-15")
    before = acl(act)
    write_atomically(act, b"new")
    write_atomically(copy := act.with_name("копия"), b"new", copy_of=act)
    assert acl(act) == acl(copy) == before
    assert os.getxattr(act, "user.case") == b"2-15"


def test_a_replaced_file_does_not_gain_its_folders_acl(act, set_acl):
    act.chmod(0o640)
    before = acl(act)
    set_acl("--default", "--modify", "user:nobody:rw", act.parent)
    write_atomically(act, b"new")
    assert acl(act) == before


def test_an_exported_model_gets_its_folders_access(home, tmp_path, set_acl):
    set_acl("--default", "--modify", "user:nobody:r", tmp_path)
    export_model(home, "starter", tmp_path / "model.zip")
    assert b"user:nobody:r--\n" in acl(tmp_path / "model.zip")


def test_a_removed_act_leaves_the_disk_although_its_segment_cannot_be_deleted(home, monkeypatch):
    vocabulary, secret = ModelFolder(STARTER).vocabulary, "Сомов состоит на учёте с диагнозом"
    tokens = vocabulary.encode_many([secret])[0][::-1].astype(">u2").tobytes()
    with Archive(home) as archive:
        removed = archive.add(secret, "1")
        archive.add("Суд установил следующее.", "2")
        refresh_index(home, vocabulary)
        reader, (old,) = ArchiveIndex(home, vocabulary), home.rglob("*.segment")
        assert tokens in old.read_bytes()
        archive.remove([removed])
    unlink = Path.unlink

    def unlink_as_windows_does(path, missing_ok=False):
        if path == old:
            raise PermissionError
        unlink(path, missing_ok)

    with monkeypatch.context() as windows:
        windows.setattr(Path, "unlink", unlink_as_windows_does)
        refresh_index(home, vocabulary)
    assert old.exists() and reader.is_outdated()
    assert not any(tokens in file.read_bytes() for file in home.rglob("*.segment"))
    refresh_index(home, vocabulary)
    assert not old.exists()


@pytest.mark.parametrize(
    ("lock", "content", "holder"),
    [
        (".~lock.решение суда.docx#", OFFICE_LOCK, Holder("Орлова, Нина", "LibreOffice")),
        ("~$шение суда.docx", WORD_LOCK, Holder("Орлова", "Word")),
        ("~$шение суда.docx", b"", Holder("", "Word")),
    ],
)
def test_a_file_that_is_open_elsewhere_is_not_overwritten(act, lock, content, holder):
    act.with_name(lock).write_bytes(content)
    before, (file, document) = act.read_bytes(), DocumentFile.open(act)
    assert file.claim() == holder
    assert str(holder) in str(file.save(saying("Правка.")).notice)
    for write in (file.save_as, write_document):
        with pytest.raises(Refusal, match=holder.program):
            write(document, act)
    assert act.read_bytes() == before

    file, document = DocumentFile.open(act)
    assert file.claim(force=True) is None
    assert file.save(saying("Правка.")).path == act
    file.release()
    assert not [path for path in act.parent.iterdir() if "~" in path.name]


def test_our_lock_holds_while_its_process_lives_and_moves_with_the_document(act):
    script = "import sys, pathlib; from editor.document.locks import *; EditingLock(pathlib.Path(sys.argv[1])); print()"
    command = [sys.executable, "-u", "-c", script + "; input()", act]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        assert holder_of(act).program == "Писарь"
        other.kill()
    file, document = DocumentFile.open(act)
    assert file.claim() is None
    file.save_as(document, act.with_name("иск.docx"))
    assert sorted(path.name for path in act.parent.glob("*~*")) == [".~lock.иск.docx#", "~$иск.docx"]


@pytest.mark.slow
def test_libreoffice_and_pisar_honour_each_others_locks(act, tmp_path_factory):
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"
    office = ["soffice", profile, "--headless", "--norestore"]
    write_document(saying("Другой текст."), other := tmp_path_factory.mktemp("other") / f"{act.stem}.odt")
    before, (file, _) = act.read_bytes(), DocumentFile.open(act)
    file.claim()
    subprocess.run(
        [*office, "--convert-to", "docx", "--outdir", act.parent, other], capture_output=True, timeout=200
    )
    assert act.read_bytes() == before
    file.release()
    with subprocess.Popen([*office, act], start_new_session=True) as running:
        deadline = time.monotonic() + 200
        while not holder_of(act) and time.monotonic() < deadline:
            time.sleep(0.2)
        holder = file.claim()
        os.killpg(running.pid, 9)
    assert holder.program == "LibreOffice"


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("last", [False, True])
@pytest.mark.parametrize(
    ("encoding", "mark"),
    [
        ("cp1251", ""),
        ("cp866", ""),
        ("utf-8", ""),
        ("utf-8", "\ufeff"),
        ("utf-16-le", "\ufeff"),
        ("utf-16-be", "\ufeff"),
    ],
)
def test_a_text_file_keeps_its_encoding_and_line_ends(tmp_path, encoding, mark, end, last):
    data = f"{mark}Суд рассмотрел дело.{end}{end}\fИск удовлетворить.{end * last}".encode(encoding)
    (path := tmp_path / "акт.txt").write_bytes(data)
    file, document = DocumentFile.open(path)
    assert file.save(document).notice is None
    assert path.read_bytes() == data


def test_a_character_that_the_encoding_lacks_is_kept_and_named(tmp_path):
    (path := tmp_path / "акт.txt").write_bytes("Взыскать 100 рублей.\r\n".encode("cp1251"))
    saved = DocumentFile.open(path)[0].save(saying("Взыскать 100 ₽."))
    assert "UTF-8" in str(saved.notice)
    assert path.read_bytes() == "Взыскать 100 ₽.\r\n".encode("utf-8-sig")


def test_a_path_that_is_too_long_is_named_and_the_rest_is_added(act, monkeypatch, capsys):
    monkeypatch.chdir(act.parent)
    for _ in range(os.pathconf(".", "PC_PATH_MAX") // 200 + 2):
        Path("a" * 190 + ".txt").write_text("Суд установил.")
        Path("d" * 200).mkdir()
        monkeypatch.chdir("d" * 200)
    monkeypatch.chdir(act.parent)
    assert main(["archive", "add", str(act.parent), "b" * 300]) == 0
    printed, errors = capsys.readouterr()
    assert printed.startswith("Добавлено: 2;")
    assert errors.count("слишком длинный путь") >= 2 and "b" * 300 in errors


@pytest.mark.parametrize(
    "hidden",
    [
        '<span style="display:none;mso-hide:all"> (снизить)</span>',
        "<span style='DISPLAY: None'><b> (снизить)</b></span>",
        '<span class="note"> (снизить)</span>',
        "<font hidden> (снизить)</font>",
    ],
)
def test_hidden_text_does_not_become_visible(tmp_path, hidden):
    page = f'<style>.note {{mso-hide: all}}</style><div style="display:none"><p>Взыскать{hidden}.</p></div>'
    (path := tmp_path / "акт.html").write_text(page)
    assert read_document(path).text() == "Взыскать."


def test_rtf_stand_ins_gutters_and_underlines():
    assert read_document(CASES / "uskip.rtf").text() == "1–2, 100\xa0000, a\u2011b"
    assert read_document(CASES / "gutter.rtf").page.left == pytest.approx((1134 + 567) / 20)
    (paragraph,) = read_document(CASES / "uldash.rtf").blocks
    assert paragraph.text() == "abcd" and all(run.style.underline for run in paragraph.inlines)


def test_a_letter_spaced_heading_in_a_pdf_is_one_word():
    heading = read_document(CASES / "spaced-heading.pdf").blocks[0]
    assert heading.text() == "РЕШЕНИЕ"
    assert [run.style.letter_spacing for run in heading.inlines] == [pytest.approx(4, abs=0.2)]


@pytest.mark.parametrize(("word", "advice"), [("chek", "pisar check"), ("ыыы", "--help")])
def test_a_mistyped_command_is_named(capsys, word, advice):
    assert main([word, "акт.docx"]) == 2
    errors = capsys.readouterr().err
    assert f"Нет ни файла, ни команды «{word}»" in errors and advice in errors


def test_an_old_processor_is_named(tmp_path, monkeypatch, capsys):
    (description := tmp_path / "cpuinfo").write_text(
        "processor\t: 0\nflags\t\t: fpu sse sse2 pni cx16 lahf_lm\n"
    )
    assert not processor.is_too_old()
    monkeypatch.setattr(processor.is_too_old, "__defaults__", (description,))
    assert main(["suggest"]) == 2
    assert "x86-64-v2" in capsys.readouterr().err


def test_our_own_lock_is_nobody_elses_while_it_is_being_written(act):
    file, _ = DocumentFile.open(act)

    def claim_and_release():
        for _ in range(200):
            file.claim(force=True)
            file.release()

    (claiming := threading.Thread(target=claim_and_release)).start()
    seen = {holder_of(act)}
    while claiming.is_alive():
        seen.add(holder_of(act))
    assert seen == {None}
