"""The parties of a claim, each once, with its role and its details."""

import re
from bisect import bisect_right
from dataclasses import replace
from itertools import islice

from editor.case import roles
from editor.case.card import model
from editor.case.card.details import LABEL, Detail
from editor.case.card.model import Party
from editor.case.card.reading import with_details
from editor.case.claim.caption import BYSTANDER, CLAIMANT, Caption, Entry
from editor.case.claim.labels import CLAIMANTS, ROLE_WORD, role_of
from editor.case.claim.names import same_party, sorting_key
from editor.case.claim.outline import Outline
from editor.case.claim.particulars import Particulars
from editor.case.papers.paper import Paper
from ml.russian.people import is_patronymic

_SHARED = re.compile(
    r"\b(?:об[ае]|обоих|все|всех|проживают|проживающи[ех]|зарегистрирован(?:ы|ные)|живут|общий)\b", re.I
)
_WHOSE = re.compile(rf"(?:{LABEL.pattern})(?: [а-я]+)? (?=(?:{ROLE_WORD.pattern}))", re.IGNORECASE)
_SAME_ADDRESS = re.compile(
    r"там же|по тому же адресу|(?<!факт\.: )\bадрес:? тот же|тот же адрес", re.IGNORECASE
)
_SIDES = (CLAIMANT, *CLAIMANTS, *CLAIMANTS.values())
_ASKS_FOR_AN_ORDER = re.compile(r"(?:выдать|вынести) (?:судебный )?приказ", re.IGNORECASE)
_LIVES = re.compile(
    rf"{ROLE_WORD.pattern}(?= (?:прожива|жив[её]т|зарегистрирован|прописан|родил))", re.IGNORECASE
)
_ONLY_TOLD = "Названо только в тексте иска"
_MOST_SHARING = 50


def _owners(text: str, detail: Detail, entry: Entry, parties: list[Party]) -> list[int]:
    """The party named last, unless the label says whose it is: «Адрес истцов», «оба проживают»."""
    last, start = len(parties) - 1, max(entry.name.end, detail.start - 70)
    start = max(start, text.rfind("\n", start, detail.start - 1))
    whose = next(reversed(list(_WHOSE.finditer(text, start, detail.start))), None)
    word = ROLE_WORD.match(text, whose.end()) if whose else None
    role = role_of(word) if word else entry.role
    kin = [at for at in range(max(0, last - _MOST_SHARING), last + 1) if parties[at].role == role] or [last]
    is_shared = (word and word[0].lower().endswith(("ов", "ей"))) or (
        detail.name == model.ADDRESS and _SHARED.search(text, start, detail.start)
    )
    if entry.role == model.CHILD and text[start] == "\n" and last:  # a new line speaks of the parent again
        return [last - 1]
    return kin if is_shared else kin[-1:]


def _with_their_details(paper: Paper, entries: list[Entry], particulars: Particulars) -> list[Party]:
    parties: list[Party] = []
    for entry in entries:
        name = entry.name
        doubt = "" if entry.role in (roles.JUDGE, roles.REPRESENTATIVE) else name.doubt
        if name.name.istitle() and len(words := name.name.split()) == 2 and is_patronymic(words[0]):
            doubt = "Фамилия, возможно, не прочитана"  # «Зуевы Олег Ильич и Вера Ильинична»
        doubt = doubt or _ONLY_TOLD * (bool(entry.role) and not entry.is_listed)
        parties.append(Party(entry.role, name.name, sources={"": paper.source(name.start, name.end, doubt)}))
        if len(parties) > 1 and (same := _SAME_ADDRESS.search(paper.text, name.end, entry.end)):
            address = Detail(*same.span(), model.ADDRESS, parties[-2].detail(model.ADDRESS))
            parties[-1] = with_details(parties[-1], [address] * bool(address.value), paper)
        owned = (each.start() for each in _WHOSE.finditer(paper.text, name.end, entry.end))
        starts = [name.end, *owned]
        for start, end in zip(starts, [*starts[1:], entry.end], strict=True):
            for detail in particulars.between(start, end, entry.is_listed):
                for at in _owners(paper.text, detail, entry, parties):
                    parties[at] = with_details(parties[at], [detail], paper)
    return parties


def _with_what_is_told(
    paper: Paper, outline: Outline, parties: list[Party], particulars: Particulars
) -> list[Party]:
    """«Ответчик зарегистрирован по адресу…» in the story fills a gap of the only party in that role."""
    parties = list(parties)
    for told in _LIVES.finditer(paper.text, 0, outline.asking):
        word = ROLE_WORD.match(paper.text, told.start())
        kin = [at for at, each in enumerate(parties) if word and each.role == role_of(word)]
        for detail in particulars.between(told.end(), paper.act.sentences.around(told.end())[1], False):
            if len(kin) == 1 and not parties[kin[0]].detail(detail.name):
                parties[kin[0]] = with_details(parties[kin[0]], [detail._replace(doubt=_ONLY_TOLD)], paper)
    return parties


