"""Finds people's names, in any grammatical case."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from ml.russian.morphology import fold, is_name_reading, lemma, readings

Part = Literal["surname", "given", "patronymic", "initials"]

_CAPITALISED = r"[А-ЯЁ][а-яё]+(?:-[А-ЯЁ][а-яё]+)?|[А-ЯЁ]{4,}(?:-[А-ЯЁ]{3,})?(?![а-яё])"
_INITIALS = r"[А-ЯЁ]\.(?:\s?-?[А-ЯЁ](?:\.|\b)){0,2}|[А-ЯЁ]{2}\b"
_PIECE = re.compile(rf"(?<![А-ЯЁ])(?:(?P<word>{_CAPITALISED})|(?P<initials>{_INITIALS}))")
_PATRONYMIC = re.compile(r"..(?:(?:ов|ев|ь|ит|ом|ук)ич(?:а|у|ем|е)?|(?:ов|ев|ич)н(?:а|ы|е|у|ой))$")
_SURNAME_LIKE = re.compile(
    r"..(?:(?:ов|ев|ин|ын)(?:а|у|ым|е|ой|ы|ых)?|ко|ых|их|дзе|швили|(?:ян|ук|юк|ич)(?:а|у|ом|ем|е)?)$"
)
_CASE_ENDING = re.compile(
    r"(?:(?<=ов|ев|ин|ын)(?:ыми|ым|ых)|(?<=[сц]к)(?:ими|их)|ого|ому|ий|ый|ая|ую|ой|ей|ом|ем|(?<=к)им|[аяуюеыиьй])$"
)
_SENTENCE_START = re.compile(r"(?:^|[\n!?:«\"(]|[^\W\d_]{3}\.|[\d)»]\.|^\W+)\s*$")
_PLACE_MARKER = re.compile(
    r"(?:\b(?:г|гор|ул|пр|пер|пос|с|ст|п|д|х|им|пл)\.|\b(?:город|улиц|проспект|сел|республик)[а-я]{0,2})\s*$",
    re.IGNORECASE,
)
_ROLES = frozenset(
    """судья истец истица ответчик ответчица свидетель подсудимый подсудимая потерпевший потерпевшая защитник
    адвокат прокурор секретарь председательствующий председательствовать представитель эксперт специалист
    гражданин гражданка заявитель должник взыскатель осуждённый осужденный обвиняемый понятой следователь
    директор помощник председатель президент министр федерация россия суд закон кодекс правительство пленум
    республика управление департамент банк общество глава правило""".split()  # noqa: SIM905
)
_ABBREVIATIONS = frozenset("РФ УК ГК НК ТК ЖК СК ЗК БК ФЗ ИП АО ВС КС РТ РБ ОП".split())  # noqa: SIM905


class NamePiece(NamedTuple):
    part: Part
    start: int
    end: int
    key: str


@lru_cache(maxsize=50_000)
def name_key(word: str) -> str:
    """A name without its case ending, so that «Иванову» and «Ивановой» compare equal."""
    halves = []
    for half in fold(word).split("-"):
        stem = _CASE_ENDING.sub("", half)
        halves.append(stem if len(stem) > 1 else half)
    return "-".join(halves)


@lru_cache(maxsize=50_000)
def name_likeness(word: str) -> int:
    """3: a name even alone. 2: no ordinary word. 1: an ordinary word that could be a surname. 0: not a name."""
    known = readings(word.split("-")[0])
    if not known:
        return 3 if _SURNAME_LIKE.search(fold(word)) or _PATRONYMIC.search(fold(word)) else 2
    if lemma(word) in _ROLES:
        return 0
    if is_name_reading(known[0]) and "Abbr" not in known[0].tag:
        return 3 if all(is_name_reading(each) or "Geox" in each.tag for each in known) else 2
    if any(is_name_reading(each) for each in known):
        return 2 if known[0].tag.POS in ("NOUN", "ADJF", "ADJS") else 1
    return int(any(each.tag.POS in ("NOUN", "ADJF", "ADJS") for each in known))


def starts_sentence(text: str, position: int) -> bool:
    return _SENTENCE_START.search(text[max(0, position - 12) : position]) is not None


def _is_patronymic(word: str) -> bool:
    return _PATRONYMIC.search(fold(word)) is not None


def _is_given_name(word: str) -> bool:
    return any("Name" in each.tag for each in readings(word))


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    """Capitalised words and initials that follow one another with only spaces between."""
    run: list[re.Match[str]] = []
    for match in _PIECE.finditer(text):
        if run and text[run[-1].end() : match.start()].strip(" \xa0"):
            yield run
            run = []
        run.append(match)
    if run:
        yield run


def _surname_score(text: str, run: list[re.Match[str]], index: int) -> int:
    if not 0 <= index < len(run) or not run[index]["word"]:
        return 0
    likeness = name_likeness(run[index][0])
    return 0 if likeness == 1 and starts_sentence(text, run[index].start()) else likeness


def _anchored_parts(text: str, run: list[re.Match[str]]) -> dict[int, Part]:
    """Names that initials or a patronymic give away."""
    parts: dict[int, Part] = {}

    def claim_surname(before: int, after: int, at_least: int) -> bool:
        free = [index for index in (before, after) if index not in parts]
        best = max(free, key=lambda index: _surname_score(text, run, index), default=None)
        if best is None or _surname_score(text, run, best) < at_least:
            return False
        parts[best] = "surname"
        return True

    for index, match in enumerate(run):
        if match["initials"]:
            dotted_pair = "." in match[0][:-1]
            if match[0] not in _ABBREVIATIONS and (
                claim_surname(index - 1, index + 1, 1 if dotted_pair else 3) or dotted_pair
            ):
                parts[index] = "initials"
        elif index and index - 1 not in parts and run[index - 1]["word"] and _is_patronymic(match[0]):
            given = run[index - 1][0]
            if _is_given_name(given) or name_likeness(given) >= 2:
                parts[index - 1], parts[index] = "given", "patronymic"
                claim_surname(index - 2, index + 1, 1)
    return parts


def _lone_part(text: str, match: re.Match[str], surnames: Collection[str]) -> Part | None:
    word = match[0]
    if not match["word"] or _PLACE_MARKER.search(text[max(0, match.start() - 12) : match.start()]):
        return None
    likeness = name_likeness(word)
    if name_key(word) in surnames and likeness:
        return "surname"
    known = readings(word)
    # Mid-sentence, a capital tells «Зарубина» from «зарубина»; «Омской» is more often a region than a woman.
    capital_tells = bool(known) and "ск" not in word[-6:].lower() and not starts_sentence(text, match.start())
    if likeness < (2 if capital_tells and not word.isupper() and "Geox" not in known[0].tag else 3):
        return None
    if known and "Name" in known[0].tag:
        return "given"
    return "patronymic" if known and "Patr" in known[0].tag else "surname"


def find_name_pieces(text: str, known_surnames: Collection[str] = ()) -> list[NamePiece]:
    """Every surname, given name, patronymic and set of initials, in order.

    A surname seen once beside initials is then found alone too; `known_surnames` adds such keys from elsewhere.
    """
    runs = [(run, _anchored_parts(text, run)) for run in _runs(text)]
    surnames = {name_key(run[i][0]) for run, parts in runs for i, part in parts.items() if part == "surname"}
    surnames.update(known_surnames)
    pieces = []
    for run, parts in runs:
        for index, match in enumerate(run):
            part = parts.get(index) or _lone_part(text, match, surnames)
            if part:
                key = re.sub(r"\W", "", match[0]) if part == "initials" else name_key(match[0])
                pieces.append(NamePiece(part, match.start(), match.end(), key))
    return pieces
