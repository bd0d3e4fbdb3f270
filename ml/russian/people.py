"""Finds people's names, in any grammatical case."""

import math
import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from ml.russian.morphology import fold, is_name_reading, lemma, readings

Part = Literal["surname", "given", "patronymic", "initials"]

_TURKIC = r"(?i:[ -](?:огл[ыу]|угли|уулу|[кг]ызы|кизи)\b)"
_CAPITALISED = (
    rf"(?:[А-ЯЁ][а-яё]+(?:-[А-ЯЁ][а-яё]+){{0,2}}|[А-ЯЁ]{{3,}}(?:-[А-ЯЁ]{{3,}})?(?![а-яё])){_TURKIC}?"
)
_INITIALS = (
    r"[А-ЯЁ]\.(?:[ \xa0]?-?[А-ЯЁ](?:\.|\b(?! [а-яё]{3})|(?<=\.[А-ЯЁ])\b)){0,2}(?:(?<=\.[А-ЯЁ]\.)[ок]\.)?"
    r"|[А-ЯЁ],[А-ЯЁ]\.|[А-ЯЁ]{2}\b"
)
_PIECE = re.compile(rf"(?<![А-ЯЁ])(?:(?P<word>{_CAPITALISED})|(?P<initials>{_INITIALS}))")
_PATRONYMIC = re.compile(
    rf"..(?:(?:ов|ев|ь|ит|[оь]м|ук)ич(?:а|у|ем|ом|е)?|(?:ов|ев|ич)н(?:а|ы|е|у|ой)|{_TURKIC})$"
)
_SURNAME_LIKE = re.compile(
    r"..(?:(?:ов|ев|ин|ын)(?:а|у|ым|е|ой|ы|ых)?|ко|ых|их|дзе|швили|(?:ян|ук|юк|ич)(?:а|у|ом|ем|е)?)$"
)
_CASE_ENDING = re.compile(
    r"(?<=..)(?:(?<=ов|ев|ин|ын)ых|(?<=[сц]к)их|[ое]го|[ое]му|[оеы]м|(?<=[кжшчщн])им|о[йю]|[аяуюеыиьй])$"
)
# The vowel that Кравец, Коломиец, Волчок, Павел and Лев lose in other cases.
_FLEETING_VOWEL = re.compile(r"(?<=..)[еьй](?=ц$)|(?<=..[чшжщн])о(?=к$)|(?<=^пав)е(?=л$)|(?<=^л)[еь](?=в$)")
_TWO_REGIONS = re.compile(r"\w+[^к]о-\w+[сц]к[а-я]{2,3}$")  # «Ямало-Ненецкого»
_SENTENCE_START = re.compile(r"(?:^|[\n!?:«\"(]|[^\W\d_]{3}\.|[\d)»]\.|^\W+)\s*$")
_PLACE_MARKER = re.compile(
    r"(?:\b(?:(?<!\d )г|гор|ул|пр|пер|пос|с|ст|п|д|х|им|пл)\.|\b(?i:город|улиц|проспект|сел"
    r"|республик)[а-я]{0,2})"
    r"[ \xa0]*$"
)
_HUMAN_ROLE = re.compile(
    r"\b(?:(?:свидетел|подсудим|потерпевш|граждан[ик]|обвиняем|подозреваем|осужд[её]нн|истиц|ответчиц|адвокат"
    r"|фамили)[а-я]{1,3}|адвокат|(?<!\d )гр\.|ИП)[ \xa0]+$",
    re.IGNORECASE,
)
_ROLES = frozenset(
    """судья истец истица ответчик ответчица свидетель подсудимый подсудимая потерпевший потерпевшая защитник
    адвокат прокурор секретарь председательствующий председательствовать представитель эксперт специалист
    гражданин гражданка заявитель должник взыскатель осуждённый осужденный обвиняемый понятой следователь
    директор помощник председатель президент министр федерация россия суд закон кодекс правительство пленум
    республика управление департамент банк общество глава правило гггг""".split()  # noqa: SIM905
)
_ABBREVIATIONS = frozenset("РФ УК ГК НК ТК ЖК СК ЗК БК ФЗ ИП АО ВС КС РТ РБ ОП ДД".split())  # noqa: SIM905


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
        for _ in range(4):  # «Дмитрием» sheds «ем» and then «и»
            half = _CASE_ENDING.sub("", half)
        halves.append(_FLEETING_VOWEL.sub("", half))
    return "-".join(halves)


