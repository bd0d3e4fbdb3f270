"""install.sh and uninstall.sh, around a stand-in for the bundled Python."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from installer.linux import add_scripts
from tests.installer.computers import Account

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="shell scripts")


@pytest.fixture
def user():
    with tempfile.TemporaryDirectory() as name:  # pytest's own folders are closed to other users
        user = Account(Path(name))
        user.bundle, user.program = Path(name) / "с флешки", user.home / ".local/opt/pisar"
        user.entry = user.home / ".local/share/applications/pisar.desktop"
        (user.bundle / "runtime/bin").mkdir(parents=True)
        shutil.copy("/bin/echo", user.bundle / "runtime/bin/python")
        for file in ("LICENSE.txt", "THIRD-PARTY-LICENCES.txt"):
            (user.bundle / file).touch()
        add_scripts(user.bundle)
        yield user


@pytest.mark.parametrize("name", ["Мои программы", 'it\'s "$HOME" `x` \\n & [a]'])
def test_an_upgrade_finds_the_folder_and_uninstalling_removes_only_the_program(user, name):
    user.run(user.bundle / "install.sh", folder := user.home / name)
    assert user.run(user.home / ".local/bin/pisar", "мой акт.docx") == "-m editor мой акт.docx\n"
    (folder / "runtime/old").touch()
    (folder / "решение.docx").touch()
    user.run(user.bundle / "install.sh")
    assert not (folder / "runtime/old").exists() and not user.program.exists()
    user.run(folder / "uninstall.sh")
    assert [path.name for path in user.home.rglob("*") if not path.is_dir()] == ["решение.docx"]


@pytest.mark.skipif(not shutil.which("gio"), reason="GLib is the judge of menu entries")
@pytest.mark.parametrize("name", ["Мои программы", 'it\'s "$HOME" `x` \\n & [a]', "100%"])
def test_the_menu_entry_opens_a_file(user, name):
    user.run(user.bundle / "install.sh", user.home / name)
    opened = subprocess.run(["gio", "launch", user.entry, user.home / "мой акт.docx"], capture_output=True)
    assert opened.stdout.decode() == f"-m editor {user.home}/мой акт.docx\n", opened.stderr


def test_a_folder_of_other_files_or_of_another_user_is_refused(user):
    user.run("sh", "-c", "mkdir -p документы/runtime")
    assert "чужие файлы" in user.run(user.bundle / "install.sh", "документы", status=1)
    assert "Нет права записи" in user.run(user.bundle / "install.sh", "/usr/pisar", status=1)
    assert (user.home / "документы/runtime").exists() and not user.entry.exists()


def test_a_version_that_does_not_start_leaves_the_old_one(user):
    user.run(user.bundle / "install.sh")
    shutil.copy("/bin/false", user.bundle / "runtime/bin/python")
    assert "не запускается" in user.run(user.bundle / "install.sh", status=1)
    assert user.run(user.program / "pisar") == "-m editor\n"
    assert not list(user.program.glob(".*"))


def test_an_open_editor_is_neither_replaced_nor_removed(user):
    user.run(user.bundle / "install.sh")
    with user.start(shutil.copy("/bin/cat", user.program / "runtime/bin/python"), stdin=subprocess.PIPE):
        assert "Писарь открыт" in user.run(user.bundle / "install.sh", status=1)
        assert "Писарь открыт" in user.run(user.program / "uninstall.sh", status=1)


def test_a_shared_copy_is_put_in_the_menu_without_copying(user):
    user.run(user.bundle / "install.sh", user.bundle)
    assert str(user.bundle) in user.entry.read_text() and not user.program.exists()


def test_an_old_system_is_refused(user):
    (getconf := user.home / "getconf").write_text("#!/bin/sh\necho glibc 2.24")
    getconf.chmod(0o755)
    user.environment["PATH"] = f"{user.home}:{user.environment['PATH']}"
    assert "Нужна glibc 2.28 или новее, а здесь 2.24" in user.run(user.bundle / "install.sh", status=1)


def test_the_courts_folder_is_passed_on_as_it_is(user):
    printed = user.run(user.bundle / "install.sh", "--court", "/mnt/папка суда $x", user.home / "писарь")
    assert "-m editor court join --later -- /mnt/папка суда $x\n" in printed
