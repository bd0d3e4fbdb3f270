"""A missing comma before «что» or «который», and a subject and a verb that disagree.

Only what is beyond doubt is reported. Each sentence is judged once, since a series repeats its wording.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from editor.case.act import Act
from editor.document.flat_text import Edit
from editor.drafting.check.finding import Finding
from ml.russian.morphology import fold, inflect, readings

_TOKEN = re.compile(
    r"[^\W_]+(?:[-.,/][^\W_]+(?<=\d)|-[^\W_]+)*|[,;:()–—]|(?<= )-|[«\"][^«»\"]{0,200}[»\"]|[<{][^<>{}]{0,40}[>}]"
)
_BREAKS = frozenset(",;:()–—-")
_AND = frozenset({"и", "или", "либо", "а", "но", "да", "также"})
_OPENS_CLAUSE = frozenset({"что", "поскольку", "однако", "поэтому", "если", "когда", "хотя", "то", "чтобы"})
_BEFORE_THAT = re.compile(
    "потому|так|только|разве|пока|вот|мало|кое|не|ни|оттого|почти|едва|хоть|чуть|ну|есть"
)
_WHICH = re.compile(r"котор(?:ый|ая|ое|ые|ого|ому|ым|ом|ой|ую|ых|ыми)")
# A verb may agree with what these count, and some of them stand for a time: «длительное время занимаются».
_COLLECTIVE = re.compile(
    "большинство|часть|ряд|половина|множество|пара|тысяча|треть|группа|количество|время|год|день"
)
_LEGAL_FORM = re.compile("ооо|[оз]?ао|пао|ип|[мг][бк]?у[зп]?")
_NOUNS = frozenset({"NOUN", "NPRO"})
_MASKS = frozenset(
    {"дата", "адрес", "фио", "телефон", "изъята", "изъяты", "обезличена", "обезличен", "обезличены"}
)
_AGENTS = frozenset({"суд", "орган", "банк", "закон", "кодекс", "общество", "учреждение", "управление"})
_LINKS = frozenset({"быть", "являться", "составлять", "составить", "стать", "послужить", "оказаться"})
_LONGEST_OPENING = (
    7  # words between a comma and «который»: «обязанность по уплате страховых взносов за которого»
)
_LONGEST_SENTENCE = 3000

Form = tuple[str | None, str | None]  # number and gender


class _Word(NamedTuple):
    """What a word can be, by all its readings."""

    parts: frozenset[str]
    cases: frozenset[str]
    as_subject: frozenset[Form]
    as_predicate: frozenset[Form]  # empty unless it is surely a verb of the third person or the past
    takes_object: bool
    is_link: bool


@lru_cache(maxsize=50_000)
def _word(token: str) -> _Word:
    known = [each for each in readings(token) if not {"Abbr", "Arch", "Infr", "Dist"} & each.tag.grammemes]
    known = (
        known
        if token[0].isupper()
        else [each for each in known if not {"Name", "Surn", "Geox"} & each.tag.grammemes]
    )
    tags = [each.tag for each in known]
    is_verb = all(
        tag.POS in ("VERB", "PRTS", "ADJS") and tag.mood != "impr" and tag.person in (None, "3per")
        for tag in tags
    )
    is_verb = is_verb and not any({"ADJS", "neut"} in tag for tag in tags)  # that may be an adverb
    return _Word(
        frozenset(str(tag.POS) for tag in tags),
        frozenset(str(tag.case) for tag in tags),
        frozenset(
            # A woman may be «истец» or «судья».
            (
                str(tag.number),
                None if "ms-f" in tag or {"anim", "masc"} in tag or not tag.gender else str(tag.gender),
            )
            for tag in tags
            if tag.POS in ("NOUN", "NPRO") and tag.case == "nomn"
        ),
        frozenset((str(tag.number), tag.gender and str(tag.gender)) for tag in tags if is_verb),
        any(tag.POS == "VERB" and tag.transitivity == "tran" for tag in tags),
        any(each.normal_form in _LINKS for each in known),
    )


def grammar_slips(act: Act) -> Iterator[Finding]:
    for start, end in act.sentences.spans():
        for slip in _slips(act.text[start:end]) if end - start < _LONGEST_SENTENCE else ():
            fix = slip.fix and Edit(start + slip.fix.start, start + slip.fix.end, slip.fix.text)
            yield replace(slip, start=start + slip.start, end=start + slip.end, fix=fix)


@lru_cache(maxsize=4096)
def _slips(sentence: str) -> tuple[Finding, ...]:
    tokens = list(_TOKEN.finditer(sentence))
    words = [fold(each[0]) for each in tokens]
    return (*_missing_commas(sentence, tokens, words), *_disagreements(tokens, words))


def _is_preposition(word: str) -> bool:
    return "PREP" in _word(word).parts


def _missing_commas(sentence: str, tokens: list[re.Match[str]], words: list[str]) -> Iterator[Finding]:
    for index, word in enumerate(words):
        if tokens[index][0] != word or not (word == "что" or _WHICH.fullmatch(word)):
            continue
        first = index - (index > 0 and _is_preposition(words[index - 1]))
        if words[max(0, first - 2) : first] in (["в", "соответствии"], ["в", "связи"]):
            first -= 2
        if (
            first == 0
            or words[first - 1] in _BREAKS
            or sentence[tokens[first - 1].end() : tokens[first].start()].strip(" .")
        ):
            continue
        is_certain = (
            _that_needs_comma(words, first, index)
            if word == "что"
            else _which_needs_comma(words, first, index)
        )
        if is_certain is not None:
            at = len(sentence[: tokens[first].start()].rstrip())
            yield Finding(
                "comma",
                tokens[first - 1].start(),
                tokens[index].end(),
                "Пропущена запятая перед придаточным со словом «{word}».",
                {"word": word},
                Edit(at, at, ",") if is_certain else None,
            )


def _that_needs_comma(words: list[str], first: int, index: int) -> bool | None:
    """None if no comma is missing; else whether its place is certain."""
    following = words[index + 1 : index + 3]
    is_idiom = following[:1] in (
        [],
        ["либо"],
        ["то"],
        ["нибудь"],
        ["угодно"],
        ["иное"],
        ["-"],
        ["–"],
    ) or following == ["бы", "то"]
    is_governed = first < index and not _has_verb(_opening(words, first)) and len(_opening(words, first)) < 3
    return (
        None
        if words[first - 1] in _AND or _BEFORE_THAT.fullmatch(words[first - 1]) or is_idiom or is_governed
        else True
    )


def _opening(words: list[str], end: int) -> list[str]:
    """The words since the last comma."""
    start = next((index + 1 for index in range(end - 1, -1, -1) if words[index] in ",;:"), 0)
    return words[start:end]


def _has_verb(words: list[str]) -> bool:
    return any(_word(each).parts and _word(each).parts <= {"VERB", "PRTS", "GRND", "ADJS"} for each in words)


def _which_needs_comma(words: list[str], first: int, index: int) -> bool | None:
    """None if no comma is missing; else whether its place is certain.

    A clause may open with words that govern «который»: «…договор, срок действия которого истёк».
    """
    opening = _opening(words, first)
    goes_on = not _AND.isdisjoint(opening) and any(map(_WHICH.fullmatch, words[:first]))
    if words[first - 1] in _AND or goes_on or ("(" in opening[-_LONGEST_OPENING:] and ")" not in opening):
        return None
    is_direct = first == index and words[index] in ("который", "которая", "которое", "которые", "которую")
    if is_direct and not {"INFN", "GRND"} & _word(words[first - 1]).parts:
        return True
    leads = opening[:1] and (
        opening[0] in _OPENS_CLAUSE or (_word(opening[0]).parts == {"PRTF"} and len(opening) > 2)
    )
    if len(opening) == first or _has_verb(opening[:-1]) or leads or len(opening) > 2 * _LONGEST_OPENING:
        return first < index - 1 or words[first] == "согласно"
    return None


def _disagreements(tokens: list[re.Match[str]], words: list[str]) -> Iterator[Finding]:
    start = 0
    for index, token in enumerate(tokens):
        if words[index] in _BREAKS or words[index] in _OPENS_CLAUSE:
            start = index + 1
        elif token[0].islower() and words[index] not in _MASKS and (verb := _word(token[0])).as_predicate:
            at = _subject(tokens, words, start, index, verb)
            if at is None:
                at = _subject_before_aside(tokens, words, start, index, verb)
                start = start if at is None else 0
            if at is not None and not _may_agree(words, start, at, index, verb):
                yield _disagreement(tokens[at], token)
            start = index


def _subject(tokens: list[re.Match[str]], words: list[str], start: int, end: int, verb: _Word) -> int | None:
    """The one word before the verb that must be its subject."""
    if start < end and _word(words[start]).as_predicate:  # a second verb of the clause
        return None
    subject, may_be_governed, has_rival = None, start > 0 and words[start - 1] in "()–—-:", False
    takes_object = verb.takes_object or any("INFN" in _word(each).parts for each in words[start : end + 2])
    for index in range(start, end):
        text = tokens[index][0]
        word = _word(text.lower() if index == 0 else text)
        is_plain = text.islower() or (index == 0 and text.istitle())
        # Before a verb that takes an object, «иск» may be that object: «Иск не признали».
        is_first = not may_be_governed and (not takes_object or words[index] in _AGENTS)
        is_noun = is_plain and word.as_subject and word.parts <= _NOUNS and words[index] not in _MASKS
        is_court = (
            words[index] == "суд" and index > end - 3 and not (takes_object and words[end].endswith("ли"))
        )
        is_sure = word.cases == {"nomn"} or is_first or is_court
        if is_noun and is_sure and not _is_governed(words, index, word):
            if subject is not None or has_rival:
                return None
            subject = index
        elif _may_be_nominative(word) and not _is_governed(words, index, word):
            if subject is not None and not _is_name_of(tokens, subject, index):
                return None
            has_rival = has_rival or (
                subject is None and is_plain and word.parts == {"NOUN"} and not verb.takes_object
            )
        is_attribute = word.parts & {"ADJF", "PRTF"} and "nomn" in word.cases and "щ" not in text[-3:]
        is_modifier = (is_attribute or word.parts & {"ADVB", "PRCL"}) and "PREP" not in word.parts
        may_be_governed = may_be_governed or not is_modifier
    return subject


def _is_name_of(tokens: list[re.Match[str]], subject: int, index: int) -> bool:
    """«Истец Петров А.А.», «требования Петровой»: a name that follows the subject is no second one."""
    return all(each[0][0].isupper() for each in tokens[max(subject + 1, index - 2) : index + 1]) and (
        index - subject < 5 and _word(tokens[subject][0].lower()).cases == {"nomn"}
    )


def _subject_before_aside(
    tokens: list[re.Match[str]], words: list[str], start: int, index: int, verb: _Word
) -> int | None:
    """«Доводы, изложенные в отзыве, несостоятельны»: the sentence's first words, then one aside, then the verb."""
    commas = [at for at, word in enumerate(words[:start]) if word in _BREAKS or word in _OPENS_CLAUSE]
    if len(commas) != 2 or any(words[at] != "," for at in commas) or words[start:index] not in ([], ["не"]):
        return None
    is_aside = _word(words[commas[0] + 1]).parts & {"PRTF", "GRND"}
    if not is_aside or _has_verb(words[: commas[0]]):
        return None
    return _subject(tokens, words, 0, commas[0], verb)