@lru_cache(maxsize=50_000)
def name_likeness(word: str) -> int:
    """3: a name even alone. 2: no ordinary word. 1: an ordinary word that could be a surname. 0: not a name."""
    if "-" in word and word[word.index("-") + 1 :].istitle():
        halves = word.split("-")
        if _TWO_REGIONS.match(word):
            return 0
        return name_likeness(halves[0]) if _is_place(word) else max(map(name_likeness, halves))
    if word.isupper() and len(word) < 4 and not any(map(is_name_reading, readings(word))):
        return 0
    if lemma(word) in _ROLES:
        return 0
    known = readings(word.split("-")[0])
    if not known:
        return 3 if _SURNAME_LIKE.search(fold(word)) or _PATRONYMIC.search(fold(word)) else 2
    if is_name_reading(known[0]) and "Abbr" not in known[0].tag:
        return 3 if all(is_name_reading(each) or "Geox" in each.tag for each in known) else 2
    if any(is_name_reading(each) for each in known):
        return 2 if known[0].tag.POS in ("NOUN", "ADJF", "ADJS") else 1
    return int(any(each.tag.POS in ("NOUN", "ADJF", "ADJS") for each in known))


def starts_sentence(text: str, position: int) -> bool:
    return _SENTENCE_START.search(text[max(0, position - 12) : position]) is not None


def is_patronymic(word: str) -> bool:
    return _PATRONYMIC.search(fold(word)) is not None


@lru_cache(maxsize=50_000)
def is_given_name(word: str) -> bool:
    return any("Name" in each.tag for each in readings(word))


@lru_cache(maxsize=50_000)
def _is_place(word: str) -> bool:
    return any("Geox" in each.tag for each in readings(word)[:1])


def _is_geographic(word: str) -> bool:
    return _is_place(word) or ("ск" in word[-6:] and name_likeness(word) < 2)


def could_be_subject(word: str) -> bool:
    """«Мороз» and «Жуликов» may open a sentence as surnames; «После» and «Обстоятельств» may not."""
    tags = [each.tag for each in readings(word)[:1]]
    return bool(_SURNAME_LIKE.search(fold(word))) or all(
        tag.case in ("nomn", "accs") and tag.number == "sing" for tag in tags
    )


def _continues(gap: str, match: re.Match[str]) -> bool:
    """A line may end between a surname and the rest of the name."""
    gap = gap.strip(" \xa0\t")
    return not gap or (
        gap == "\n" and ("." in match[0][:-1] or is_given_name(match[0]) or is_patronymic(match[0]))
    )


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    """Capitalised words and initials that follow one another with only spaces between."""
    run: list[re.Match[str]] = []
    for match in _PIECE.finditer(text):
        if run and not _continues(text[run[-1].end() : match.start()], match):
            yield run
            run = []
        run.append(match)
    if run:
        yield run


def _surname_score(text: str, run: list[re.Match[str]], index: int, anchor: int) -> float:
    """`name_likeness`, corrected by the word's place beside the initials or the given name at `anchor`."""
    if not 0 <= index < len(run) or not run[index]["word"]:
        return 0
    word, start = run[index][0], run[index].start()
    likeness = name_likeness(word)
    if "\n" in text[min(start, run[anchor].start()) : max(start, run[anchor].start())]:
        return likeness - 0.5 if likeness > 1 and not _is_place(word) else 0
    if _is_place(word) and _PLACE_MARKER.search(text, max(0, start - 12), start):
        return min(likeness, 0.5)
    if likeness == 1 and (index > anchor or starts_sentence(text, start)):
        is_noun = index < anchor and all(
            {"NOUN", "sing"} in each.tag or "ADJF" in each.tag for each in readings(word)[:1]
        )
        return 0.5 * (is_noun or could_be_subject(word))
    if likeness == 0 and index < anchor and word.istitle() and lemma(word) not in _ROLES:
        return 0 if starts_sentence(text, start) else 0.5
    return likeness - 0.25 if likeness > 1 and _is_place(word) else likeness


