"""The parties of a claim: each name takes the role of the label before it, and the details that follow it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from editor.case import roles
from editor.case.card import model
from editor.case.card.details import ADDRESS_LABEL, LABEL, Detail, details_between, place_end
from editor.case.card.model import Party
from editor.case.card.reading import with_details
from editor.case.claim.labels import CLAIMANTS, ROLE_WORD, role_of
from editor.case.claim.names import Name, full_name_at, organisation_at, person_of, same_party, spans_of
from editor.case.claim.outline import Outline
from editor.case.papers.paper import Paper
from ml.facts.identifiers import is_valid_inn, is_valid_ogrn

_CLAIMANT = "?"  # the role of whoever sues, until the other side's label tells which it is
_LABEL_OPENS = re.compile(
    r"(?:^|[.;,)] |\d[.)] ?|(?:от кого|к кому|кому|сведения об?|данные(?: об?)?|ф\.?и\.?о\.?|наименование"
    r"|от|к) \(?)$",
    re.I,
)
_LABEL_CLOSES = re.compile(
    r"\)?(?:\(-?[а-я]{1,3}\))?(?: ?№? ?\d{1,4}(?= ?[:–—-]))?"
    r"(?:,? ?(?:не )?(?:заявляющ|на стороне|без самост|по доверенности|по первонач|по встречн)[^:\n]{0,120}"
    r"(?=[:\n]))?"
    r"(?: ?\([^()\n]{0,80}\))?(?P<mark> ?:| ?[–—-] |\n)?\s*",
    re.IGNORECASE,
)
_PREPOSITION = re.compile(
    r"^(?:(?P<claimant>от(?: кого)?)|к|кому|на|против)(?::\s*|\s+)(?!№|\d)", re.IGNORECASE | re.MULTILINE
)
_ROLE_AFTER = re.compile(rf" ?(?:\((?:далее\W+)?|[–—-] )(?={ROLE_WORD.pattern})", re.IGNORECASE)
_ITEM = re.compile(
    r"(?:^|; ?|(?<=[»\"”)]), |(?<=[»\"”)]) и )(?:\d{1,4}[.)]? ?|[–—•-] ?)?(?=[^\W\d]|[«\"])", re.MULTILINE
)
_DESCRIPTION = re.compile(
    r"(?:\d{1,4}[.)] ?)?(?:(?:ИП|гр\.|[Ии]ндивидуальный предприниматель|[а-яё-]+) ){0,5}"
)
_ACTS_FOR = re.compile(r"[^\n]{0,120}?(?:по доверенности|в интересах|от имени)")
_STANDS_FOR = re.compile(r"(?:в лице|им\.|имени)(?: [а-яё.-]+){0,5} ?$", re.IGNORECASE)
_OF_A_CHILD = re.compile(
    r"(?:несовершеннолетн|малолетн|реб[её]н|\bдет(?:и|ей)\b)\w*\W+(?:[а-яё]+ ){0,2}$", re.IGNORECASE
)
_SHARED = re.compile(r"\b(?:оба|обе|обоих|все|всех|проживают|зарегистрированы|живут)\b", re.IGNORECASE)
_OF_A_ROLE = re.compile(rf"(?:{LABEL.pattern})(?: [а-я]+)? (?={ROLE_WORD.pattern})", re.IGNORECASE)
_ADDRESS_SIGN = re.compile(
    r"\b(?:ул|пр|пер|ш|д|кв|наб|мкр|г|гор|с|пос|ст|пгт|пл|б-р|пр-к?т|дом|улица|проспект|шоссе|линия|село"
    r"|город|а/я)\b",
    re.I,
)
_STARTS_PIECE = re.compile(r"(?:^|[,;(\0:] ?|\. (?=[А-ЯЁ\d]))[ \0]*(?=[\w])", re.MULTILINE)
_ENDS_CAPTION = re.compile(
    r"(?:цена иска|сумма (?:иска|требований)|(?:гос\w*\.? ?)?пошлина|г/п\b|исх\b|дело №)[^\n]*", re.I
)
_SAYS_I = re.compile(r"(?:\b(?:я|мы),? |в пользу )$", re.IGNORECASE)
_IS_SUED = re.compile(
    r"(?:(?:иск\w*|заявлени\w+)\b[^.\n]{0,100} к|взыскать (?:солидарно )?со?|обязать|выселить) $",
    re.IGNORECASE,
)


class _Label(NamedTuple):
    start: int
    end: int
    role: str


class _Entry(NamedTuple):
    name: Name
    role: str
    end: int  # of the stretch in which its details stand


def _labels(text: str, caption_end: int) -> list[_Label]:
    """Below the title, only a word with a colon at the start of a line is one."""
    found = []
    for word in ROLE_WORD.finditer(text):
        line = text[max(0, word.start() - 40) : word.start()].rpartition("\n")[2]
        closing = _LABEL_CLOSES.match(text, word.end())
        opens, mark = _LABEL_OPENS.search(line), (closing["mark"] or "" if closing else "")
        is_of_a_detail = _OF_A_ROLE.search(text, max(0, word.start() - 50), word.end())
        if word.start() < caption_end:
            is_label = (
                (opens or ":" in mark)
                and not is_of_a_detail
                and not _ROLE_AFTER.search(text, max(0, word.start() - 2), word.end())
            ) or bool(opens and ":" in mark)
        else:
            is_label = bool(opens and opens.start() == 0 and (":" in mark or "\n" in mark)) or bool(
                re.search(r"(?i)(?:список|реестр|перечень) $", line)
            )
        if is_label and closing and not (found and found[-1].end > word.start()):
            found.append(_Label(word.start(), closing.end(), role_of(word)))
    starts = {each.start for each in found}
    for word in _PREPOSITION.finditer(text, 0, caption_end):
        if starts.isdisjoint(range(word.end(), word.end() + 2)):
            found.append(_Label(*word.span(), _CLAIMANT if word["claimant"] else roles.DEFENDANT))
    return sorted(found)


class _Reader:
    def __init__(self, paper: Paper, outline: Outline, details: list[Detail], court: tuple[int, int]) -> None:
        self._paper, self._text, self._outline, self._details = paper, paper.text, outline, details
        self._labels = _labels(paper.text, outline.caption_end)
        self._mentions = [
            each for each, _ in paper.act.mentions if each.surname and (each.given or each.initials)
        ]
        self._taken = bytearray(len(paper.text))  # by a detail, a label or the court: no name starts there
        self._court = court
        for start, end, *_ in (*details, *self._labels, court):
            self._take(start, end)

    def _take(self, start: int, end: int) -> None:
        self._taken[start:end] = b"\1" * (end - start)

    def _names(self, start: int, end: int, is_labelled: bool) -> list[Name]:
        text, found = self._text, list[Name]()
        first = bisect_left(self._mentions, start, key=lambda each: each.start)
        last = bisect_left(self._mentions, end, key=lambda each: each.start)
        people = [name for each in self._mentions[first:last] if (name := person_of(text, each))]
        is_personal = set(spans_of(people))
        for at in dict.fromkeys((start, *(each.end() for each in _ITEM.finditer(text, start, end)))):
            is_first = is_labelled and at == start
            described = match.end() if (match := _DESCRIPTION.match(text, at, end)) else at
            if at >= end or (self._taken[at] and not is_first) or (found and at < found[-1].end):
                continue
            person = full_name_at(text, described)
            if person and not any(
                each.start <= person.start and person.end <= each.end
                for each in people
                if each.start <= described < each.end
            ):
                found.append(
                    person._replace(start=at, name="ИП " + person.name)
                    if re.search("ИП|предприн", text[at:described])
                    else person
                )
            elif described not in is_personal and at not in is_personal:
                found += filter(None, [organisation_at(text, at, is_first)])
        inside = set(spans_of(found))
        found += [
            each
            for each in people
            if inside.isdisjoint((each.start, each.end - 1))
            and (not self._taken[each.start] or each.start == start)
            and not _STANDS_FOR.search(text, max(start, each.start - 70), each.start)
            and not re.search(
                r"(?i)\b(?:ул|пр|пер|пл|улица|проспект)\.? ?$", text[max(0, each.start - 10) : each.start]
            )
        ]
        return sorted(found)

    def _block_end(self, index: int) -> int:
        """A label's block runs to the next label, and below the title only while its lines are a list."""
        label, text = self._labels[index], self._text
        end = self._labels[index + 1].start if index + 1 < len(self._labels) else len(text)
        if label.start < self._outline.caption_end:
            return min(end, self._outline.caption_end)
        for line in re.compile(r"\n(?:\d{1,4}[.)]? ?|[–—•-] ?)?").finditer(text, label.end, end):
            at = line.end()
            if not (
                LABEL.match(text, at)
                or self._taken[min(at, len(text) - 1)]
                or full_name_at(text, at)
                or organisation_at(text, at)
            ):
                return line.start()
        return end

    def _role_of(self, name: Name, role: str) -> str:
        text = self._text
        if suffix := _ROLE_AFTER.match(text, name.end):
            return role_of(ROLE_WORD.match(text, suffix.end()))  # type: ignore[arg-type]
        before = text[max(0, name.start - 60) : name.start]
        words = [each for each in ROLE_WORD.finditer(before) if not before[each.end() :].strip(" –—-")]
        if (
            words
            and role_of(words[-1]) != roles.REPRESENTATIVE[: len(role)]
            and not role.startswith(role_of(words[-1]))
            and role != "защитник"
        ):
            return (
                role if role.startswith("представител") and "интересах" not in before else role_of(words[-1])
            )
        if _OF_A_CHILD.search(before):
            return "ребенок"
        return (
            roles.REPRESENTATIVE
            if not role and _ACTS_FOR.match(text, name.end) and Party("", name.name).person
            else role or _CLAIMANT
        )

    def listed(self) -> list[_Entry]:
        """Those before the first label, as in a letterhead, and then those of each label."""
        caption_end, entries = self._outline.caption_end, []
        blocks = [(0, min([caption_end, *(each.start for each in self._labels[:1])]), "")]
        blocks += [
            (label.end, self._block_end(index), label.role) for index, label in enumerate(self._labels)
        ]
        for start, end, role in blocks:
            names = self._names(start, end, bool(role) and start < caption_end)
            for name, following in zip(names, [*(each.start for each in names[1:]), end], strict=False):
                # A letterhead names the higher body first, and the judge's name follows the court's.
                is_heading = not role and following < end and not self._text[name.end : following].strip()
                is_judge = not role and not self._text[self._court[1] : name.start].strip() and name.doubt
                if not is_heading and not (is_judge and name.start > self._court[1]):
                    stop = self._court[0] if name.end <= self._court[0] < following else following
                    entries.append(_Entry(name, self._role_of(name, role), stop))
                self._take(name.start, name.end)
        return entries

    def told(self) -> Iterator[_Entry]:
        """Those whom the text itself calls a side: «Я, …», «с иском к …», «взыскать с … в пользу …»."""
        text, start, end = self._text, self._outline.title_end, self._outline.demands_end
        people = (person_of(text, each) for each in self._mentions if start <= each.start < end)
        slots = re.compile(r"\b(?:к|со?|пользу|ответчи[кц]\w*|ист[ец]\w+|обязать) ", re.I).finditer(
            text, start, end
        )
        names = sorted(filter(None, (*people, *(organisation_at(text, each.end()) for each in slots))))
        role = ""
        for at, name in enumerate(names):
            before, since = (
                text[max(0, name.start - 130) : name.start],
                text[names[at - 1].end : name.start] if at else ".",
            )
            words = [each for each in ROLE_WORD.finditer(before) if not before[each.end() :].strip(" –—-:")]
            role = (
                role_of(words[-1]) if words
                else _CLAIMANT if _SAYS_I.search(before)
                else roles.DEFENDANT if _IS_SUED.search(before)
                else role if since.strip() in (",", "и")
                else ""
            )  # fmt: skip
            following = [each.start for each in names[at + 1 : at + 2]]
            if role:
                yield _Entry(name, role, min([self._paper.act.sentences.around(name.end)[1], *following]))

    def _address(self, start: int, end: int) -> Detail | None:
        """In a caption, the place after the word «адрес», or else the first that has a street or a town."""
        found = [each for each in details_between(self._details, start, end) if each.name != model.ADDRESS]
        letters = list(self._text[start:end])
        for first, last, *_ in (
            *found,
            *(each.span() for each in _ENDS_CAPTION.finditer(self._text, start, end)),
        ):
            letters[first - start : last - start] = "\0" * (min(last, end) - first)
        text = "".join(letters)
        for label in ADDRESS_LABEL.finditer(text):
            at = label.end() + len(re.match(r"\s*", text[label.end() :])[0])  # type: ignore[index]
            if (stop := place_end(text, at, len(text))) > at:
                return Detail(start + at, start + stop, model.ADDRESS, text[at:stop])
        for at in (len(text) - len(text.lstrip()), *(each.end() for each in _STARTS_PIECE.finditer(text))):
            stop = place_end(text, at, len(text))
            if _ADDRESS_SIGN.search(text, at, stop) and not re.match(
                r"(?i)г\.? ?р\b|г\.?,|года", text[at:stop]
            ):
                return Detail(start + at, start + stop, model.ADDRESS, text[at:stop])
        return None

    def details_of(self, start: int, end: int, is_listed: bool) -> list[Detail]:
        found = details_between(self._details, start, end)
        if not is_listed:
            return found
        found = [each for each in found if each.name != model.ADDRESS]
        taken = {at for each in found for at in range(each.start, each.end)}
        for number in re.compile(r"(?<![\d/-])\d{10,15}(?![\d/-])").finditer(self._text, start, end):
            name = model.INN if is_valid_inn(number[0]) else model.OGRN if is_valid_ogrn(number[0]) else ""
            found += [Detail(*number.span(), name, number[0])] * bool(name and number.start() not in taken)
        address = self._address(start, end)
        return sorted(
            [
                *found,
                *(
                    [address._replace(value=re.sub(r",?\s*\n", ", ", address.value).rstrip(","))]
                    if address
                    else []
                ),
            ]
        )

    def parties(self, entries: list[_Entry], is_listed: bool) -> list[Party]:
        parties: list[Party] = []
        for name, role, end in entries:
            party = Party(role, name.name, sources={"": self._paper.source(name.start, name.end, name.doubt)})
            details = self.details_of(name.end, end, is_listed)
            parties.append(with_details(party, details, self._paper))
            for address in (each for each in details if each.name == model.ADDRESS):
                if _SHARED.search(self._text, max(name.end, address.start - 60), address.start):
                    at = len(parties) - 1
                    while at and parties[at - 1].role == role and not parties[at - 1].detail(model.ADDRESS):
                        at -= 1
                        parties[at] = with_details(parties[at], [address], self._paper)
        return parties

    def court_details(self, entries: list[_Entry]) -> list[Detail]:
        starts = sorted(
            (
                *(each.name.start for each in entries),
                *(each.start for each in self._labels),
                self._outline.caption_end,
            )
        )
        following = starts[bisect_right(starts, self._court[0]) :][:1]
        return self.details_of(self._court[1], following[0], True) if following and self._court[1] else []


