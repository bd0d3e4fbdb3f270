import threading
from pathlib import Path

from ml.storage.atomic import write_atomically


def test_a_file_that_another_program_is_reading_is_replaced_once_it_lets_go(tmp_path, monkeypatch):
    (path := tmp_path / "акт.txt").write_bytes(b"old")
    reader, replace = path.open("rb"), Path.replace

    def replace_as_windows_does(source, target):
        if not reader.closed:
            raise PermissionError
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    threading.Timer(0.05, reader.close).start()
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"