def _likeness_needed(initials: str) -> float:
    """How like a surname a word must be for these to be its initials. «К.С.И.» is a whole masked name."""
    if initials in _ABBREVIATIONS:
        return math.inf
    if initials.count(".") > 2 and initials[-2].isupper():
        return 3
    return 0.5 if "." in initials[:-1] else 2 if "." in initials else 3


def _anchored_parts(text: str, run: list[re.Match[str]]) -> dict[int, Part]:
    """Names that initials or a patronymic give away."""
    parts: dict[int, Part] = {}

    def claim_surname(first: int, last: int, at_least: float) -> bool:
        scores = {
            index: _surname_score(text, run, index, anchor)
            for index, anchor in ((first - 1, first), (last + 1, last))
            if index not in parts and (index < first or run[first]["word"] or "." in run[first][0])
        }
        best = max(scores, key=lambda index: scores[index], default=None)
        if best is None or scores[best] < at_least:
            return False
        parts[best] = "surname"
        return True

    for index, match in enumerate(run):
        if match["initials"]:
            is_bare_name = "." in match[0][:-1] and match[0] not in ("Ф.И.О.", "М.П.")
            if claim_surname(index, index, _likeness_needed(match[0])) or is_bare_name:
                parts[index] = "initials"
        elif index and index - 1 not in parts and run[index - 1]["word"] and is_patronymic(match[0]):
            given = run[index - 1][0]
            # In «Свидетель Рабинович А.А.» and «Роза Абрамович И.И.» what looks like a patronymic is a surname.
            before_initials = index + 1 < len(run) and "." in run[index + 1][0][:-1]
            after_surname = _surname_score(text, run, index - 2, index - 1) >= 2 and name_likeness(given)
            if not before_initials and (is_given_name(given) or name_likeness(given) >= 2 or after_surname):
                parts[index - 1], parts[index] = "given", "patronymic"
                claim_surname(index - 1, index, 0.5)
    return parts


def _lone_part(text: str, match: re.Match[str], surnames: Collection[str]) -> Part | None:
    word = match[0]
    likeness = name_likeness(word) if match["word"] else 0
    before = text[max(0, match.start() - 20) : match.start()]
    if (
        not likeness
        or (len(word) < 4 and word.isupper() and name_key(word) not in surnames)
        or _PLACE_MARKER.search(before)
    ):
        return None
    if name_key(word) in surnames and (
        likeness > 1 or could_be_subject(word) or not starts_sentence(text, match.start())
    ):
        return "surname"
    known = readings(word)
    if _HUMAN_ROLE.search(before) and word.istitle() and not (_is_geographic(word) or is_given_name(word)):
        return "surname"
    # Mid-sentence, a capital tells «Зарубина» from «зарубина»; «Омской» is more often a region than a woman.
    capital_tells = bool(known) and "ск" not in word[-6:].lower() and not starts_sentence(text, match.start())
    if likeness < (2 if capital_tells and not word.isupper() and "Geox" not in known[0].tag else 3):
        return None
    if known and "Surn" not in known[0].tag and is_given_name(word):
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
            if not part and parts.get(index + 1) in ("initials", "given") and name_key(match[0]) in surnames:
                part = "surname"
            if part:
                key = re.sub(r"\W", "", match[0]) if part == "initials" else name_key(match[0])
                pieces.append(NamePiece(part, match.start(), match.end(), key))
    return pieces
