"""Puts a name into a grammatical case, and guesses the case that a place in a sentence needs."""

import re
from functools import cache, lru_cache
from typing import Literal

from pytrovich.enums import Case as RuleCase
from pytrovich.enums import Gender, NamePart
from pytrovich.maker import PetrovichDeclinationMaker

from ml.russian.morphology import fold, readings

Case = Literal["nomn", "gent", "datv", "accs", "ablt", "loct"]

_RULE_CASES = {
    "gent": RuleCase.GENITIVE,
    "datv": RuleCase.DATIVE,
    "accs": RuleCase.ACCUSATIVE,
    "ablt": RuleCase.INSTRUMENTAL,
    "loct": RuleCase.PREPOSITIONAL,
}
_RULE_PARTS = {"surname": NamePart.LASTNAME, "given": NamePart.FIRSTNAME, "patronymic": NamePart.MIDDLENAME}
_GOVERNED: dict[str, Case] = {
    **dict.fromkeys(("у", "от", "для", "без", "из", "до", "против", "около", "возле"), "gent"),
    **dict.fromkeys(("к", "по", "согласно", "назначить", "выдать", "вернуть", "возвратить"), "datv"),
    **dict.fromkeys(("между", "перед", "с", "со", "над", "за"), "ablt"),
    **dict.fromkeys(("на", "в", "через", "про"), "accs"),
    **dict.fromkeys(("о", "об", "при"), "loct"),
}
_TAKES_DATIVE = re.compile(
    r"(?:пере|про|от|вы)да|сообщ|предлож|разъясн|принадлеж|позвон|сказа|сбы|причин|назнач"
)
_LAST_WORD = re.compile(r"([а-яё]+)\s[\s–—-]*$", re.IGNORECASE)


@cache
def _rules() -> PetrovichDeclinationMaker:
    return PetrovichDeclinationMaker()


@lru_cache(maxsize=20_000)
def decline(word: str, part: str, female: bool, case: Case) -> str:
    """A surname, given name or patronymic, given in the nominative, in `case`."""
    if case == "nomn":
        return word
    gender = Gender.FEMALE if female else Gender.MALE
    return str(_rules().make(_RULE_PARTS[part], gender, _RULE_CASES[case], word))


def case_after(before: str) -> Case:
    """The case that a person's name most likely takes after these words."""
    match = _LAST_WORD.search(before[-40:])
    word = fold(match[1]) if match else ""
    if word == "с" and "взыск" in before[-60:].lower():
        return "gent"
    if word == "секретаре":
        return "loct"
    if word in _GOVERNED:
        return _GOVERNED[word]
    if not readings(word):
        return "nomn"
    tag = readings(word)[0].tag
    if tag.POS in ("PRTF", "PRTS", "VERB", "INFN", "GRND") and _TAKES_DATIVE.match(word):
        return "datv"
    if tag.POS == "NOUN" and tag.animacy != "anim":
        return "nomn" if word in ("года", "минут", "заседании", "заседание", "чего") else "gent"
    if tag.POS in ("PRTF", "PRTS") and tag.voice == "pssv" and not word.startswith("осужд"):
        return "ablt"
    if tag.POS in ("NOUN", "ADJF", "PRTF") and tag.case in _RULE_CASES:
        case: Case = tag.case
        return case
    return "accs" if tag.transitivity == "tran" else "nomn"