def _merged(parties: list[Party]) -> list[Party]:
    """One who is named twice is listed once, under a role that a label gave."""
    merged: dict[str, list[Party]] = {}
    order: list[tuple[str, int]] = []
    for party in parties:
        quoted = re.search(r"[«\"“](\w+)", party.name)
        kin = merged.setdefault(
            key := (party.person.surname if party.person else quoted[1] if quoted else party.name).lower(), []
        )
        born = party.detail(model.BIRTH_DATE)
        at = next(
            (
                at
                for at, each in enumerate(kin)
                if same_party(each, party) and born in ("", each.detail(model.BIRTH_DATE) or born)
            ),
            None,
        )
        if at is None:
            order.append((key, len(kin)))
            kin.append(party)
        else:
            first, second = (party, kin[at]) if kin[at].role == _CLAIMANT != party.role else (kin[at], party)
            kin[at] = replace(
                first,
                details={**second.details, **first.details},
                sources={**second.sources, **first.sources},
            )
    return [merged[key][at] for key, at in order]


def find_parties(
    paper: Paper, outline: Outline, details: list[Detail], court: tuple[int, int]
) -> tuple[list[Party], list[Detail]]:
    """And the details of the court."""
    reader = _Reader(paper, outline, details, court)
    entries = reader.listed()
    parties = _merged(reader.parties(entries, is_listed=True))
    sides = {
        party.role in CLAIMANTS
        for party in parties
        if party.role in (_CLAIMANT, *CLAIMANTS, *CLAIMANTS.values())
    }
    told = [
        each
        for each in reader.told()
        if (each.role in CLAIMANTS) not in sides and each.role in (_CLAIMANT, *CLAIMANTS, *CLAIMANTS.values())
    ]
    parties = _merged([*parties, *reader.parties(told, is_listed=False)])
    title = paper.text[outline.caption_end : outline.title_end + 60].lower()
    opposite = next((CLAIMANTS[party.role] for party in parties if party.role in CLAIMANTS), "")
    role = opposite or (roles.PLAINTIFF if "иск" in title or not title.strip() else "заявитель")
    if "приказ" in title and not any(
        label for label in ROLE_WORD.finditer(paper.text, 0, outline.caption_end)
    ):
        role, parties = (
            "взыскатель",
            [replace(each, role="должник") if each.role == roles.DEFENDANT else each for each in parties],
        )
    return [
        replace(each, role=role) if each.role == _CLAIMANT else each for each in parties
    ], reader.court_details(entries)
