"""Puts a name into a grammatical case, and guesses the case that a place in a sentence needs."""

import re
from collections.abc import Collection
from functools import cache, lru_cache
from typing import Literal

from pytrovich.enums import Case as RuleCase
from pytrovich.enums import Gender, NamePart
from pytrovich.maker import PetrovichDeclinationMaker

from ml.russian.government import CASES, Case, case_odds
from ml.russian.morphology import capitalised_like

__all__ = ["CASES", "Case", "Inflected", "case_after", "decline"]

Inflected = Literal["surname", "given", "patronymic"]

_RULE_CASES = {
    "gent": RuleCase.GENITIVE,
    "datv": RuleCase.DATIVE,
    "accs": RuleCase.ACCUSATIVE,
    "ablt": RuleCase.INSTRUMENTAL,
    "loct": RuleCase.PREPOSITIONAL,
}
_RULE_PARTS = {"surname": NamePart.LASTNAME, "given": NamePart.FIRSTNAME, "patronymic": NamePart.MIDDLENAME}
# Men's surnames that the rules get wrong: a vowel between consonant clusters stays, and Эрлих is no Долгих.
_PLAIN_STEM = re.compile(r"[бвгджзкпстфхчшщ][лнр]ец$|(?:[лрн]ли|[дт]ри|льри|ай|ей)х$")
_PLAIN_ENDINGS = {"gent": "а", "datv": "у", "accs": "а", "ablt": "ом", "loct": "е"}


@cache
def _rules() -> PetrovichDeclinationMaker:
    return PetrovichDeclinationMaker()


@lru_cache(maxsize=4096)
def decline(word: str, part: str, female: bool, case: Case) -> str:
    """A surname, given name or patronymic, given in the nominative, in `case`."""
    if case == "nomn" or not word or " " in word:
        return word
    lower = word.lower()
    if part == "surname" and not female and "-" not in word and _PLAIN_STEM.search(lower):
        form = lower + _PLAIN_ENDINGS[case]
    else:
        gender = Gender.FEMALE if female else Gender.MALE
        form = str(_rules().make(_RULE_PARTS[part], gender, _RULE_CASES[case], lower))
    return capitalised_like(word, form if "ё" in lower else form.replace("ё", "е"))


def case_after(before: str, after: str | None = None, possible: Collection[Case] = CASES) -> Case:
    """The case, among the possible ones, that a person's name most likely takes between these words."""
    odds = case_odds(before, after, possible)
    return max(odds, key=lambda case: odds[case])
