"""Copies for publication of every act in a folder."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from editor.case.act import Act
from editor.case.store import recall_case
from editor.document import formats
from editor.document.model import Document, Paragraph, Run
from editor.drafting.publication.copy import Publication, find_maskings, published_copy
from editor.drafting.publication.masking import Masking
from editor.drafting.publication.unpublished import unpublished_kind
from ml.refusal import Refusal
from ml.russian.people import name_key
from ml.storage.atomic import write_refusal

_WORD = re.compile(r"[^\W\d_]+")
_INITIALS_AFTER_A_MASK = re.compile(r"(?<=ФИО)(?:[ _]*(?:ФИО|[А-ЯЁA-Z]{1,2}(?![^\W_])\.?))+")


class Doubt(NamedTuple):
    """A span that the clerk should look at."""

    words: str
    is_masked: bool
    confidence: float


class Outcome(NamedTuple):
    source: Path
    copy: Path | None = None
    masks: int = 0
    doubts: tuple[Doubt, ...] = ()
    unpublished: str | None = None
    refusal: Refusal | None = None


def open_act(path: Path, home: Path) -> Publication:
    """With the card that is kept for the file, if there is one."""
    document = formats.read_document(path)
    case = recall_case(home, path, Act(document))
    return Publication(document, case.card if case else None)


def doubts_of(act: Act, maskings: list[Masking]) -> tuple[Doubt, ...]:
    """What was left comes before what was masked, and within each the nearest to a toss-up comes first."""
    doubts = {
        (words := " ".join(act.text[each.start : each.end].split())): Doubt(
            words, each.is_default, each.confidence
        )
        for each in maskings
        if each.is_doubtful
    }
    return tuple(sorted(doubts.values(), key=lambda each: (each.is_masked, abs(each.confidence - act.least))))


def acts_in(folder: Path, target: Path) -> list[Path]:
    """Subfolders included; not Word's lock files, hidden files, or earlier copies in `target`."""
    if folder.resolve().is_relative_to(target.resolve()):
        raise Refusal("В папке «{name}» лежат исходные акты: укажите для копий другую.", name=target)
    if target.exists() and not target.is_dir():
        raise Refusal("«{name}» — файл, а для копий нужна папка.", name=target)
    paths = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in formats.READABLE_SUFFIXES and not path.name.startswith(("~$", "."))
        if path.is_file() and not path.resolve().is_relative_to(target.resolve())
    ]
    if not paths:
        raise Refusal("В папке «{name}» нет актов.", name=folder)
    return paths


def safe_name(name: str, act: Act, maskings: list[Masking]) -> str:
    """The name of a file or a folder without the people in it: clerks name files after the parties."""
    own = Publication(Document([Paragraph([Run(name.replace("_", " "))])]))
    spans = [(act, each) for each in maskings if each.mask.startswith("ФИО")]
    spans += [
        (own, each) for each in find_maskings(own) if each.mask.startswith("ФИО") and not each.is_doubtful
    ]
    keys = {
        name_key(word)
        for text, each in spans
        for word in _WORD.findall(text.text, each.start, each.end)
        if each.is_default and len(word) > 2
    }
    masked = _WORD.sub(lambda word: "ФИО" if name_key(word[0]) in keys else word[0], name)
    return _INITIALS_AFTER_A_MASK.sub("", masked)


def _unused(path: Path) -> Path:
    """An earlier copy may have been corrected by hand, so it is never replaced."""
    numbered: Iterator[Path] = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
    return next(each for each in numbered if not each.exists()) if path.exists() else path


def publish_one(source: Path, folder: Path, target: Path, home: Path, keep_parties: bool) -> Outcome:
    """Writes the copy of one file of `folder` under `target`, unless its kind is not published."""
    try:
        act = open_act(source, home)
        if kind := unpublished_kind(act):
            return Outcome(source, unpublished=kind)
        maskings = find_maskings(act, keep_parties)
        chosen = [each for each in maskings if each.is_default]
        *folders, stem = (
            safe_name(part, act, chosen) for part in source.relative_to(folder).with_suffix("").parts
        )
        suffix = source.suffix.lower() if source.suffix.lower() in formats.WRITABLE_SUFFIXES else ".docx"
        copy = target.joinpath(*folders, stem + suffix)
        try:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy = _unused(copy)
        except OSError as error:
            raise write_refusal(error, copy) from error
        formats.write_document(published_copy(act, chosen), copy, source)
    except Refusal as refusal:
        return Outcome(source, refusal=refusal)
    return Outcome(source, copy, len(chosen), doubts_of(act, maskings))
