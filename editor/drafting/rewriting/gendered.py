"""Every word of an act that shows one person's gender."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from editor.case import roles
from editor.case.act import Act
from editor.case.genders import gender_of
from ml.facts.persons import Person
from ml.russian.agreement import (
    Agreeing,
    attribute,
    find_attributes,
    find_predicates,
    find_verb_before,
    find_verdicts,
)
from ml.russian.declension import Case, case_after
from ml.russian.government import CONTEXT, PREPOSITIONS, title_cases
from ml.russian.morphology import capitalised_like, fold, readings

_WORD = re.compile(r"[А-ЯЁа-яё]+(?:-[а-яё]+)*")
_QUOTES_LAW = re.compile(
    r"(?:Согласно|В соответствии|В силу|По смыслу|Как разъясн|[СЧП]\w+ \d)[^\n]{0,40}(?:ст\.|стать|пункт|п\.)"
)
_PARAGRAPH_END = re.compile(r"(?<!:)\n(?!Он[а ,])")
_PRONOUNS = {
    False: re.compile(r"\b(?:[Оо]н|[Ее]го|[Ее]му|[Ии]м|него|нему|ним|н[её]м)\b"),
    True: re.compile(r"\b(?:[Оо]на|[Ее][её]|[Ее]й|[Ее]ю|не[её]|ней|нею)\b"),
}
_PRONOUN_PAIRS = (
    ("он", "она"), ("его", "ее"), ("ему", "ей"), ("им", "ею"), ("него", "нее"),
    ("нему", "ней"), ("ним", "ней"), ("нем", "ней"), ("ним", "нею"),
)  # fmt: skip
# After «его» or «ее», these are a person's and not a thing's.
_OF_A_PERSON = re.compile(
    r" (?:представител|защитник|адвокат|вин[аыуе]\b|пользу|прав\b|права|им(?:я|ени)\b|действи|требовани"
    r"|довод|показани|отсутстви"
    r"|семь|здоровь|личност|иждивени|участи|согласи|интерес|исправлени|поведени|виновн|адрес\b|мнени"
    r"|заявлени|ходатайств)"
)


class Anchor(NamedTuple):
    """A name, or a noun such as «истец» that stands for it."""

    start: int
    end: int
    case: Case
    is_name: bool


class Gendered(NamedTuple):
    word: Agreeing
    is_sure: bool = True  # a pronoun may stand for something else


def gendered_words(act: Act, person: Person, role: str, is_only_one: bool) -> list[Gendered]:
    """`is_only_one`: nobody else has the role, so its noun means this person."""
    female = bool(gender_of(act, person))
    anchors = [Anchor(each.start, each.end, person.case_of(each, act.text), True) for each in person.mentions]
    anchors += _role_nouns(act, role) if is_only_one else []
    rivals = [
        each.start for each, other in act.mentions if other is not person and other.name.female == female
    ]
    stops = sorted([*rivals, *(each.start for each in anchors), len(act.text)])
    found: dict[int, Gendered] = {}
    for anchor in anchors:
        for word in _attached(act, anchor, female):
            if word.female == female:
                found[word.start] = Gendered(word)
        reach = next(stop for stop in stops if stop >= anchor.end)
        paragraph_end = _PARAGRAPH_END.search(act.text, anchor.end, reach)
        reach = paragraph_end.start() if paragraph_end else reach
        for each in _pronouns(act, anchor, reach, female):
            found.setdefault(each.word.start, each)
    names = {each.start for each, _ in act.mentions}
    return sorted(each for start, each in found.items() if start not in names)


def _role_nouns(act: Act, role: str) -> Iterator[Anchor]:
    text, names = act.text, {each.start for each, _ in act.mentions}
    if role not in roles.ROLE_WORDS or role in (*roles.OFFICIALS, roles.REPRESENTATIVE):
        return
    for noun in re.finditer(rf"\b(?:{roles.ROLE_WORDS[role]})\b", text, re.IGNORECASE):
        cases = title_cases(fold(noun[0]))
        is_singular = any(each.tag.number == "sing" for each in readings(noun[0]))
        if (
            cases
            and is_singular
            and noun.end() + 1 not in names
            and not _QUOTES_LAW.match(act.sentence_at(noun.start()))
        ):
            before, after = (
                text[max(0, noun.start() - CONTEXT) : noun.start()],
                text[noun.end() : noun.end() + CONTEXT],
            )
            yield Anchor(*noun.span(), case_after(before, after, cases), False)


def _attached(act: Act, anchor: Anchor, female: bool) -> Iterator[Agreeing]:
    text = act.text
    start, end = act.sentences.around(anchor.start)[0], act.sentences.around(anchor.end - 1)[1]
    front = anchor.start if anchor.is_name else anchor.end + 1
    for word in reversed(list(_WORD.finditer(text, max(start, anchor.start - 60), min(front, anchor.end)))):
        title = attribute(word, female, anchor.case)
        if text[word.end() : front].strip() or not (title or anchor.case in title_cases(fold(word[0]))):
            break
        yield from filter(None, [title])
        front = word.start()
    if anchor.is_name:
        continued = text[end - 1 : end] == "," and anchor.start < act.layout.heading_end
        last = act.sentences.around(end + 1)[1] if continued else end
        yield from find_attributes(text, anchor.end, last, female, anchor.case)
    yield from find_verdicts(text, anchor.end, end)
    if anchor.case == "nomn":
        verbs = [*find_verb_before(text, front), *find_predicates(text, anchor.end, end)]
        # «Истец обязан» is the law speaking of any plaintiff.
        yield from (
            each
            for each in verbs
            if anchor.is_name or each.female or each.masculine not in ("должен", "обязан")
        )
        yield from _without_subject(act, end) if verbs or not anchor.is_name else ()


def _without_subject(act: Act, end: int) -> Iterator[Agreeing]:
    """«Просила взыскать …» in the sentences that follow in the same paragraph, until somebody else is named."""
    while act.text[end : end + 1] == " ":
        start, end = act.sentences.around(end + 1)
        if any(start <= each.start < end for each, _ in act.mentions):
            return
        verbs = find_predicates(act.text, start, end, implied=True)
        yield from (
            each
            for each in verbs
            if each.feminine.endswith(("ла", "лась")) and each.masculine.lower() != "был"
        )


def _pronouns(act: Act, anchor: Anchor, reach: int, female: bool) -> Iterator[Gendered]:
    text, since = act.text, anchor.end
    for match in _PRONOUNS[female].finditer(text, anchor.end, reach):
        word, previous = (
            fold(match[0]),
            "".join(text[max(0, match.start() - 20) : match.start()].lower().split()[-1:]),
        )
        near_passive = any(
            "pssv" in each.tag
            for near in (previous, *text[match.end() : match.end() + 30].split()[:2])
            for each in readings(near.strip(","))[:1]
        )
        if word == "им" and (not near_passive or text[match.end() : match.end() + 1] == "."):
            continue
        is_personal = (
            word in ("ему", "ей", "им", "ею")
            or (word in ("он", "она") and previous in ("что", "как", "когда", "чего", "этом"))
            or (
                word in ("он", "она")
                and (text[match.end() : match.end() + 1] == "," or match[0].istitle())
                and not _has_rival_noun(text[since : match.start()], female, True)
            )
            or previous == "у"
            or _OF_A_PERSON.match(text, match.end())
        )
        is_sure = bool(is_personal) or not _has_rival_noun(text[since : match.start()], female)
        if not (is_sure or anchor.is_name or female):
            continue  # «истец … его» is good Russian whoever the plaintiff is
        pair = (capitalised_like(match[0], each) for each in _pronoun_pair(word, previous, female))
        yield Gendered(Agreeing(match.start(), match.end(), female, *pair), is_sure)
        since = match.end() if is_sure else since
        if word in ("он", "она"):
            verbs = find_predicates(text, match.end(), act.sentences.around(match.start())[1])
            yield from (Gendered(verb, is_sure) for verb in verbs if verb.female == female)


def _pronoun_pair(word: str, previous: str, female: bool) -> tuple[str, str]:
    if word == "ней":
        case = PREPOSITIONS.get(previous, ("ablt",))
        return ("нему" if "datv" in case else "нем" if "loct" in case else "ним"), word
    return next(pair for pair in _PRONOUN_PAIRS if pair[female] == word)


def _has_rival_noun(between: str, female: bool, animate: bool = False) -> bool:
    genders = ("femn",) if female else ("masc", "neut")
    tags = [readings(word)[0].tag for word in _WORD.findall(between) if readings(word)]
    return any(
        tag.POS == "NOUN"
        and tag.number == "sing"
        and tag.gender in genders
        and (tag.animacy == "anim" or not animate)
        for tag in tags
    )
