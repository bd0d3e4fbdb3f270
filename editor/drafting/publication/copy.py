"""Finds all that a published act may not show, and makes the copy without it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from editor.case.act import Act
from editor.case.card.model import Card
from editor.case.roles import OFFICIALS
from editor.document.flat_text import Edit, drop_hidden_text
from editor.document.model import Document, Picture, Run
from editor.drafting.publication.details import REMOVED, detail_maskings
from editor.drafting.publication.masking import Masking
from editor.drafting.publication.names import name_maskings, speaking_names
from ml.russian.people import name_key

_MIXED_WORD = re.compile(
    r"\b(?=[A-Za-z]*[А-ЯЁа-яё])(?=[А-ЯЁа-яё]*[A-Za-z])[^\W\d_]+|(?<![A-Za-z])[ABEKMHOPCTX](?=\. ?[А-ЯЁ]\.)"
    r"|(?<=[А-ЯЁ]\.)[ABEKMHOPCTX](?=\.)"
)
_CYRILLIC_TWINS = str.maketrans("ABEKMHOPCTXaeopcyx", "АВЕКМНОРСТХаеорсух")
_NAME = re.compile(r"[А-ЯЁ][А-ЯЁа-яё]+")
_SHORTEST_REPEAT = 6
PICTURE_MASK = "<изображение>"


class Publication(Act):
    """An act in which a Latin letter typed into a Russian name does not hide the name.

    The card adds what the text alone may not show to be a name or a private detail.
    """

    def __init__(self, document: Document, card: Card | None = None) -> None:
        private = [each for each in (card or Card()).parties if each.person and each.role not in OFFICIALS]
        super().__init__(document)
        self.secrets = [value for each in private for value in each.details.values()]
        self.text = _MIXED_WORD.sub(lambda word: word[0].translate(_CYRILLIC_TWINS), self.text)
        self.known_surnames = {name_key(each.written(style="surname")) for each in private} | speaking_names(
            self.text
        )


def find_maskings(act: Publication) -> list[Masking]:
    """By start, none overlapping."""
    details = list(detail_maskings(act))
    repeated = {act.text[each.start : each.end].lstrip("№ "): each for each in details}
    repeated |= {secret: Masking(0, 0, REMOVED, "number") for secret in act.secrets}
    return merged([*details, *name_maskings(act), *repeats(act, repeated)])


def repeats(act: Act, masked: dict[str, Masking]) -> Iterator[Masking]:
    """What is masked in one place is masked wherever else it stands, labelled or not."""
    sums = [each for each in act.amounts if each.is_money]
    for text, masking in masked.items():
        if len(text) >= _SHORTEST_REPEAT and (masking.subject != "address" or re.search(r"\d", text)):
            for match in re.finditer(rf"(?<!\w){re.escape(text)}(?!\w)", act.text):
                if not any(each.start <= match.start() < each.end for each in sums):
                    yield masking._replace(start=match.start(), end=match.end())


def merged(maskings: list[Masking]) -> list[Masking]:
    """Where two overlap, the first grows to cover both, so that no half of either is left."""
    kept: list[Masking] = []
    for each in sorted(maskings, key=lambda each: (each.start, -each.end, each.is_default)):
        if not kept or kept[-1].end <= each.start:
            kept.append(each)
        elif each.end > kept[-1].end:
            kept[-1] = (kept[-1] if kept[-1].is_default else each)._replace(
                start=kept[-1].start, end=each.end
            )
    return kept


def edit_for(act: Act, masking: Masking) -> Edit:
    """The mask, kept apart from a word that the name was glued to."""
    start, end, mask, _ = masking
    return act.fitted(
        start,
        end,
        " " * act.text[start - 1 : start].isalnum() + mask + " " * act.text[end : end + 1].isalnum(),
    )


def published_copy(act: Act, maskings: Sequence[Masking], keep_pictures: bool = False) -> Document:
    """Only what the model holds is written, so comments, tracked changes and properties are gone too."""
    document = drop_hidden_text(act.edited(edit_for(act, each) for each in maskings))
    names = {
        name_key(word): each.mask
        for each in maskings
        for word in _NAME.findall(act.text, each.start, each.end)
    }
    for paragraph in document.all_paragraphs():
        if not keep_pictures:
            mask = Run(PICTURE_MASK, paragraph.mark)
            paragraph.inlines = [mask if isinstance(item, Picture) else item for item in paragraph.inlines]
        if numbering := paragraph.style.numbering:  # a list's label may hold words
            levels = tuple(
                replace(
                    level,
                    template=_NAME.sub(lambda word: names.get(name_key(word[0]), word[0]), level.template),
                )
                for level in numbering.levels
            )
            paragraph.style = replace(paragraph.style, numbering=replace(numbering, levels=levels))
    return document
