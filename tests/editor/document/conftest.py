import shutil
import subprocess

import pytest

from editor.document.formats import read_document
from tests.editor.document.office import Office


@pytest.fixture(scope="session")
def libreoffice(tmp_path_factory):
    """Converts files with LibreOffice, the independent judge, and returns the results in the same order."""
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    profile = tmp_path_factory.mktemp("libreoffice-profile").as_uri()

    def convert(paths, target):
        folder = tmp_path_factory.mktemp("converted")
        command = ["soffice", f"-env:UserInstallation={profile}", "--headless", "--convert-to", target]
        subprocess.run([*command, "--outdir", folder, *paths], check=True, capture_output=True, timeout=300)
        return [folder / f"{path.stem}.{target.partition(':')[0]}" for path in paths]

    return convert


@pytest.fixture(scope="session")
def office(tmp_path_factory):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    return Office(tmp_path_factory.mktemp("office-profile"))


@pytest.fixture
def opened(tmp_path):
    """Reads the given content from a real file."""

    def read(content, name="act.docx"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_document(path)

    return read
