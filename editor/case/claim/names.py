"""The names in a claim that may be its parties', each in the nominative."""

import re
from typing import NamedTuple

from editor.case.card.details import LABEL
from editor.case.card.model import Party
from editor.case.card.reading import TRADER
from editor.case.claim.labels import ROLE_WORD
from ml.facts.persons import Mention, names_for
from ml.russian.declension import CASES, Case
from ml.russian.morphology import fold, readings
from ml.russian.names import parse_name
from ml.russian.people import is_patronymic
from ml.russian.titles import decline_title

_WORD = r"[А-ЯЁ][А-ЯЁа-яё'’]+(?:-[А-ЯЁа-яё]+)*"
_CHILD_OF = r"(?i:[ -](?:огл[ыу]|угли|уулу|[кг]ызы|кизи)\b)?"
_MAIDEN_NAME = r"(?: \((?:[а-яё. ]+ )?[А-ЯЁ][а-яё-]+\))?"
_FULL_NAME = re.compile(rf"({_WORD}{_CHILD_OF}){_MAIDEN_NAME}[ \n]({_WORD})(?:[ \n]({_WORD}{_CHILD_OF}))?")
_IN_SMALL_LETTERS = re.compile(r"([а-яё-]{2,}) ([а-яё]{2,}) ([а-яё]+(?:вич|ьич|вн|чн)[а-я]{0,2})\b")
_BODIES = """обществ администраци управлени отделени инспекци министерств департамент комитет фонд банк учреждени
предприяти кооператив товариществ служб отдел союз компани организаци прокурор прокуратур правительств агентств
партн[её]рств ассоциаци филиал центр совет мэри комисси объединени корпораци коллеги хозяйств ифнс образовани редакци
комиссариат казначейств таможн палат университет институт больниц школ федераци завод колхоз профсоюз приход дума
межрайонн росреестр роспотребнадзор"""
_BODY = rf"(?i:(?:[а-яё-]+(?:ое|ая|ый|ий|ой|ому|ого|ее|ую)\s+){{0,6}}(?:{'|'.join(_BODIES.split())})[а-я]{{0,2}}\b)"
_ABBREVIATED = r"[А-ЯЁ]{2,8}\b(?:[ /][А-ЯЁа-яё]{2,})*?(?: ?(?=[«\"“№])| (?=[А-ЯЁA-Z]|по |г\. ))"
_ORGANISATION = re.compile(
    rf"{_ABBREVIATED}|{_BODY}|[«\"“]|[А-ЯЁа-яё][а-яё-]+(?: [а-яё-]+){{0,3}} [«\"“](?=[А-ЯЁA-Z])"
)
_FORMS_THAT_ARE_WORDS = ("САО", "МУП", "ГУП", "ПАО", "АНО", "УК", "СПАО", "ФКУ", "МАУ", "ГАУ", "КПК", "ОСП")
_QUOTED = r"[«“][^«»“”\n]{0,100}(?:[«“][^«»“”\n]{0,100})?[»”]+|\"[^\"\n]{1,100}(?:\"(?=\w)[^\"\n]{1,100})?\"+"
_IN_BRACKETS = r"\((?:[ОЗПН]?АО|ООО|[а-яё ]*обществ[а-яё ]+|(?-i:Я|Якутия))\)"
_WRAPPED = (
    r"\n(?=[«\"“]|(?:по|с ограниченной|ответственностью|общество|учреждение) |[а-яё-]+ (?:области|края|района)$"
    r"|республики \w+$)|(?<=ответственностью)\n"
)
_NOT_A_FULL_STOP = r"(?<=[а-яё]{4})\.(?! |$)|(?<![а-яё]{4})(?<![»\"”)])\.(?!/)"
_ORGANISATION_NAME = re.compile(
    rf"(?:{_QUOTED}|{_IN_BRACKETS}|{_WRAPPED}|{_NOT_A_FULL_STOP}|[^,;.()<\n«“\"])+",
    re.IGNORECASE | re.MULTILINE,
)
_ENDS_ORGANISATION = re.compile(
    r" (?:в лице|в интересах|действующ|обра[щт]|о[б]? [а-я]|к [А-ЯЁ]|в пользу|против|прос[ия]т|и (?:[ОЗП]?АО|ООО|ИП) )"
    r"|(?<=[»\"”]) (?!\(|[А-ЯЁ]{2}|г\.|города|(?:в|по) \w+ (?:област|кра[еюя]))| \d{6}\b| [–—-] "
    rf"|(?i:{ROLE_WORD.pattern}):|(?i:{LABEL.pattern})"
)
_CASE_AFTER: dict[str, Case] = {
    "от": "gent",
    "с": "gent",
    "со": "gent",
    "интересах": "gent",
    "пользу": "gent",
    "против": "gent",
    "к": "datv",
    "на": "accs",
    "между": "ablt",
    "истца": "gent",
    "ответчику": "datv",
    "ответчикам": "datv",
    "судье": "datv",
}
_GOVERNS = re.compile(rf"\b({'|'.join(_CASE_AFTER)})\b(?: [–—-])?[ \n](?:[а-яё.-]+ ){{0,4}}$", re.IGNORECASE)
_SECOND_OF_TWO = re.compile(r"\bмежду [^\n]+ и (?:[а-яё.-]+ ){0,4}$", re.IGNORECASE)


