"""Reads the acts in files, folders and corpora, for the archive and for measuring."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from editor.document.formats import READABLE_SUFFIXES, read_document
from ml.corpus import is_corpus, scan_corpus
from ml.refusal import Refusal


class ActText(NamedTuple):
    title: str
    source: str
    text: str


def files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    # «~$…» is the lock that Word keeps beside an open file.
    found = (file for file in path.rglob("*") if file.is_file() and not file.name.startswith(("~$", ".")))
    return sorted(file for file in found if file.suffix.lower() in READABLE_SUFFIXES or is_corpus(file))


def _read(file: Path) -> Iterator[ActText | Refusal]:
    if not is_corpus(file):
        yield ActText(file.name, str(file.resolve()), read_document(file).text())
        return
    for record in scan_corpus(file):
        if isinstance(record, Refusal):
            yield record
        else:
            yield ActText(f"{file.name}:{record.line}", f"{file.resolve()}:{record.line}", record.text)


def read_acts(paths: Iterable[Path]) -> Iterator[ActText | Refusal]:
    """Each act, or why a file or a line could not be read. One bad file does not stop the rest."""
    for path in paths:
        files = files_at(path)
        if not files:
            yield Refusal("{path}: в папке нет документов", path=path)
        for file in files:
            try:
                yield from _read(file)
            except Refusal as refusal:
                yield (
                    refusal
                    if file.name in str(refusal)
                    else Refusal("{path}: {reason}", path=file, reason=refusal)
                )
            except OSError as error:
                yield Refusal("{path}: {reason}", path=file, reason=error.strerror)


def read_texts(paths: Iterable[Path]) -> list[str]:
    """For measuring, where an act that is left out would change the figures: one bad file refuses all."""
    texts = []
    for act in read_acts(paths):
        if isinstance(act, Refusal):
            raise act
        if act.text.strip():
            texts.append(act.text)
    if not texts:
        raise Refusal("В указанных файлах нет текста")
    return texts
