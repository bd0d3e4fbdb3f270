"""Fills a card from the text of an act."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from editor.case import roles
from editor.case.act import Act
from editor.case.card.model import CITY, DATE, NUMBER, UID, Card, Party
from editor.case.genders import gender_of
from ml.facts.amounts import Amount, write_amount
from ml.facts.dates import write_date
from ml.facts.masks import MASK
from ml.facts.persons import Person
from ml.russian.declension import CASES, Case
from ml.russian.people import name_likeness
from ml.russian.titles import decline_title, is_title

_PLACE = r"[А-ЯЁ][а-яё]+(?:-[А-ЯЁа-яё]+)*"
_TERRITORY = (
    rf"(?: (?:(?:г\.|гор\.|города|г) ?(?:Нижнего |Великого )?{_PLACE}|Республики {_PLACE}\b"
    rf"(?! [А-ЯЁ]\.[А-ЯЁ])(?: \({_PLACE}\))?"
    rf"|{_PLACE} (?:области|края|Республики|округа|района"
    rf"|автономного округа|автономной области|судебного района)|Москвы|Санкт-Петербурга|Севастополя"
    r"|и Ленинградской области|(?!РФ)(?:Р[А-Я]|[А-Я]{2}Р|[А-Я]{2}АО)\b))*"
)
COURT_NAME = re.compile(
    rf"(?:(?:{_PLACE}(?:ий|ый|ой|ого|ому|им|ым|ом) (?:(?:районн|городск|областн|краев|окружн|гарнизонн|военн"
    rf"|межрайонн|арбитражн"
    rf"|апелляционн|кассационн)[а-я]{{2,3}} )+|(?:Арбитражн|Верховн)[а-я]{{2,3}} )[Сс]уд(?:а|у|ом|е)?\b"
    rf"|[Сс]удебн[а-я]{{2,3}} участ(?:ок|ка|ку|ком|ке) № ?\d+){_TERRITORY}"
)
_LETTERHEAD = re.compile(
    r"АРБИТРАЖНЫЙ СУД ([А-ЯЁ][А-ЯЁ -]+?(?:ОБЛАСТИ|КРАЯ|ОКРУГА)|(?:ГОРОДА|РЕСПУБЛИКИ) [А-ЯЁ-]+)"
)
_AWARD = re.compile(
    r"[Вв]зыскать со? (?P<respondents>[^\n]{3,400}?) в пользу (?P<claimants>[^\n]{3,300}?(?:[»\"”)]"
    r"|\.[А-ЯЁ]\.|(?:ича|вны)\b))"
)
_CITY = re.compile(
    rf"(?:\bг\.|\bгор\.|\bгород|\bс\.|\bпос\.|\bп\.|\bст\.|\bпгт\.?)\s*(?:Нижний |Великий |Набережные "
    rf"|Минеральные )?{_PLACE}"
)
_CLAIM = re.compile(
    r"по\s+(?:(?P<administrative>административному\s+)?(?:иску|исковому\s+заявлению)"
    r"|(?P<application>заявлению))[\s:]+"
    r"(?P<claimants>.{3,900}?)(?:[\s,)]к[\s:]+(?P<respondents>.{3,900}?))?(?:[\s,](?:об?|третьи лица"
    r"|третье лицо|при участии|с участием)[\s:,]|$)",
    re.DOTALL,
)
_ITEM = re.compile(r"(?:[«\"“][^»\"”]*[»\"”]+|[^,;\n«\"“])+")
_ASIDE = re.compile(r"\([^()]*\)|\b(?:в лице|в интересах|ИНН|ОГРН)\b.*")
_NEXT_COMPANY = re.compile(r"(?<=[»\"”]) и | и (?=[А-ЯЁ]{2,}|обществ|акционерн|публичн)")
_NOT_A_PARTY = re.compile(
    r"^(?:г|гор|ул|д|с|пос)\.|^\w+(?:ющ|ящ|ащ|вш|нн)(?:ий|его|ей|ему|ая|ого|ой|ому) (?:в|по|на|от)\b"
    r"|^\S+ (?:област|кра[йя]|район)\w*$"
)
TRADER = re.compile(r"(?:\bИП|[Ии]ндивидуальн\w+\s+предпринимател\w+)\s+$")
# What a sum is for, by the last of these words before it or the first after it.
_HEADS = {
    r"моральн": "Моральный вред", r"неустойк|пен[иейю]{1,2}\b": "Неустойка", r"штраф": "Штраф",
    r"пошлин": "Госпошлина", r"процент": "Проценты", r"расход|издерж": "Расходы", r"убыт|ущерб": "Убытки",
    r"задолженност|\bдолг": "Долг", r"стоимост|\bцен[аыуе]\b": "Стоимость", r"всего|итого|общ[а-я]+ сумм": "Всего",
}  # fmt: skip
_HEAD = re.compile("|".join(f"({pattern})" for pattern in _HEADS), re.IGNORECASE)


def read_card_from(act: Act, everyone: bool = False) -> Card:
    """With `everyone`, people whose role the act does not give are listed too."""
    parties = [*_courts(act), *(party for _, party in listed_persons(act, everyone)), *_organisations(act)]
    order = (roles.COURT, roles.JUDGE, roles.SECRETARY, roles.APPEAL_COURT, roles.PLAINTIFF, roles.DEFENDANT)
    parties.sort(key=lambda party: order.index(party.role) if party.role in order else len(order))
    uid = next((each for each in act.identifiers if each.kind == "uid"), None)
    city = find_city(act)
    values = {
        NUMBER: act.own_number[0] if act.own_number else "",
        UID: act.text[uid.start : uid.end] if uid else "",
        DATE: write_date(act.day, in_words=False) if act.day else "",
        CITY: city[0] if city else "",
    }
    for amount in act.amounts:
        written = write_amount(amount.value)
        if amount.is_money and act.in_ruling(amount.start):
            head = head_of(act, amount)
            if not any(name.startswith(head) and value == written for name, value in values.items()):
                values[free_name(head, values)] = written
    return Card(tuple(parties), {name: value for name, value in values.items() if value})


def free_name(name: str, taken: dict[str, str]) -> str:
    return next(each for number in count(1) if (each := f"{name} {number}".removesuffix(" 1")) not in taken)


def head_of(act: Act, amount: Amount) -> str:
    """What the sum is for: «Неустойка», «Госпошлина», or just «Сумма»."""
    start, end = act.sentences.around(amount.start)
    start = max([start, *(each.end for each in act.amounts if start <= each.end <= amount.start)])
    before = list(_HEAD.finditer(act.text, max(start, amount.start - 160), amount.start))
    clause_end = re.compile(r"[,;]| и |$").search(act.text, amount.end, max(end, amount.end))
    after = _HEAD.search(act.text, amount.end, clause_end.start() if clause_end else end)
    in_clause = [
        each
        for each in before
        if not re.search(r", (?:а также )?\S{0,3}$|;", act.text[each.end() : amount.start])
    ]
    duty = [each for each in (*in_clause, after) if each and each[0].lower() == "пошлин"]
    match = duty[0] if duty else in_clause[0] if in_clause else after
    return list(_HEADS.values())[(match.lastindex or 1) - 1] if match else "Сумма"


def find_city(act: Act) -> re.Match[str] | None:
    """The place of the act, which stands between its title and the court's name."""
    start = act.layout.title[1] if act.layout.title else 0
    court = COURT_NAME.search(act.text, start, act.layout.heading_end)
    return _CITY.search(act.text, start, court.start() if court else min(start + 200, act.layout.heading_end))