class Name(NamedTuple):
    start: int
    end: int
    name: str
    doubt: str = ""


def _cases_at(text: str, start: int) -> tuple[Case, ...]:
    if _SECOND_OF_TWO.search(text, max(0, start - 200), start):
        return ("ablt", *CASES)
    governs = _GOVERNS.search(text, max(0, start - 70), start)
    return (_CASE_AFTER[governs[1].lower()], *CASES) if governs else CASES


def person_of(text: str, mention: Mention) -> Name | None:
    """A surname with a given name or initials. A sole trader keeps «ИП»."""
    trade = TRADER.search(
        text[max(0, mention.start - 40) : mention.start].replace(
            "ИНДИВИДУАЛЬНЫЙ ПРЕДПРИНИМАТЕЛЬ", "индивидуальный предприниматель"
        )
    )
    start = mention.start - len(trade[0]) if trade else mention.start
    written = " ".join(text[mention.start : mention.end].split())
    if written.islower():
        return full_name_at(text, mention.start)
    for case in _cases_at(text, start):
        as_written = parse_name(written) if case == "nomn" else None
        if names := names_for(mention, case):
            name = as_written or names[0]
            doubt = "" if mention.given else "Указаны только инициалы"
            return Name(start, mention.end, "ИП " * bool(trade) + name.written(), doubt)
    return None


def full_name_at(text: str, start: int) -> Name | None:
    """Two or three words that read as a name, where a label says that one stands."""
    match = _FULL_NAME.match(text, start) or _IN_SMALL_LETTERS.match(text, start)
    words = [each.title() if each.islower() else each for each in match.groups() if each] if match else []
    for count in (3, 2):
        if (
            not match
            or len(words) < count
            or any(LABEL.match(each) or ROLE_WORD.match(each) for each in words[:count])
        ):
            continue
        is_on_one_line = "\n" not in text[start : match.end(count)]
        name = (
            parse_name(" ".join(words[:count])) if is_on_one_line or is_patronymic(words[count - 1]) else None
        )
        if name and name.given:
            mention = Mention(start, match.end(count), name.surname, name.given, name.patronymic)
            declined = next(
                (names for case in _cases_at(text, start) if (names := names_for(mention, case))), []
            )
            is_nominative = not declined or (
                _cases_at(text, start)[0] == "nomn" and any(case == "nomn" for _, case in mention.forms)
            )
            return Name(start, mention.end, (name if is_nominative else declined[0]).written())
    return None


def _is_a_word_in_capitals(opening: str) -> bool:
    """«ЦЕНА ИСКА», unlike «ООО ЛУЧ»."""
    first = opening.split()[0]
    known = readings(first) if first.isupper() and not re.search('[«"“]', opening) else ()
    return (
        bool(known)
        and not any("Abbr" in each.tag or "Fixd" in each.tag for each in known)
        and first not in _FORMS_THAT_ARE_WORDS
    )


def organisation_at(text: str, start: int, is_labelled: bool = False) -> Name | None:
    """After a label, whatever stands there is taken, and marked if it does not start as an organisation's name."""
    opening = _ORGANISATION.match(text, start)
    is_usual = opening is not None and (
        not _is_a_word_in_capitals(opening[0]) or re.compile(_BODY).match(text, start) is not None
    )
    name = _ORGANISATION_NAME.match(text, start, start + 400)
    if name is None or LABEL.match(text, start) or not (is_usual or (is_labelled and name[0][0].isupper())):
        return None
    unquoted = re.sub(r"(?<=[«\"“])[^«»\"“”]+(?=[»\"”«“])", lambda each: "Ж" * len(each[0]), name[0])
    stop = _ENDS_ORGANISATION.search(unquoted, 1)
    written = name[0][: stop.start() if stop else None].rstrip(" \n:")
    title = decline_title(" ".join(written.split()), "nomn", _cases_at(text, start))
    title = title[:1].upper() + title[1:] if title[:1].islower() and "обществ" not in title else title
    return Name(
        start, start + len(written), title, "" if is_usual else "Не похоже ни на имя, ни на организацию"
    )


def same_party(first: Party, second: Party) -> bool:
    """«Иванова А.П.» is «Иванова Анна Петровна», and «ООО „Луч“» is «общество … „Луч“»."""

    def key(party: Party, is_short: bool) -> str:
        quoted = re.search(r"[«\"“](.+)[»\"”]", party.name)
        name = (
            party.person.written(style="short" if is_short else "full")
            if party.person
            else quoted[1]
            if quoted
            else party.name
        )
        return re.sub(r"\W", "", name.lower().replace("ё", "е"))

    is_short = any(each.person and len(each.person.given) < 2 for each in (first, second))
    return key(first, is_short) == key(second, is_short)


def sorting_key(party: Party) -> str:
    """The same for any two that `same_party` may hold for."""
    quoted = re.search(r"[«\"“](\w+)", party.name)
    return fold(
        party.person.surname + party.person.given[:1] if party.person else quoted[1] if quoted else party.name
    )
