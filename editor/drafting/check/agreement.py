"""A subject and a verb that disagree."""

import re
from collections.abc import Iterator

from editor.document.flat_text import Edit
from editor.drafting.check.finding import Finding
from editor.drafting.check.words import (
    AND,
    BREAKS,
    OPENS_CLAUSE,
    WHICH,
    Form,
    Word,
    has_verb,
    is_preposition,
    word_of,
)
from ml.facts.laws import MONTHS
from ml.russian.morphology import inflect, readings

# A verb may agree with what these count, and the others may stand for a time: «длительное время занимаются».
_NO_SURE_SUBJECT = re.compile(
    "большинство|часть|ряд|половина|множество|пара|тысяча|треть|группа|количество|время|годы?|день|месяцы?|период|раз"
    "|друг|я"
)
_LEGAL_FORM = re.compile("ооо|[оз]?ао|пао|ип|[мг][бк]?у[зп]?")
_OF_A_DATE = re.compile(r"[\d.]+|года|" + "|".join(MONTHS))
_NOUNS = frozenset({"NOUN", "NPRO"})
_MASKS = frozenset(
    {"дата", "адрес", "фио", "телефон", "изъята", "изъяты", "обезличена", "обезличен", "обезличены"}
)
_AGENTS = frozenset(
    {"суд", "орган", "банк", "закон", "кодекс", "общество", "учреждение", "управление", "стороны"}
)
_SHORT_OPENING = 6  # «При таких обстоятельствах,»
_PERSONS = ("подсудимый", "подсудимая", "обвиняемый", "обвиняемая", "потерпевший", "потерпевшая")
_AFTER_VERB = 5  # words in which an object, or a subject that follows its verb, is looked for


def disagreements(tokens: list[re.Match[str]], words: list[str]) -> Iterator[Finding]:
    start = 0
    for index, token in enumerate(tokens):
        if words[index] in BREAKS or words[index] in OPENS_CLAUSE:
            start = index + 1
        elif token[0].islower() and words[index] not in _MASKS and word_of(token[0]).as_predicate:
            at = _subject(tokens, words, start, index, index)
            if at is None and (at := _subject_before_aside(tokens, words, start, index)) is not None:
                start = 0
            at = _subject_after(words, start, index) if at is None else at
            if at is not None and not _may_agree(words, start, at, index):
                yield _disagreement(tokens[at], token)
            start = index


def _following(words: list[str], index: int) -> range:
    """The rest of the verb's clause, as far as it is read."""
    stop = min(len(words), index + 1 + _AFTER_VERB)
    return range(index + 1, next((at for at in range(index + 1, stop) if words[at] in BREAKS), stop))


def _may_have_object_first(words: list[str], start: int, index: int) -> bool:
    """«Иск не признали» has its object first. «Договор предусматривают уплату» has it after the verb."""
    if words[index].startswith(("составля", "долж")):
        return False
    verbs = [
        word_of(each)
        for each in words[start : index + 2]
        if each == words[index] or "INFN" in word_of(each).parts
    ]
    nouns = (
        word_of(words[at])
        for at in _following(words, index)
        if not word_of(words[at]).parts & {"ADJF", "PRTF"} or is_preposition(words[at])
    )
    first, verb = next(nouns, None), word_of(words[index])
    is_noun = first is not None and bool(first.parts) and first.parts <= _NOUNS and "accs" in first.cases
    has_object = words[index + 1 : index + 3] == [",", "что"] or (
        first and is_noun and not _fits(first.as_subject, verb.as_predicate) and "gent" not in first.cases
    )
    return any(each.takes_object for each in verbs) and not has_object