def _joined(first: Party, second: Party) -> Party:
    if first.role == CLAIMANT != second.role:
        first, second = second, first
    is_fuller = first.person and second.person and len(first.person.given) < 2 < len(second.person.given)
    named = second if is_fuller else first
    sources = {**second.sources, **first.sources, "": named.sources[""]}
    return replace(first, name=named.name, details={**second.details, **first.details}, sources=sources)


def _each_once(parties: list[Party]) -> list[Party]:
    """Namesakes who were born on different days, or have different numbers, are two parties."""
    listed: list[Party] = []
    kin: dict[str, list[int]] = {}
    for party in parties:
        for at in (namesakes := kin.setdefault(sorting_key(party), [])):
            telling = (model.BIRTH_DATE, model.INN, model.SNILS, model.PASSPORT)
            differs = any("" != party.detail(name) != listed[at].detail(name) != "" for name in telling)
            if same_party(listed[at], party) and not differs:
                listed[at] = _joined(listed[at], party)
                break
        else:
            namesakes += [len(listed)] * bool(party.role)  # one with no role only adds details to another
            listed += [party] * bool(party.role)
    return listed


def _guessed(party: Party, role: str) -> Party:
    doubted = party.sources[""]._replace(doubt="Роль в иске не названа")
    return replace(party, role=role, sources={**party.sources, "": doubted})


def _with_sides(parties: list[Party], paper: Paper, outline: Outline) -> list[Party]:
    """Gives a role to those who had no label."""
    title = paper.text[outline.title_start : outline.title_end + 60].lower() if outline.has_title else "иск"
    title += " приказ" * bool(_ASKS_FOR_AN_ORDER.search(paper.text, outline.asking, outline.asking + 60))
    is_order = "приказ" in title and not re.search("(?i)ответчи", paper.text)
    is_administrative = title.startswith("административн")
    respondent = (
        "должник" if is_order else "административный ответчик" if is_administrative else roles.DEFENDANT
    )
    unlabelled = [at for at, each in enumerate(parties) if each.role == CLAIMANT]
    if not re.search(r"(?i)\bответчи", paper.text):
        parties = [
            replace(each, role=respondent) if each.role == roles.DEFENDANT else each for each in parties
        ]
    if (
        len(unlabelled) == 2
        and not any(each.role in CLAIMANTS for each in parties)
        and ("иск" in title or is_order or "взыскан" in title)
    ):
        parties[unlabelled[1]] = _guessed(parties[unlabelled[1]], respondent)
    opposite = next((CLAIMANTS[party.role] for party in parties if party.role in CLAIMANTS), None)
    role = opposite or (CLAIMANTS[respondent] if "иск" in title or is_order else "заявитель")
    is_a_suit = role == roles.PLAINTIFF
    other = roles.THIRD_PARTY if is_a_suit else "заинтересованное лицо"
    is_crowded = sum(each.role in (CLAIMANT, role) for each in parties) > 1  # one of them may be no claimant

    def settled(party: Party) -> Party:
        if party.role == CLAIMANT:
            return _guessed(party, role) if is_crowded else replace(party, role=role)
        return _guessed(party, other) if party.role == BYSTANDER else party

    return list(map(settled, parties))


def find_parties(
    paper: Paper, outline: Outline, details: list[Detail], court: tuple[int, int]
) -> tuple[list[Party], list[Detail]]:
    """And the details of the court. Running text counts only for a side that the caption lacks."""
    caption, particulars = Caption(paper, outline, details, court), Particulars(paper, details)
    entries = caption.listed()
    listed = {each.role in CLAIMANTS for each in entries if each.role in _SIDES}
    known = {sorting_key(Party("", each.name.name)) for each in entries}
    has_others = any(each.role == roles.THIRD_PARTY for each in entries)
    for entry in caption.told():
        key = sorting_key(Party("", entry.name.name))
        if entry.role in _SIDES:
            is_lacking = (entry.role in CLAIMANTS) not in listed
        else:
            is_lacking = (entry.role == roles.THIRD_PARTY and not has_others) or (
                entry.role.startswith("предст") and not listed
            )
        if (
            not entry.role and key not in known and len(listed) < 2 and len(known) < 2
        ):  # a letter with no labels
            entry, is_lacking = entry._replace(role=CLAIMANT), True
        if is_lacking or key in known:
            entries.append(entry if is_lacking else entry._replace(role=""))
            known.add(key)
    if not any(each.role in (CLAIMANT, *CLAIMANTS.values()) for each in entries):
        entries[:0] = islice(caption.unlabelled(entries), 1)
    starts = sorted(
        (
            *(each.name.start for each in entries),
            *(each.start for each in caption.labels),
            outline.title_start,
        )
    )
    following = starts[bisect_right(starts, court[0]) :][:1]
    of_court = (
        particulars.between(court[1], following[0])
        if following and court[1] < following[0] <= outline.title_start
        else []
    )
    parties = _with_sides(_each_once(_with_their_details(paper, entries, particulars)), paper, outline)
    return _with_what_is_told(paper, outline, parties, particulars), of_court * bool(court[1])
