"""Tells which law a file holds, and which edition, from its first and last lines."""

import re
from collections.abc import Sequence

from ml.facts.laws import DATE, Law, iso_date, read_law, with_known_number

_DATE = re.compile(DATE)
_NUMBER = re.compile(r"(?:№|\bN)\s*(\d{1,5}(?:-[\dА-ЯI]{1,3}|/\d{1,2})?)")
_DETAILS_ALONE = re.compile(rf"(?:(?:от\s|г\.\s*Москва|Москва|{DATE}|{_NUMBER.pattern})[\s,]*)+$")
_PLENUM = re.compile(r"(?:постановление\s+)?пленум", re.I)
_STATUTE = re.compile(r"(?:федеральный\s+)?(?:конституционный\s+)?закон\b", re.I)
_TITLE = re.compile(r"[«\"]?[ОO][бБ]?\s")
_AFTER_TITLE = re.compile(r"Принят|Одобрен|Список изменяющих|С изменениями|\((?:[вВсС]|ред)")
_VOLUME = re.compile(r"\(?\bчасть\s+(первая|вторая|третья|четвертая)\b", re.I)
_STATED_EDITION = re.compile(rf"\(ред\. от ({DATE})")
_AMENDMENTS = re.compile(
    r"(?:\([вВ] ред(?:\.|акции)|С изменениями и дополнениями от:|с изменениями, одобренными)"
    r"(?P<list>(?:(?!с изм\.|Настоящ|ГАРАНТ|Принят)[^()])*)"
)
_LONGEST_TITLE_LINE = 400


def recognise(head: Sequence[str], tail: Sequence[str]) -> Law | None:
    """`head` is what stands before the first article, and `tail` what follows the last."""
    for index, line in enumerate(head):
        opening = " ".join(head[index : index + 3]).lstrip('«"')
        if opening.startswith("Принята всенародным голосованием"):
            return Law("code", "Конституция")
        law, _ = read_law(opening, 0) or (None, 0)
        if law and law.code:
            return law
        is_plenum = _PLENUM.match(opening) and len(line) < _LONGEST_TITLE_LINE
        if law and (is_plenum or (_STATUTE.match(opening) and law.kind == "statute")):
            return _with_details(law, head[index:], [*head[: index + 6], *tail])
    return None


def _with_details(law: Law, head: Sequence[str], around: Sequence[str]) -> Law:
    """Гарант gives them in one line. The others give each a line of its own, above or below the text."""
    details = " ".join(line for line in around if _DETAILS_ALONE.match(line))
    date, number = _DATE.search(details), _NUMBER.search(details)
    law = law._replace(
        date=law.date or (iso_date(date[0]) if date else ""),
        number=law.number or (number[1].replace("-I", "-1") if number else ""),
        title=_title(head) or law.title,
    )
    return with_known_number(law) if law.kind == "statute" else law


def _title(head: Sequence[str]) -> str:
    if quoted := re.search(r"[«\"]([ОO]б?\s.*)[»\"]", head[0]):
        return quoted[1]
    start = next((index for index, line in enumerate(head[:8]) if _TITLE.match(line)), None)
    if start is None:
        return ""
    title = head[start]
    for line in head[start + 1 :]:
        if _AFTER_TITLE.match(line) or not (line.isupper() if title.isupper() else line[0].islower()):
            break
        title += " " + line
    title = title[1:-1] if title[0] in '«"' else title
    return _in_sentence_case(title) if title.isupper() else title


def _in_sentence_case(title: str) -> str:
    proper = (
        r"российск\w+ федераци\w+|\b(?:гражданск|уголовн|трудов|семейн|жилищн|арбитражн)\w+(?= \S* ?кодекс)"
    )
    return re.sub(proper, lambda match: match[0].title(), title.capitalize())


def volume_of(head: Sequence[str]) -> str:
    """Гарант and the portal may give all the parts of a code in one file, which then has no volume."""
    named = _VOLUME.search(" ".join(line for line in head[:12] if len(line) < _LONGEST_TITLE_LINE))
    return f"часть {named[1].lower()}" if named else ""


def edition_date(lines: Sequence[str]) -> str:
    """The day of the last amending law, from the list of them or from the notes in the text."""
    text = " ".join(lines)
    if stated := _STATED_EDITION.search(" ".join(lines[:3])):
        return iso_date(stated[1])
    listed = (date[0] for match in _AMENDMENTS.finditer(text) for date in _DATE.finditer(match["list"]))
    return max(map(iso_date, listed), default="")
