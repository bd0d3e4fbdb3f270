"""A model as one file, so that one PC trains for the whole court. The file is a ZIP of data, with no code."""

import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path

from ml.archive.index import refresh_index
from ml.completion.completer import Completer
from ml.completion.mixer import MIXER_FILE
from ml.completion.settings import CompletionSettings
from ml.models.folder import BASE_LAYERS, ModelFolder
from ml.refusal import Refusal
from ml.storage.atomic import replacing
from ml.training.court.versions import ABOUT, Versions

_REQUIRED = ["config.json", "model.safetensors", "tokenizer.json"]
_FILES = [*_REQUIRED, "generation_config.json", "tokenizer_config.json", MIXER_FILE, BASE_LAYERS, ABOUT]
_MOST_WEIGHTS, _MOST_OTHER = 16 * 2**30, 64 * 2**20


def _try_out(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as empty_home:
        Completer.open(Path(empty_home), CompletionSettings(device="cpu"), model=folder).suggest("Суд уста")


def switch_to(home: Path, name: str) -> None:
    """Makes a version active once it has shown that it works, and indexes the archive for its tokenizer."""
    _try_out(Versions(home).folder(name))
    Versions(home).use(name)
    refresh_index(home, ModelFolder.active(home).vocabulary)


def export_model(home: Path, name: str, target: Path) -> None:
    """Only the files of `_FILES` leave: no act, no index, and no list of the acts trained on."""
    folder = Versions(home).folder(name)
    if missing := [file for file in _REQUIRED if not (folder / file).exists()]:
        raise Refusal("В модели «{name}» нет файла {file}.", name=name, file=missing[0])
    ModelFolder(folder).check()
    with replacing(target) as packed, zipfile.ZipFile(packed, "w") as archive:
        for file in _FILES:
            if (folder / file).exists():
                archive.write(folder / file, file)


def _unpack(source: Path, folder: Path) -> None:
    with zipfile.ZipFile(source) as archive:
        for file in _FILES:
            if file in _REQUIRED or file in archive.namelist():
                if archive.getinfo(file).file_size > (_MOST_WEIGHTS if file == _REQUIRED[1] else _MOST_OTHER):
                    raise Refusal("В «{name}» слишком велик файл {file}.", name=source.name, file=file)
                with archive.open(file) as packed, (folder / file).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)


def import_model(home: Path, source: Path) -> str:
    """Adds the model as a version, once it has made a suggestion. Returns its name; it is not made active."""
    home.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=home, ignore_cleanup_errors=True) as scratch:
        (folder := Path(scratch) / "model").mkdir()
        try:
            _unpack(source, folder)
        except (zipfile.BadZipFile, KeyError, zlib.error, EOFError, RuntimeError) as error:
            raise Refusal("«{name}» — не файл модели Писаря, или он повреждён.", name=source.name) from error
        try:
            _try_out(folder)
        except Exception as error:  # weights of the wrong shape fail in many ways
            reason = str(error.__cause__ or error).partition("\n")[0]
            raise Refusal(
                "Модель из «{name}» не работает: {reason}", name=source.name, reason=reason
            ) from error
        return Versions(home).add(folder)
