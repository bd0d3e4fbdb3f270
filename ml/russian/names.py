"""A person's full name: reading it, writing it in any case, and getting back to the nominative."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from ml.russian.declension import CASES, Case, Inflected, decline
from ml.russian.morphology import fold, readings
from ml.russian.people import is_given_name, is_patronymic, name_likeness

NameStyle = Literal["full", "short", "signature", "surname", "address"]

_WORD = r"[А-ЯЁ][А-ЯЁа-яё'’]+(?:-[А-ЯЁа-яё]+)*"
_TURKIC = re.compile(r"\s+(?=(?:огл[ыу]|угли|уулу|[кг]ызы|кизи)$)", re.IGNORECASE)
_WITH_INITIALS = re.compile(rf"(?:({_WORD}) ?)?\b([А-ЯЁ])\. ?(?:([А-ЯЁ])\b\.? ?)?({_WORD})?")
_FEMALE_PATRONYMIC = re.compile(r"(?:на|[кг]ызы|кизи)$")
_FEMALE_SURNAME = re.compile(r"(?:[оеё]ва|[иы]на|[ая]я)$", re.IGNORECASE)
_MALE_SURNAME = re.compile(r"(?:[оеё]в|[иы]н|[сц]к[ио]й|ый)$", re.IGNORECASE)
# «Иванова» is a woman or a man's genitive, but hardly a man who declines like Сова.
_REGULAR_SURNAME = re.compile(
    r"..(?:(?P<possessive>[ое]в|[иы]н)(?:|а|у|е|ым|ой)|(?P<adjective>[сц]к)(?:ий|ой|ая|ую|ого|ому|им|ом))$"
)
_NOMINATIVE_ENDINGS = ("", "а", "я", "й", "ь", "ий", "ый", "ой", "ая", "яя", "ец", "ел", "ев", "ей")


class Form(NamedTuple):
    nominative: str
    female: bool
    case: Case


@dataclass(frozen=True)
class FullName:
    """In the nominative. A given name or a patronymic may be a bare initial, or missing."""

    surname: str
    given: str = ""
    patronymic: str = ""
    female: bool = False

    @property
    def initials(self) -> str:
        return self.given[:1] + self.patronymic[:1]

    def written(self, case: Case = "nomn", style: NameStyle = "full") -> str:
        surname = decline(self.surname, "surname", self.female, case)
        initials = "".join(f"{letter}." for letter in self.initials)
        if style == "signature":
            return f"{initials} {surname}".strip()
        if style == "surname" and surname:
            return surname
        if style == "short" or len(self.given) == 1:
            return f"{surname} {initials}".strip()
        given = decline(self.given, "given", self.female, case)
        patronymic = decline(self.patronymic, "patronymic", self.female, case)
        words = (given, patronymic) if style == "address" and given else (surname, given, patronymic)
        return " ".join(word + "." * (len(word) == 1) for word in words if word)


def parse_name(text: str, female: bool | None = None) -> FullName | None:
    """Reads «Иванова Анна Петровна», «Анна Петровна Иванова» or «Иванова А.П.». None if it is no name."""
    text = " ".join(text.split())
    short = _WITH_INITIALS.fullmatch(text)
    if short and bool(short[1]) != bool(short[4]):
        surname, given, patronymic = short[1] or short[4], short[2], short[3] or ""
    else:
        words = [word.replace("_", " ") for word in _TURKIC.sub("_", text).split()]
        if not 0 < len(words) < 5 or not all(re.fullmatch(_WORD, word.split()[0]) for word in words):
            return None
        if _surname_is_last(words):
            words.insert(0, words.pop())
        surname, given, patronymic = words[0], " ".join(words[1:2]), " ".join(words[2:])
        if not _is_a_name(surname, given, patronymic):
            return None
    if surname.isupper() and (len(surname) > 4 or given):
        surname, given, patronymic = surname.title(), given.title(), patronymic.title()
    return FullName(
        surname, given, patronymic, _is_female(surname, given, patronymic) if female is None else female
    )


def _surname_is_last(words: list[str]) -> bool:
    if len(words) == 3:
        return is_patronymic(words[1]) and (is_given_name(words[0]) or not is_patronymic(words[2]))
    return (
        len(words) == 2
        and is_given_name(words[0])
        and not is_given_name(words[1])
        and name_likeness(words[1]) > 1
    )


def _is_a_name(surname: str, given: str, patronymic: str) -> bool:
    """«Администрация Твери» and «ООО Луч» are capitalised too."""
    if is_patronymic(patronymic):
        return True
    if surname.isupper() and not given.isupper():
        return False
    if is_given_name(given):
        return name_likeness(surname) > 0
    return all(name_likeness(word) >= (2 if given else 3) for word in (surname, given) if word)


def _is_female(surname: str, given: str, patronymic: str) -> bool:
    if is_patronymic(patronymic):
        return _FEMALE_PATRONYMIC.search(fold(patronymic)) is not None
    genders = {each.tag.gender for each in readings(given) if "Name" in each.tag and each.tag.case == "nomn"}
    if len(given) > 1 and genders in ({"masc"}, {"femn"}):
        return genders == {"femn"}
    if _MALE_SURNAME.search(surname):
        return False
    return bool(_FEMALE_SURNAME.search(surname)) or given.endswith(("а", "я"))


def shows_gender(name: FullName) -> bool:
    """False for «Шевченко А.П.», who may be either."""
    return len(name.given) > 1 or any(each.search(name.surname) for each in (_FEMALE_SURNAME, _MALE_SURNAME))


@lru_cache(maxsize=20_000)
def word_forms(word: str, part: Inflected) -> frozenset[Form]:
    """Every nominative, gender and case that this written word can stand for."""
    word = word.title() if word.isupper() else word
    head, _, last = word.rpartition("-")
    if head and part == "surname":
        return frozenset(
            Form(f"{first.nominative}-{second.nominative}", *second[1:])
            for second in word_forms(last, part)
            for first in {each for each in word_forms(head, part) if each[1:] == second[1:]}
            or [Form(head, *second[1:])]
        )
    stems = {word[: len(word) - cut] for cut in range(4) if len(word) - cut > 0}
    forms = {
        Form(nominative, female, case)
        for nominative in {stem + ending for stem in stems for ending in _NOMINATIVE_ENDINGS}
        for female in (False, True)
        for case in CASES
        if fold(decline(nominative, part, female, case)) == fold(word)
    }
    return frozenset({form for form in forms if _is_plausible(form, fold(word), part)} or forms)


def _is_plausible(form: Form, word: str, part: Inflected) -> bool:
    nominative = fold(form.nominative)
    if part == "patronymic":
        ending = (
            _FEMALE_PATRONYMIC.search(nominative)
            if form.female
            else re.search(r"(?:ич|[гу]л[ыуи])$", nominative)
        )
        return ending is not None
    if part == "given":
        gender = "femn" if form.female else "masc"
        tags = [each.tag for each in readings(nominative) if {"Name", "nomn", "sing"} in each.tag]
        return any(tag.gender == gender or "ms-f" in tag for tag in tags)
    if regular := _REGULAR_SURNAME.search(word):
        if regular["adjective"]:
            return nominative[regular.end("adjective") :] in (("ая",) if form.female else ("ий", "ой"))
        return nominative == word[: regular.end("possessive")] + "а" * form.female
    if nominative == word:
        return not word.endswith(("ого", "ому", "ую")) and not (form.female and word.endswith(("ый", "ым")))
    return not re.search(r"[аеиоуыэюя][аь]$|ьь$|[^аеиоуыэюя]й$|[йь]а$", nominative)
