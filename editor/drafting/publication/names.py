"""Masks for people's names. One person has one mask in every grammatical case."""

import re
from collections.abc import Iterator

from editor.case.act import Act
from editor.case.roles import OFFICIALS
from editor.drafting.publication.masking import Masking
from ml.facts.persons import Mention
from ml.russian.morphology import fold, readings
from ml.russian.people import could_be_subject, is_given_name, name_key, name_likeness, starts_sentence

_WORD = re.compile(r"[А-ЯЁ][а-яё]+|[А-ЯЁ]{2,}(?![а-яё])|[а-яё]+")
_LATIN_WORD = re.compile(r"[A-Za-z]{4,}(?:[ _.-]+[A-Z][A-Za-z]+\b){0,2}")
_SOUNDS = str.maketrans("бвгджзклмнпрстфхцчшщ", "bvgdjzklmnprstfhccss", "аеёиоуыэюяйьъ-")
_LATIN_SOUNDS = (
    ("shch", "s"),
    ("sch", "s"),
    ("zh", "j"),
    ("kh", "h"),
    ("ts", "c"),
    ("ch", "c"),
    ("sh", "s"),
    ("x", "ks"),
    ("w", "v"),
)
_NAME_BESIDE = re.compile(r" \(?([А-ЯЁ][а-яё]+(?:-[А-ЯЁа-яё]+)?)\)?")
_ACTS_AS_A_PERSON = re.compile(
    r"(?<![«\"“\w-])([А-ЯЁ][а-яё]{2,}) (?:не )?(?:показал|пояснил|сообщил|сказал|подтвердил|передал|просил"
    r"|указал|явил[ас]|обратил[ас]|ФИО)"
)


def name_maskings(act: Act) -> Iterator[Masking]:
    """Private persons are numbered first, after any «ФИО» that the text already has."""
    taken = max(map(int, re.findall(r"ФИО ?(\d{1,4})", act.text)), default=0)
    persons = sorted(act.participants, key=lambda person: act.roles.get(person) in OFFICIALS)
    masks = {person: f"ФИО{taken + number}" for number, person in enumerate(persons, 1)}
    private = [person for person in persons if act.roles.get(person) not in OFFICIALS]
    by_key = {
        name_key(word): masks[person]
        for person in reversed(private)
        for word in (*person.name.surname.split("-"), person.name.given, person.name.patronymic)
        if len(word) > 1
    }
    for person in persons:
        for mention in person.mentions:
            # A bare surname that an official shares with a private person may be either's.
            if person in private or (not mention.letters and name_key(mention.surname) in by_key):
                yield Masking(
                    mention.start,
                    _end_of(act.text, mention),
                    masks[person] if person in private else by_key[name_key(mention.surname)],
                    "person",
                )
            else:
                yield Masking(mention.start, mention.end, masks[person], "official")
    yield from _other_spellings(act, by_key)
    yield from _in_latin(act, {_consonants(fold(person.name.surname)): masks[person] for person in private})


def _end_of(text: str, mention: Mention) -> int:
    """Takes in a rare given name after a surname, or a rare surname after a given name: «Нгуен Тхи Хоа»."""
    end = mention.end
    while not (mention.patronymic or mention.initials) and (word := _NAME_BESIDE.match(text, end)):
        if (
            name_likeness(word[1]) < 2
            or any("Geox" in each.tag for each in readings(word[1])[:1])
            or re.match(r" ?[А-ЯЁ]\.", text[word.end() : word.end() + 3])
        ):
            break
        end = word.end()
    return end


def _other_spellings(act: Act, by_key: dict[str, str]) -> Iterator[Masking]:
    """A masked name wherever the finder did not see one: letter-spaced, in lower case, after «г.»."""
    spaced = re.finditer(r"\b[А-ЯЁ](?: [А-ЯЁа-яё]\b){3,}", act.text)
    for match in (*spaced, *_WORD.finditer(act.text)):
        word = match[0].replace(" ", "")
        if name_key(word) in by_key and len(word) > 1:
            is_ordinary = word.islower() or (
                starts_sentence(act.text, match.start())
                and not (is_given_name(word) or could_be_subject(word))
            )
            if name_likeness(word.title()) >= (
                3 if word.islower() else 2 if is_ordinary or word.isupper() else 0
            ):
                yield Masking(*match.span(), by_key[name_key(word)], "person")


def _consonants(word: str) -> str:
    for letters, sound in _LATIN_SOUNDS:
        word = word.replace(letters, sound)
    return re.sub("[aeiouy]", "", word).translate(_SOUNDS)


def _in_latin(act: Act, by_sound: dict[str, str]) -> Iterator[Masking]:
    """«IVANOVA ANNA» from a bank card or a ticket."""
    for match in _LATIN_WORD.finditer(act.text):
        sounds = [_consonants(word.lower()) for word in re.findall("[A-Za-z]{4,}", match[0])]
        mask = next((by_sound[each] for each in sounds if len(each) > 2 and each in by_sound), None)
        if mask:
            yield Masking(*match.span(), mask, "person")


def speaking_names(text: str) -> set[str]:
    """The keys of capitalised words that the dictionary lacks, and that somewhere speak or act."""
    return {
        name_key(word[1])
        for word in _ACTS_AS_A_PERSON.finditer(text)
        if name_likeness(word[1]) == 2
        and not any({"Geox", "Orgn"} & each.tag.grammemes for each in readings(word[1]))
    }
