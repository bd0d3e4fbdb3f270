"""The verbs that belong to each person of an act, and the gender that they show."""

from editor.case.act import Act
from ml.facts.persons import Mention, Person
from ml.russian.agreement import Agreeing, find_predicates
from ml.russian.government import PREPOSITIONS
from ml.russian.names import shows_gender

_SURE = 0.8


def predicates_of(act: Act, person: Person, mention: Mention) -> list[Agreeing]:
    """The verbs after a name that is their only subject."""
    text = act.text
    if person.case_odds(mention, text).get("nomn", 0) < _SURE:
        return []
    word_before = text[max(0, mention.start - 12) : mention.start].split()[-1:]
    if word_before and word_before[0].lower() in PREPOSITIONS:
        return []
    if text[max(0, mention.start - 3) : mention.start] == " и " and any(
        mention.start - 3 == other.end for other, _ in act.mentions
    ):
        return []
    return find_predicates(text, mention.end, act.sentences.around(mention.end - 1)[1])


def _by_verbs(act: Act, person: Person) -> bool | None:
    """For a name such as «Шевченко А.П.», what most of the verbs say. None if they say nothing."""
    votes = [verb.female for mention in person.mentions for verb in predicates_of(act, person, mention)]
    return None if 2 * sum(votes) == len(votes) else 2 * sum(votes) > len(votes)


def gender_of(act: Act, person: Person) -> bool | None:
    """Whether the person is a woman: by the name, by its declining (a woman's «Коваль» does not), or by the verbs."""
    name = person.name
    if shows_gender(name):
        return name.female
    spellings = {each.surname.lower() for each in person.mentions if each.surname}
    return False if len(spellings) > 1 and not name.surname.endswith(("а", "я")) else _by_verbs(act, person)