def court_in_nominative(name: str) -> str:
    return decline_title(name[0].upper() + name[1:], "nomn", CASES)


def _courts(act: Act) -> Iterator[Party]:
    own = COURT_NAME.search(act.text, 0, act.layout.heading_end)
    if own and own[0] == "Арбитражный суд" and (letterhead := _LETTERHEAD.search(act.text, 0, own.start())):
        yield Party(
            roles.COURT,
            "Арбитражный суд "
            + re.sub(
                "Город|Област|Кра(?=я)|Округ|Автоном", lambda word: word[0].lower(), letterhead[1].title()
            ),
        )
    elif own:
        yield Party(roles.COURT, court_in_nominative(own[0]))
    appeal = re.compile("обжал|жалоб").search(act.text, act.layout.ruling_start, act.body_end)
    for match in COURT_NAME.finditer(act.text, *act.sentences.around(appeal.start())) if appeal else ():
        name = court_in_nominative(match[0])
        is_own = own and (
            name.startswith(court_in_nominative(own[0])) or court_in_nominative(own[0]).startswith(name)
        )
        if not is_own and not act.text[: match.start()].endswith("через "):
            yield Party(roles.APPEAL_COURT, name)
            return


def _sides(act: Act) -> list[tuple[str, int, int, Case]]:
    """The role, span and case of the two lists in «по иску … к … о …»."""
    claim = _CLAIM.search(act.text, 0, act.layout.heading_end)
    if claim is None:
        award = _AWARD.search(act.text, act.layout.ruling_start, act.body_end)
        names = (
            ("взыскатель", "должник") if act.layout.kind == "приказ" else (roles.PLAINTIFF, roles.DEFENDANT)
        )
        if award is None or act.layout.procedure in ("УПК", "КоАП"):
            return []
        return [(names[0], *award.span("claimants"), "gent"), (names[1], *award.span("respondents"), "gent")]
    is_application = claim["application"] and not claim["respondents"]
    sides: list[tuple[str, int, int, Case]] = [
        ("заявитель" if is_application else roles.PLAINTIFF, *claim.span("claimants"), "gent")
    ]
    return [*sides, (roles.DEFENDANT, *claim.span("respondents"), "datv")] if claim["respondents"] else sides


