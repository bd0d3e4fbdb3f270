"""The verbs that belong to each person of an act, and the gender that they show."""

import re

from editor.case.act import Act
from ml.facts.persons import Mention, Person
from ml.russian.agreement import Agreeing, find_predicates
from ml.russian.declension import decline
from ml.russian.government import CONTEXT, PREPOSITIONS, case_odds
from ml.russian.names import shows_gender

_SURE = 0.8
_ANOTHER_NAME_AND = re.compile(r"(?:[А-ЯЁ]\.|[А-ЯЁ][а-яё]+) и $")


def predicates_of(act: Act, person: Person, mention: Mention) -> list[Agreeing]:
    """The verbs after a name that is their only subject."""
    text = act.text
    if person.case_odds(mention, text).get("nomn", 0) < _SURE:
        return []
    before = text[max(0, mention.start - 25) : mention.start]
    if "".join(before.lower().split()[-1:]) in PREPOSITIONS or _ANOTHER_NAME_AND.search(before):
        return []
    return find_predicates(text, mention.end, act.sentences.around(mention.end - 1)[1])


def _by_verbs(act: Act, person: Person) -> bool | None:
    """For a name such as «Шевченко А.П.», what most of the verbs say. None if they say nothing."""
    votes = [verb.female for mention in person.mentions for verb in predicates_of(act, person, mention)]
    return None if 2 * sum(votes) == len(votes) else 2 * sum(votes) > len(votes)


def _by_declining(act: Act, person: Person) -> bool | None:
    """A man's «Коваль» declines. In «при секретаре Коваль К.А.» it should and does not, so it is a woman's."""
    surname = person.name.surname
    if surname.endswith(("а", "я")) or decline(surname, "surname", False, "gent") == surname:
        return None
    if any(each.surname and each.surname.lower() != surname.lower() for each in person.mentions):
        return False
    if (by_verbs := _by_verbs(act, person)) is not None:
        return by_verbs
    around = (
        (act.text[max(0, each.start - CONTEXT) : each.start], act.text[each.end : each.end + CONTEXT])
        for each in person.mentions
    )
    return True if any(case_odds(*each)["nomn"] < 1 - _SURE for each in around) else None


def gender_of(act: Act, person: Person) -> bool | None:
    """Whether the person is a woman: by the name, by its declining, or by the verbs. None if nothing tells."""
    if shows_gender(person.name):
        return person.name.female
    by_declining = _by_declining(act, person)
    return _by_verbs(act, person) if by_declining is None else by_declining