def _subject(tokens: list[re.Match[str]], words: list[str], start: int, end: int, verb: int) -> int | None:
    """The one word before `end` that must be the subject."""
    if start < end and word_of(words[start]).as_predicate:  # a second verb of the clause
        return None
    is_aside = start > 0 and words[start - 1] in "()–—-:"
    may_be_object, subject, has_rival = _may_have_object_first(words, start, verb), None, False
    for index in range(start, end):
        text = tokens[index][0]
        word = word_of(text.lower() if index == 0 else text)
        if not _may_be_nominative(word) or _is_governed(words, index, word) or _is_a_date(words, index):
            continue
        is_plain = text.islower() or (index == 0 and text.istitle())
        is_noun = is_plain and word.as_subject and word.parts <= _NOUNS and words[index] not in _MASKS
        opens = all(_is_modifier(each) or _OF_A_DATE.fullmatch(each) for each in words[start:index])
        if opens:  # a genitive may go on with a list: «без учета сроков, устранения недостатков»
            is_free = "gent" not in word.cases or start < _SHORT_OPENING or words[start - 1] in OPENS_CLAUSE
        else:
            earlier = words[start:index]
            is_free = "gent" not in word.cases and not any(
                each in AND or "PRTF" in word_of(each).parts for each in earlier
            )
        is_agent = words[index] in _AGENTS and (opens or not words[verb].endswith("ли"))
        if is_noun and (
            word.cases == {"nomn"} or (is_free and not is_aside and (is_agent or not may_be_object))
        ):
            if subject is not None or has_rival:
                return None
            subject = index
        elif subject is not None and not _is_name_of(tokens, subject, index):
            return None
        elif subject is None:
            has_rival = has_rival or not is_plain or (word.parts == {"NOUN"} and not may_be_object)
    return subject


def _is_a_date(words: list[str], index: int) -> bool:
    return words[index][0].isdigit() and (words[index].count(".") == 2 or words[index + 1] in MONTHS)


def _is_modifier(text: str) -> bool:
    word = word_of(text)
    is_attribute = word.parts & {"ADJF", "PRTF"} and "nomn" in word.cases and "щ" not in text[-3:]
    return (
        bool(is_attribute or word.parts & {"ADVB", "PRCL"}) and "PREP" not in word.parts and text not in AND
    )


def _is_name_of(tokens: list[re.Match[str]], subject: int, index: int) -> bool:
    """«Истец Петров А.А.»: a name that follows the subject is no second one."""
    is_name = all(each[0][0].isupper() for each in tokens[max(subject + 1, index - 2) : index + 1])
    return is_name and index - subject < 5 and word_of(tokens[subject][0].lower()).cases == {"nomn"}


def _subject_before_aside(
    tokens: list[re.Match[str]], words: list[str], start: int, index: int
) -> int | None:
    """«Доводы, изложенные в отзыве, несостоятельны»: the sentence's first words, then one aside, then the verb."""
    commas = [at for at, word in enumerate(words[:start]) if word in BREAKS or word in OPENS_CLAUSE]
    if len(commas) != 2 or any(words[at] != "," for at in commas) or words[start:index] not in ([], ["не"]):
        return None
    if not word_of(words[commas[0] + 1]).parts & {"PRTF", "GRND"} or has_verb(words[: commas[0]]):
        return None
    return _subject(tokens, words, 0, commas[0], index)


def _subject_after(words: list[str], start: int, index: int) -> int | None:
    """«С ответчика подлежит взысканию неустойка». Only as a sentence's last word, since a list may follow it."""
    nominatives = [
        at
        for at in (*range(start, index), *_following(words, index))
        if _may_be_nominative(word := word_of(words[at])) and not _is_governed(words, at, word)
    ]
    is_sure = (
        start == 0
        and len(nominatives) == 1
        and nominatives[0] > index
        and word_of(words[nominatives[0]]).cases == {"nomn"}
    )
    is_alone = AND.isdisjoint(words[index:]) and BREAKS.isdisjoint(words[index:])
    return nominatives[0] if is_sure and is_alone and not word_of(words[index]).is_link else None


def _may_be_nominative(word: Word) -> bool:
    return bool(word.as_subject) or not word.parts or "NUMR" in word.parts


def _is_governed(words: list[str], index: int, word: Word) -> bool:
    """By a preposition, by a participle, or by the noun before it, as in «размер неустойки»."""
    for earlier in reversed(words[max(0, index - 4) : index]):
        other = word_of(earlier)
        if earlier in BREAKS:
            return False
        if is_preposition(earlier):
            return True
        if word.cases == {"nomn"} and not other.parts & {"ADJF", "PRTF"}:
            return False
        if "accs" in word.cases and (
            other.parts & {"INFN", "GRND"} or ("PRTF" in other.parts and not _is_modifier(earlier))
        ):
            return True
        follows_noun = "NOUN" in other.parts or not other.parts
        if follows_noun and ("gent" in word.cases or not word.parts):
            return True
        if not other.parts & {"ADJF", "PRTF"}:
            return False
    return False