def listed_persons(act: Act, everyone: bool) -> Iterator[tuple[Person, Party]]:
    sides = _sides(act)
    has_judge = False
    for person in act.participants:
        first = person.mentions[0]
        role = act.roles.get(person)
        in_claim = next(
            (
                side
                for side, start, end, _ in sides
                if any(start <= each.start < end for each in person.mentions)
            ),
            None,
        )
        if in_claim and role not in (*roles.OFFICIALS, roles.REPRESENTATIVE):
            role = in_claim
        elif role == roles.PARTY:
            on_trial = {"УПК": roles.ACCUSED, "КоАП": roles.OFFENDER}.get(act.layout.procedure)
            role = on_trial if first.start < act.layout.heading_end else None
        elif (
            role in (roles.JUDGE, roles.SECRETARY)
            and first.start > act.layout.heading_end
            and (has_judge or not act.in_ruling(first.start))
        ):
            role = None
        has_judge |= role == roles.JUDGE
        if (role or everyone) and _is_surely_named(person, has_role=bool(role)):
            yield person, _party_of(act, person, role or "лицо")


def _is_surely_named(person: Person, has_role: bool) -> bool:
    """Bare initials name nobody, and a lone capitalised word may be a slip or a firm."""
    name = person.name
    if not name.surname:
        return len(name.given) > 1 and not has_role
    return (
        bool(name.given)
        or name_likeness(name.surname) == 3
        or (has_role and len(person.mentions) > 2)
        or not person.mentions[0].surname
    )


def _party_of(act: Act, person: Person, role: str) -> Party:
    first = person.mentions[0]
    trade = "ИП " * bool(TRADER.search(act.text, max(0, first.start - 40), first.start))
    party = Party(role, trade + person.name.written())
    female = gender_of(act, person)
    if female is not None and (party.person is None or party.person.female != female):
        return replace(party, gender="femn" if female else "masc")
    return party


def _organisations(act: Act) -> Iterator[Party]:
    for role, start, end, case in _sides(act):
        listing = _NEXT_COMPANY.sub(",", _ASIDE.sub("", act.text[start:end]))
        names = [act.text[each.start : each.end] for each, _ in act.mentions if start <= each.start < end]
        for item in _ITEM.findall(listing):
            item = re.sub(
                r"^(?:к )?(?:(?:ответчик|ист[ец]|заявител)\w*[ :–-]+)?(?:\d[.)] ?)?",
                "",
                " ".join(item.split()),
            )
            unquoted = re.sub(r"[«\"“].*", "", item)
            if (
                MASK.search(item)
                or re.search("[Пп]редпринимател|^ИП", item)
                or any(name in unquoted for name in names)
            ):
                continue
            is_abbreviated = re.match(r"[А-ЯЁ]{2,6} \S", item) is not None
            if is_abbreviated or (is_title(item, (case,)) and " " in item and not _NOT_A_PARTY.search(item)):
                yield Party(role, decline_title(item, "nomn", (case,)))