def _may_be_nominative(word: _Word) -> bool:
    return bool(word.as_subject) or not word.parts or "NUMR" in word.parts


def _is_governed(words: list[str], index: int, word: _Word) -> bool:
    """By a preposition, or by the noun before it, as in «размер неустойки»."""
    nearby = reversed(words[max(0, index - 4) : index])
    earlier = next(
        (each for each in nearby if not _word(each).parts & {"ADJF", "PRTF"} or _is_preposition(each)), ""
    )
    if not earlier or earlier in _BREAKS or (word.cases == {"nomn"} and not _is_preposition(earlier)):
        return False
    follows_noun = "NOUN" in _word(earlier).parts or not _word(earlier).parts
    return _is_preposition(earlier) or (follows_noun and ("gent" in word.cases or not word.parts))


def _has_earlier_subject(words: list[str], start: int) -> bool:
    """Whether a clause that begins after a comma may go on with a list of subjects: «истец, ответчик явились»."""
    found = False
    for index in range(start - 2, -1, -1):
        word = _word(words[index])
        if word.parts == {"GRND"}:  # «Заслушав истца, свидетелей, суд…»: that list is the gerund's
            return False
        if word.as_predicate or words[index] in _OPENS_CLAUSE:
            break
        opens = index == 0 or words[index - 1] in _BREAKS or _word(words[index - 1]).parts == {"ADJF"}
        may_be = (
            opens
            and words[index] not in _BREAKS
            and _may_be_nominative(word)
            and not _is_preposition(words[index])
        )
        found = (
            found
            or bool(word.as_subject and word.cases == {"nomn"})
            or (may_be and not _is_governed(words, index, word))
        )
    return found