def _has_earlier_subject(words: list[str], start: int) -> bool:
    """Whether a clause that begins after a comma may go on with a list of subjects: «истец, ответчик явились»."""
    found = False
    for index in range(start - 2, -1, -1):
        word = word_of(words[index])
        if word.parts == {"GRND"}:  # «Заслушав истца, свидетелей, суд…»: that list is the gerund's
            return False
        if word.as_predicate or words[index] in OPENS_CLAUSE:
            break
        opens = (
            index == 0
            or words[index - 1] in BREAKS | OPENS_CLAUSE
            or word_of(words[index - 1]).parts == {"ADJF"}
            or words[index - 1].endswith(_PERSONS)
        )
        may_be = (
            opens
            and words[index] not in BREAKS
            and _may_be_nominative(word)
            and not is_preposition(words[index])
        )
        found = (
            found
            or bool(word.as_subject and word.cases == {"nomn"})
            or words[index] in _PERSONS
            or (may_be and not _is_governed(words, index, word))
        )
    return found


def _fits(subject: frozenset[Form], predicate: frozenset[Form]) -> bool:
    return any(
        number == wanted and (number == "plur" or not gender or not shown or gender == shown)
        for number, gender in subject
        for wanted, shown in predicate
    )


def _adds_a_subject(words: list[str], at: int, verb: int) -> bool:
    """«истец и ответчик», but not «о времени и месте»."""
    joined = (word_of(each) for each in words[at + 1 : min(verb, at + 4)])
    return words[at] in AND and any(_may_be_nominative(each) or "nomn" in each.cases for each in joined)


def _may_agree(words: list[str], start: int, at: int, index: int) -> bool:
    subject, verb, clause = word_of(words[at]), word_of(words[index]), words[start:index]
    following = [word_of(words[each]) for each in _following(words, index)]
    if _fits(subject.as_subject, verb.as_predicate) or _NO_SURE_SUBJECT.fullmatch(words[at]):
        return True
    if any(
        WHICH.fullmatch(each) or _LEGAL_FORM.fullmatch(each) or each in ("как", "чем", "кто", "это")
        for each in clause
    ):
        return True
    is_impersonal = words[index] in ("подлежит", "следует", "надлежит") and any(
        "INFN" in each.parts for each in following[:2]
    )
    is_negated = (
        "не" in words[start : index + 2]
        and "gent" in subject.cases
        and words[index].endswith(("о", "ось", "ется"))
    )
    if is_impersonal or is_negated or words[index + 1 : index + 2] == ["известно"] or words[at] == "лицо":
        return True
    is_listed = (
        start > 0
        and words[start - 1] not in OPENS_CLAUSE
        and words[at] != "суд"
        and _has_earlier_subject(words, start)
    )
    is_animate = any(gender is None for _, gender in subject.as_subject)
    has_company = words[at] != "суд" and (
        not AND.isdisjoint(words[max(start, at - 8) : at])
        or any(_adds_a_subject(words, each, index) for each in range(at, index))
        or ((is_animate or "NPRO" in subject.parts) and not {"с", "со"}.isdisjoint(words[at:index]))
    )
    if words[index - 1] in AND:  # the verb may be the second of two, and have a subject of its own
        return True
    if ("plur", None) in verb.as_predicate and (is_listed or has_company):
        return True
    if verb.is_link and not words[index].startswith("составля"):
        return is_listed or any(
            _fits(each.as_subject, verb.as_predicate) or not each.parts for each in following
        )
    has_other = any(
        _fits(each.as_subject, verb.as_predicate) and "gent" not in each.cases for each in following[:2]
    )
    return subject.cases != {"nomn"} and (
        is_listed or (has_other and not (words[at] in _AGENTS and verb.takes_object))
    )


def _disagreement(subject: re.Match[str], verb: re.Match[str]) -> Finding:
    forms, reading = word_of(subject[0].lower()).as_subject, readings(verb[0])[0]
    number, gender = next(iter(forms))
    needs_gender = number == "sing" and reading.tag.tense == "past"
    right = inflect(verb[0], reading, *filter(None, (number, gender if needs_gender else None)))
    is_certain = len(forms) == 1 and right != verb[0] and (gender or not needs_gender)
    return Finding(
        "agreement",
        min(subject.start(), verb.start()),
        max(subject.end(), verb.end()),
        "Подлежащее «{subject}» и сказуемое «{verb}» не согласованы.",
        {"subject": subject[0], "verb": verb[0]},
        Edit(*verb.span(), right) if is_certain else None,
    )
