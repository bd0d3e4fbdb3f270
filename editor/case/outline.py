"""The parts of an act, for jumping between them."""

import re
from typing import NamedTuple

from editor.case.act import Act
from editor.document.model import Document

INTRODUCTION, FACTS, REASONS = "Вводная часть", "Описательная часть", "Мотивировочная часть"
FACTS_AND_REASONS, RULING, APPEAL = (
    "Описательно-мотивировочная часть",
    "Резолютивная часть",
    "Порядок обжалования",
)
PARTS = (INTRODUCTION, FACTS, REASONS, FACTS_AND_REASONS, RULING, APPEAL)

# No heading marks the reasons. They begin where the court says what it has heard and read.
_WEIGHING = re.compile(
    r"^[ \t]*(?:(?:Арбитражный с|Мировой с|С)уд(?:ья)?(?: \w+ инстанции)?,? |Судебная коллегия,? )?"
    r"(?i:(?:вы|за)слушав|изучив|исследовав|оценив|проверив|огласив|ознакомившись|рассмотрев (?:\w+ )?материалы)\b",
    re.MULTILINE,
)
_APPEAL = re.compile(
    r"^.{0,200}?(?:обжалова|жалоб[аыу] |возражения относительно|заявление об отмене)", re.MULTILINE
)
_FIRST_WORDS = 90


class Part(NamedTuple):
    paragraph: int  # its number in the body
    title: str  # one of PARTS, or the words of a heading
    level: int  # 0 for a part of the act
    first_words: str


def outline_of(document: Document) -> list[Part]:
    """The parts that the law names, and the paragraphs that are styled as headings, in the text's order."""
    act = Act(document)

    def part(title: str, start: int, words_from: int) -> Part:
        words = act.text[words_from : min(act.body_end, words_from + 4 * _FIRST_WORDS)]
        return Part(act.span(start, start).start.paragraph, title, 0, " ".join(words.split())[:_FIRST_WORDS])

    parts = [part(*each) for each in _starts(act)]
    taken = {each.paragraph for each in parts}
    headings = [
        Part(number, " ".join(paragraph.text().split())[:_FIRST_WORDS], paragraph.style.heading, "")
        for number, paragraph in enumerate(document.paragraphs())
        if paragraph.style.heading and number not in taken and paragraph.text().strip()
    ]
    return sorted([*parts, *headings], key=lambda each: each.paragraph)


def _starts(act: Act) -> list[tuple[str, int, int]]:
    """Each part's title, where it starts, and where its own words do."""
    layout = act.layout
    facts, ruling = layout.facts_marker, layout.ruling_marker
    starts = [(INTRODUCTION, 0, 0)] if layout.kind or facts else []
    if facts:
        is_one_part = layout.procedure == "УПК"  # УПК 303
        starts.append((FACTS_AND_REASONS if is_one_part else FACTS, *facts))
        if not is_one_part and (
            found := _WEIGHING.search(act.text, facts[1], ruling[0] if ruling else layout.end)
        ):
            starts.append((REASONS, found.start(), found.start()))
    if ruling:
        starts.append((RULING, *ruling))
        # The ruling's first paragraph may itself be about an appeal: «жалобу оставить без удовлетворения».
        first_end = re.compile(r"\S.*").search(act.text, ruling[1], layout.end)
        if first_end and (found := _APPEAL.search(act.text, first_end.end(), layout.end)):
            starts.append((APPEAL, found.start(), found.start()))
    return starts