def _fits(subject: frozenset[Form], predicate: frozenset[Form]) -> bool:
    return any(
        number == wanted and (number == "plur" or not gender or not shown or gender == shown)
        for number, gender in subject
        for wanted, shown in predicate
    )


def _may_agree(words: list[str], start: int, at: int, index: int, verb: _Word) -> bool:
    subject, clause = _word(words[at]), words[start:index]
    if _fits(subject.as_subject, verb.as_predicate) or _COLLECTIVE.fullmatch(words[at]):
        return True
    if any(_WHICH.fullmatch(each) or each in ("как", "чем", "кто", "это") for each in clause):
        return True
    if (
        words[index] in ("подлежит", "следует", "надлежит")
        and "INFN" in _word("".join(words[index + 1 : index + 2]) or ".").parts
    ):
        return True
    if any(_LEGAL_FORM.fullmatch(each) for each in clause) or (
        words[at] == "лицо" and not _word(words[at + 1]).parts - {"NOUN"}
    ):
        return True  # the verb may agree with the name
    if words[index + 1 : index + 2] == ["известно"]:
        return True
    if "не" in words[start : index + 2] and "gent" in subject.cases:  # «заявления не поступило»
        return True
    is_listed = (
        start > 0
        and words[start - 1] not in _OPENS_CLAUSE
        and words[at] != "суд"
        and _has_earlier_subject(words, start)
    )
    has_company = not _AND.isdisjoint(words[max(start, at - 8) : index] if words[at] != "суд" else ()) or (
        "NPRO" in subject.parts and "с" in clause
    )
    is_animate = any(gender is None for _, gender in subject.as_subject)
    if ("plur", None) in verb.as_predicate and (
        is_listed or has_company or (is_animate and {"с", "со"} & set(clause))
    ):
        return True
    following = [_word(each) for each in words[index + 1 : index + 6] if each not in _BREAKS]
    has_other = any(_fits(each.as_subject, verb.as_predicate) or not each.parts for each in following)
    if subject.cases != {"nomn"} and any(
        _fits(each.as_subject, verb.as_predicate) and "gent" not in each.cases for each in following[:1]
    ):
        return words[at] not in _AGENTS or not verb.takes_object
    return (verb.is_link and has_other) or (is_listed and subject.cases != {"nomn"})


def _disagreement(subject: re.Match[str], verb: re.Match[str]) -> Finding:
    forms, reading = _word(subject[0].lower()).as_subject, readings(verb[0])[0]
    number, gender = next(iter(forms))
    needs_gender = number == "sing" and reading.tag.tense == "past"
    right = inflect(verb[0], reading, *filter(None, (number, needs_gender and gender)))
    is_certain = len(forms) == 1 and right != verb[0] and (gender or not needs_gender)
    return Finding(
        "agreement",
        subject.start(),
        verb.end(),
        "Подлежащее «{subject}» и сказуемое «{verb}» не согласованы.",
        {"subject": subject[0], "verb": verb[0]},
        Edit(*verb.span(), right) if is_certain else None,
    )
