"""Who a claim lists under the labels «Истец:», «от», «Ответчики —», and who it only tells of."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from editor.case import roles
from editor.case.card import model
from editor.case.card.details import LABEL, Detail
from editor.case.claim.labels import CLAIMANTS, NUMBERING, ROLE_WORD, TITLE, role_of
from editor.case.claim.names import Name, full_name_at, organisation_at, person_of
from editor.case.claim.outline import Outline
from editor.case.claim.words import is_prose
from editor.case.papers.paper import Paper
from ml.facts.spans import Cover

CLAIMANT = "?"  # the role of whoever sues, until the other side's label tells which it is
BYSTANDER = "+"  # the role of one whose label is no role of procedure: «Орган опеки:»

_LONGEST_LETTERHEAD = 300
_NAME_LABEL = (
    r"(?:ф\.? ?и\.? ?о\.?|фамилия,? имя,? (?:и )?отчество|(?:полное )?наименование(?: организации)?|название)"
)
_OPENS_LABEL = re.compile(
    rf"(?:^|[.;,)] )(?:{NUMBERING})?(?:(?:от кого|к кому|кому|сведения об?|данные(?: об?)?|информация об?"
    r"|реквизиты|сторона"
    rf"|список|реестр|перечень|{_NAME_LABEL}|от|к|против) \(?)?$",
    re.IGNORECASE,
)
_QUALIFIER = (
    r",? ?(?:не )?(?:заявляющ|на стороне|без самост|по доверенности|по первонач|по встречн"
    r"|по делу)[^:\n]{0,120}(?=[:\n])"
)
_CLOSES_LABEL = re.compile(
    rf"\)?(?:\(-?[а-я]{{1,3}}\))?(?: ?/ ?\w+(?=:))?(?: ?№? ?\d{{1,4}}(?= ?[:–—(\n-]))?(?:{_QUALIFIER})?"
    r"(?: ?\((?P<aside>[^()\n]{0,80})\))?"
    rf"(?P<mark> ?[:=]| ?[–—-] |\.?\n)?\s*(?:(?:{NUMBERING})?{_NAME_LABEL} ?[:–—-]\s*)?",
    re.IGNORECASE,
)
_OF_A_DETAIL = re.compile(rf"(?:{LABEL.pattern}|подпись)(?: [а-я]+)? $", re.IGNORECASE)
_OWN_WORDS = r"[А-ЯЁа-яё][А-ЯЁа-яё ,-]{2,60}?"
_ROLE_IN_BRACKETS = re.compile(
    rf"^(?:{NUMBERING})?(?P<words>{_OWN_WORDS}) \((?P<role>[а-яё ]+?)(?: №? ?\d+)?\)(?::| [–—-])\s*",
    re.I | re.M,
)
_FREE_LABEL = re.compile(rf"^(?:{NUMBERING})?(?P<words>{_OWN_WORDS})[:?]\s*", re.MULTILINE)
_NAMES_NO_PARTY = re.compile(
    rf"{LABEL.pattern}|{_NAME_LABEL}|\bсуд|кому|куда|дет[ие]|реб[её]н|\bсын|\bдочь|подпис|исп|директор|руковод"
    r"|председ|в лице|интересах|доверит|банк|получател|контакт|участник|сторон|лиц[оа]$|работ[аы]\b|тема|копия",
    re.IGNORECASE,
)
# How a contract or a questionnaire calls the sides.
_CALLED = {
    CLAIMANT: re.compile(
        r"^кто\b|^я\b|ваш[еи]|работник|потерпевш|пострадавш|за[йи]модав|арендодат|наймодат", re.I
    ),
    roles.DEFENDANT: re.compile(
        r"\bкого\b|\bкем\b|работодател|виновник|причинител|за[её]мщик|арендатор|нанимател|плательщик|абонент",
        re.I,
    ),
}
_BETWEEN = r"\b(?:спор|дел|иск)\w{0,2} между"
_AND_THE_OTHER = rf"{_BETWEEN} [^\n]{{3,200}}?[\w»\").],? и"
_DISPUTE = re.compile(
    rf"(?=(?P<first>{_BETWEEN} )){_AND_THE_OTHER} (?=(?:[а-яё]+ ){{0,4}}(?-i:[А-ЯЁ«]))", re.I
)
_PREPOSITION = re.compile(
    r"(?:^|(?<=, ))(?P<claimant>от(?: кого| имени)?|кто пода[её]т|отправитель|автор|податель)(?::\s*|\s+)"
    r"(?![№\d«\"]\d?\d)"
    r"|^(?:к кому|к|на кого|на)(?::\s*|\s+)(?![№\d])|(?:^| )(?:против|\./\.|vs?\.?)(?::\s*|\s+)"
    r"|(?<=[»\").а-я]) к (?=(?-i:[А-ЯЁ]))",
    re.IGNORECASE | re.MULTILINE,
)
_ROLE_AFTER = re.compile(rf",? ?(?:\((?:далее\W+)?|[–—-] )(?={ROLE_WORD.pattern})", re.IGNORECASE)
_BEFORE_A_COMPANY = (
    r"(?<!\bв)(?<!лице)(?<!тер\.)(?<![А-ЯЁ]) (?=(?:[ОЗП]?АО|ООО|ИП) |[А-ЯЁ]{2,6} [«\"])(?![^(\n]*\))"
)
_STARTS_ITEM = re.compile(
    rf"(?:^|; ?|(?<=[»\"”).,а-яё]) и |(?<=[»\"”)]), |, (?=\d\d?[.)] [А-ЯЁ«\"])|(?i:{_NAME_LABEL}) ?[:–—-] ?"
    rf"|{_BEFORE_A_COMPANY})"
    rf"(?:{NUMBERING}|\d{{1,4}} )?(?=[^\W\d]|[«\"])",
    re.MULTILINE,
)
_STATUS = r"(?:статус|роль|положение|в качестве|является|выступает как)(?: [а-яё]+){0,2}?[ :–—-]+"
_STATUS_BEFORE = re.compile(rf"{_STATUS}$", re.IGNORECASE)
_STATUS_GIVEN = re.compile(rf"{_STATUS}(?={ROLE_WORD.pattern})", re.IGNORECASE)
_OF_A_COUNTRY = (
    r"(?:РФ|Российской Федерации|Республики \w+|\w+стана|Армении|Беларуси|Украины|Киргизии|России)"
)
_DESCRIPTION = re.compile(
    rf"(?:(?:ИП|гр\.|[Ии]ндивидуальный предприниматель|[Гг]раждан\w+(?: {_OF_A_COUNTRY})?"
    r"|Глава (?:КФХ|крестьянского \S+ хозяйства)|Нотариус|Судебный"
    r"|Конкурсный|Финансовый|[а-яё-]+) ){0,5}"
)
_NOT_A_PARTY = re.compile(
    r"(?:в лице(?! (?:законн|мат|отц|опек|предст))|им\.|имени|исп\.|исполнитель:|до брака|ранее"
    r"|\b(?:ул|пр|пер|пл)\.|улица|проспект)"
    r"(?: [а-яё.-]+){0,5} ?$",
    re.I,
)
_ACTS_FOR = re.compile(r"[^\n]{0,120}?(?:по доверенности|в интересах|от имени)")
_ROLES_BEFORE = {
    roles.JUDGE: re.compile(r"\bсудь[еяи]:?\s$", re.IGNORECASE),
    roles.REPRESENTATIVE: re.compile(r"представител\w+\W+(?:[а-яё]+ ){1,2}$", re.IGNORECASE),
    model.CHILD: re.compile(
        r"(?:несовершеннолетн|малолетн|реб[её]н|\bдет(?:и|ей)\b)\w*\W+(?:[а-яё]+ ){0,2}$", re.IGNORECASE
    ),
    CLAIMANT: re.compile(r"(?:в интересах|от имени|доверитель:) $", re.IGNORECASE),
}
_SUES = re.compile(rf"(?:{_BETWEEN} |\b(?:я|мы),? |в пользу |меня зовут |(?:иск|заявление) )$", re.IGNORECASE)
_SUES_AFTER = re.compile(r"(?: \([^()]*\))?,? (?:обраща|обрати|предъявля|пода[её]т|просит|просят)")
_IS_SUED = re.compile(
    r"(?:\b(?:иск|заявлени|предъявля|требовани)\w*\b(?:[^.\n]|\.(?! [А-ЯЁ][а-я]+ [а-я])){0,200} "
    r"(?:к|против)|взыскать (?:солидарно )?со?|обязать|выселить|брак со?|развести(?:сь| меня)? со?|в суд на"
    rf"|{_AND_THE_OTHER}) (?:[а-яё]+,? ){{0,3}}$",
    re.I,
)
_PARTICULARS_FOLLOW = re.compile(
    rf" \(|, (?:\d|{LABEL.pattern}|(?:г|с|д|пос|ул)\.|город|деревня|село|пос[её]лок)", re.IGNORECASE
)
_ACTS_AS = "выступа[ею]т|явля[ею]тся"
_BEFORE_ORGANISATION = re.compile(
    rf"^|\. |(?:\b(?:к|со?|пользу|обязать|против|иск|заявление|между|и)|[:–—]|{ROLE_WORD.pattern}|{_ACTS_AS}) "
    r"|, (?=[ОЗП]?АО |ООО )",
    re.I | re.M,
)


class Entry(NamedTuple):
    name: Name
    role: str
    end: int  # of the stretch in which its details stand
    is_listed: bool = True


class Label(NamedTuple):
    start: int
    end: int
    role: str


def _role_labels(text: str, title_start: int) -> Iterator[Label]:
    """Below the title, a label starts its line or has a colon, and the line tells nothing."""
    for word in ROLE_WORD.finditer(text):
        line = text[max(0, word.start() - 50) : word.start()].rpartition("\n")[2]
        closing = _CLOSES_LABEL.match(text, word.end())
        if (
            closing is None
            or _OF_A_DETAIL.search(line)
            or (_STATUS_BEFORE.search(line) and ":" not in (closing["mark"] or ""))
        ):
            continue
        mark, opens = closing["mark"] or "", _OPENS_LABEL.search(line)
        if word.start() < title_start:
            is_label = ":" in mark or (
                opens and not _ROLE_AFTER.search(text, max(0, word.start() - 3), word.end())
            )
        else:
            is_listing = mark or not is_prose(text[word.start() : word.start() + 300].partition("\n")[0])
            is_label = opens and is_listing and (opens.start() == 0 or ":" in mark)
        aside = ROLE_WORD.fullmatch(closing["aside"] or "")
        role = (
            role_of(aside)
            if aside and role_of(aside) in CLAIMANTS.values() and role_of(word) == "заявитель"
            else role_of(word)
        )
        yield from [Label(word.start(), closing.end(), role)] if is_label else []


def _bracketed_labels(text: str) -> Iterator[Label]:
    """In «Заёмщик (ответчик):», the role in brackets counts, unless the word before it is a side already."""
    for label in _ROLE_IN_BRACKETS.finditer(text):
        word, own = ROLE_WORD.fullmatch(label["role"]), ROLE_WORD.search(label["words"])
        is_contractual = own is None or re.match("(?i)кредитор|поручитель", own[0])
        if word and is_contractual and not full_name_at(text, label.start("words")):
            yield Label(label.start("words"), label.end(), role_of(word))


def _free_labels(text: str, end: int, asking: int, has_sides: bool) -> Iterator[Label]:
    """Any other words with a colon before a name start a party of their own.

    Past `end`, where the story starts, only a questionnaire's do, and only if no side has a label yet.
    """
    for label in _FREE_LABEL.finditer(text, 0, max(end, asking)):
        role = next((role for role, called in _CALLED.items() if called.search(label["words"])), None)
        has_name = full_name_at(text, label.end()) or organisation_at(text, label.end())
        is_asked_for = role and not has_sides
        if has_name and (
            is_asked_for if label.start() >= end else role or not _NAMES_NO_PARTY.search(label["words"])
        ):
            yield Label(label.start("words"), label.end(), role or BYSTANDER)
    for dispute in _DISPUTE.finditer(text, 0, end):
        if not is_prose(dispute[0]) and not TITLE.match(text, text.rfind("\n", 0, dispute.start()) + 1):
            yield Label(*dispute.span("first"), CLAIMANT)
            yield Label(dispute.end() - len("и "), dispute.end(), roles.DEFENDANT)


def find_labels(text: str, outline: Outline) -> list[Label]:
    found, taken = list[Label](), Cover(text)
    for label in (*_bracketed_labels(text), *_role_labels(text, outline.title_start)):
        signs = label.role.startswith(roles.REPRESENTATIVE) and label.start >= outline.demands_end
        if not taken.touches(label.start, label.start + 1) and not (
            signs and ":" not in text[label.start : label.end]
        ):
            taken.add(label.start, label.end)
            found.append(label)
    lines = re.compile("[^\n]+").finditer(text, outline.title_end, outline.asking)
    story = next((line.start() for line in lines if is_prose(line[0])), outline.asking)
    above, below = (
        _PREPOSITION.finditer(text, 0, max(story, outline.title_start)),
        _PREPOSITION.finditer(text, outline.demands_end),
    )
    for word in (*above, *(each for each in below if each["claimant"] and text[each.start() - 1] == "\n")):
        is_in_title = outline.title_start <= word.start() <= text.find("\n", outline.title_end)
        is_below = word.start() > outline.title_start and not re.compile(r"(?:[а-яё.]+ )?[А-ЯЁ«]").match(
            text, word.end()
        )
        if not taken.touches(word.start(), word.end() + 2) and not is_in_title and not is_below:
            found.append(Label(*word.span(), CLAIMANT if word["claimant"] else roles.DEFENDANT))
    for label in _free_labels(text, max(story, outline.title_start), outline.asking, len(found) > 1):
        overlapped = [each for each in found if each.start < label.end and label.start < each.end]
        if not taken.touches(label.start, label.end) and all(each.end < label.end for each in overlapped):
            found = [*(each for each in found if each not in overlapped), label]
    return sorted(found)


class Caption:
    def __init__(self, paper: Paper, outline: Outline, details: list[Detail], court: tuple[int, int]) -> None:
        self._paper, self._text, self._outline, self._court = paper, paper.text, outline, court
        self.labels = find_labels(paper.text, outline)
        mentions = (each for each, _ in paper.act.mentions if each.surname and (each.given or each.initials))
        self._people = [name for each in mentions if (name := person_of(paper.text, each))]
        self._taken = Cover(paper.text, (*details, *self.labels, court))  # no name starts in these

    def _people_between(self, start: int, end: int) -> list[Name]:
        return self._people[bisect_left(self._people, (start,)) : bisect_left(self._people, (end,))]

    def _name_at(self, at: int, is_labelled: bool) -> Name | None:
        """A person, perhaps after a few words that describe them, or an organisation."""
        text = self._text
        described = match.end() if (match := _DESCRIPTION.match(text, at)) else at
        found = self._people_between(at, described + 1)
        written = full_name_at(text, at) or full_name_at(text, described)
        if found and (not written or (found[0].start <= written.start and found[0].end >= written.end)):
            return found[0]
        if written:
            return written._replace(
                name="ИП " * bool(re.search("ИП|предприн", text[at:described])) + written.name
            )
        organisation = organisation_at(text, at, is_labelled)
        named = self._people_between(at, organisation.end) if organisation and organisation.doubt else []
        return named[0] if named else organisation  # «СУДЕБНЫЙ ПРИСТАВ-ИСПОЛНИТЕЛЬ КАРАСЬ О.В.»

    def _names(self, start: int, end: int, is_labelled: bool) -> list[Name]:
        text, found = self._text, list[Name]()
        first = numbered.end() if (numbered := re.compile(rf"(?:{NUMBERING})?").match(text, start)) else start
        for at in dict.fromkeys((first, *(each.end() for each in _STARTS_ITEM.finditer(text, start, end)))):
            is_first = is_labelled and at == first
            is_free = (
                at < end
                and (is_first or not self._taken.touches(at, at + 1))
                and (not found or found[-1].end <= at)
            )
            if is_free and (name := self._name_at(at, is_first and start <= self._outline.title_start)):
                found.append(name._replace(end=min(name.end, end)))
        inside = {at for each in found for at in range(each.start, each.end)}
        # Below the title a signature may follow a list, so a name there must start its line.
        last = end if start <= self._outline.title_start else min(end, (text + "\n").find("\n", start))
        for name in self._people_between(start, last):
            is_new = inside.isdisjoint((name.start, name.end - 1)) and not self._taken.touches(
                name.start, name.start + 1
            )
            found += [name] * (
                is_new and not _NOT_A_PARTY.search(text, max(start, name.start - 70), name.start)
            )
        return sorted(found)

    def _block_end(self, index: int) -> int:
        """A label's block runs to the next label or the title, and below the title until something is told."""
        label, text, outline = self.labels[index], self._text, self._outline
        end = self.labels[index + 1].start if index + 1 < len(self.labels) else len(text)
        if label.start < outline.title_start:
            return min(end, outline.title_start)
        end = min(end, outline.asking) if label.start < outline.asking else end
        for line in re.compile("\n([^\n]*)").finditer(text, label.end, end):
            if is_prose(line[1]) or re.match(
                r"(?i)(?:[\d.]+ )?(?:приложени|обстоятельств|предмет|договор|дети|суть|обоснован)", line[1]
            ):
                return line.start()
        return end

    def _role_before(self, name: Name) -> str | None:
        before = self._text[max(0, name.start - 60) : name.start]
        before = re.sub(rf"(?<=[ое]м) (?:{_ACTS_AS}) $", " ", before)
        words = [each for each in ROLE_WORD.finditer(before) if not before[each.end() :].strip(" –—-:")]
        return (
            role_of(words[-1])
            if words
            else next((role for role, pattern in _ROLES_BEFORE.items() if pattern.search(before)), None)
        )

    def _role_after(self, name: Name) -> str | None:
        suffix = _ROLE_AFTER.match(self._text, name.end)
        word = ROLE_WORD.match(self._text, suffix.end()) if suffix else None
        return role_of(word) if word else None

    def _role(self, name: Name, label: Label | None, end: int) -> str:
        status = _STATUS_GIVEN.search(self._text, name.end, end)
        if word := status and ROLE_WORD.match(self._text, status.end()):
            return role_of(word)
        if role := self._role_after(name):
            return role
        own = self._role_before(name) if not label or name.start > label.end else None
        is_first = label is not None and not re.search("[А-ЯЁ]", self._text[label.end : name.start][:200])
        own = None if own == model.CHILD and is_first else own
        if label is None:
            is_person = name.name.istitle()
            return own or (
                roles.REPRESENTATIVE if is_person and _ACTS_FOR.match(self._text, name.end) else CLAIMANT
            )
        is_same = (
            own is None
            or label.role.startswith(own)
            or (own == CLAIMANT and not label.role.startswith("предст"))
        )
        return label.role if is_same else own or label.role

    def listed(self) -> list[Entry]:
        """Those before the first label, as in a letterhead, and then those of each label."""
        first = min([self._outline.title_start, *(each.start for each in self.labels[:1])])
        blocks = [
            (None, 0, first),
            *((each, each.end, self._block_end(at)) for at, each in enumerate(self.labels)),
        ]
        entries = []
        for label, start, end in blocks:
            names = self._names(start, end, label is not None)
            for name, following in zip(names, [*(each.start for each in names[1:]), end], strict=False):
                is_higher_body = (
                    not label
                    and following < end
                    and not name.name.istitle()
                    and not self._text[name.end : following].strip()
                    and name.start > self._court[1] * (name.start > self._court[0]) - 1
                    and name.end < self._court[0] + 1
                )
                follows_court = (
                    not label and name.doubt and not self._text[self._court[1] : name.start].strip()
                )
                if not is_higher_body:
                    role = (
                        roles.JUDGE
                        if follows_court and name.start > self._court[1] > 0
                        else self._role(name, label, following)
                    )
                    entries.append(
                        Entry(
                            name,
                            role,
                            self._court[0] if name.end <= self._court[0] < following else following,
                        )
                    )
        return entries

    def unlabelled(self, entries: list[Entry]) -> Iterator[Entry]:
        """Names below the title that start a line which tells nothing, as a letterhead at the foot does."""
        text, taken = self._text, Cover(self._text, ((each.name.start, each.end) for each in entries))
        starts = sorted((*(each.start for each in self.labels), self._court[0], len(text)))
        for line in re.compile("\n([^\n]+)").finditer(text, self._outline.title_end):
            at = line.start(1)
            is_free = not self._outline.asking <= at < self._outline.demands_end and not taken.touches(
                at, at + 1
            )
            name = self._name_at(at, False) if is_free and not self._taken.touches(at, at + 1) else None
            if name and not name.doubt and name.start < at + 4 and not is_prose(line[1]):
                end = min(starts[bisect_left(starts, name.end)], name.end + _LONGEST_LETTERHEAD)
                if not organisation_at(text, name.end + 1):  # else this is the higher body
                    yield Entry(name, self._role(name, None, end), end)

    def told(self) -> Iterator[Entry]:
        """Those whom the text itself calls a side: «Я, …», «с иском к …», «взыскать с … в пользу …».

        Anyone else whose details follow the name comes with no role.
        """
        text, start = self._text, self._outline.title_start
        slots = (each.end() for each in _BEFORE_ORGANISATION.finditer(text, start))
        organisations = [
            name
            for at in dict.fromkeys(slots)
            if not self._taken.touches(at, at + 1)
            and (name := organisation_at(text, at))
            and not name.name.startswith("ИП ")  # a person, whose name is declined
            and re.search('[«"A-ZА-ЯЁ].*[А-ЯЁ»"]', name.name)
        ]
        inside = Cover(text, organisations)
        names = sorted(
            [
                *organisations,
                *(
                    each
                    for each in self._people_between(start, len(text))
                    if not inside.touches(each.start, each.end)
                ),
            ]
        )
        role = None
        for at, name in enumerate(names):
            before, since = (
                text[max(0, name.start - 260) : name.start],
                text[names[at - 1].end : name.start] if at else ".",
            )
            if _SUES.search(before[-20:]) or _SUES_AFTER.match(text, name.end):
                role = self._role_before(name) or CLAIMANT
            elif (
                told := self._role_after(name)
                or self._role_before(name)
                or (_IS_SUED.search(before) and roles.DEFENDANT)
            ):
                role = told
            elif not re.fullmatch(r"(?: ?\([^()]*\))?(?:,| и) ", since):
                role = None
            if role or _PARTICULARS_FOLLOW.match(text, name.end):
                following = [each.start for each in names[at + 1 : at + 2]]
                yield Entry(
                    name,
                    role or "",
                    min([self._paper.act.sentences.around(name.end)[1], *following]),
                    is_listed=False,
                )
