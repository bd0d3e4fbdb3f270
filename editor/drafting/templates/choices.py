"""Settles a template's conditions from the card, and notes what the clerk has to be asked."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from editor.case import roles
from editor.case.card.model import COURT_KIND, COURT_KINDS, Card, Party, is_role, name_id
from editor.drafting.templates.fields import Field
from editor.drafting.templates.rendering import amount_of, detail_of, parties_of, value_of
from editor.drafting.templates.tags import Test
from ml.russian.morphology import readings

YES, NO = "да", "нет"
KEEP_OPTIONAL = "Необязательные поля"
PARTICIPANT = "участник"  # in a loop, whoever's turn it is; as a loop's role, every side of the case
PERSON, ORGANISATION = "гражданин", "организация"
_MAN, _WOMAN = "мужчина", "женщина"
_SAME_STATES = {
    "физическое лицо": PERSON, "юридическое лицо": ORGANISATION, "ип": "предприниматель", "есть": YES,
}  # fmt: skip
_MOST_ASKED = 6  # the questionnaire offers this many parties of a role; a card may hold any number
CASE_KIND = "Вид дела"
# Each kind of case, and the roles of its sides. The first role tells the kind.
_SIDES = {
    "гражданское": (roles.PLAINTIFF, roles.DEFENDANT, roles.THIRD_PARTY),
    "об административном правонарушении": (roles.OFFENDER, "потерпевший"),
    "уголовное": (roles.ACCUSED, "потерпевший"),
}


class Question(NamedTuple):
    """`name` is the key of its answer in `Card.answers`."""

    name: str
    options: tuple[str, ...]
    answer: str
    is_the_courts: bool = False  # it has no default: until it is answered, the text leaves the matter open
    is_assumed: bool = False  # nobody gave `answer`: it is the default


def _state(written: str) -> str:
    return _SAME_STATES.get(name_id(written), name_id(written))


def _names(value: str, option: str) -> bool:
    """«кредитный договор» names «кредит», and «договор займа» or «договор микрозайма» names «заем»."""
    words = (word.removeprefix("микро") for word in value.split())
    lemmas = (name_id(each.normal_form) for word in words for each in readings(word))
    return f" {option}" in f" {value}" or option in lemmas


def is_given(value: str) -> bool:
    return bool(value) and amount_of(value) != 0 and name_id(value) != NO


def has_sides(card: Card) -> bool:
    return any(party.name for sides in _SIDES.values() for role in sides for party in card.in_role(role))


class Choices:
    """`declared` holds the options of the template's own questions, by `name_id`."""

    def __init__(self, card: Card, declared: Mapping[str, tuple[str, ...]]) -> None:
        self.card, self._declared = card, dict(declared)
        self.questions: dict[str, Question] = {}
        self.dropped: list[Field] = []  # the optional fields that left the text

    def holds(self, test: Test) -> bool:
        return self._holds(test) != test.is_negated

    def declare(self, question: Test) -> None:
        """A question inside a condition may offer other answers there: a company is not arrested."""
        self._declared[name_id(question.subject.title)] = question.states

    def options(self, name: str) -> tuple[str, ...]:
        return self._declared.get(name_id(name), ())

    def _ask(self, name: str, options: tuple[str, ...], is_the_courts: bool = False) -> str:
        given = _state(self.card.answer(name))
        chosen = next((each for each in options if _state(each) == given), "")
        is_assumed = not chosen and not is_the_courts
        answer = options[0] if is_assumed else chosen
        self.questions.setdefault(name_id(name), Question(name, options, answer, is_the_courts, is_assumed))
        return answer

    def answer(self, name: str) -> str:
        """Empty while there is none. A value answers too: «кредитный договор» is the option «кредит»."""
        options = self._declared[name_id(name)]
        if (value := name_id(self.card.value(name))) and not self.card.answer(name):
            fitting = [each for each in options if _names(value, name_id(each))]
            if fitting:
                return max(fitting, key=len)
        return self._ask(name, options, is_the_courts=True)

    def keeps(self, optional: Field) -> bool:
        if self._found(optional) or self._ask(KEEP_OPTIONAL, (NO, YES)) == YES:
            return True
        self.dropped.append(optional)
        return False

    def _is_party(self, field: Field) -> bool:
        return is_role(field.numbered[0]) or bool(self.card.in_role(field.numbered[0]))

    def _found(self, field: Field) -> str:
        if not self._is_party(field):
            return value_of(field, self.card)
        parties = parties_of(field, self.card)
        found = [detail_of(each, field.detail) if field.detail else each.name for each in parties]
        return found[0] if found and (all(found) if field.detail else True) else ""

    def _count(self, role: str, least: int) -> int:
        parties = self.card.in_role(role)
        if any(party.name for party in parties):
            return len(parties)
        name = f"{role}, сколько"
        asked = self.questions.get(name_id(name))
        options = asked.options if asked else tuple(map(str, range(least, _MOST_ASKED + 1)))
        return int(self._ask(name, options))

    def members(self, role: str) -> tuple[str, ...]:
        """The field's name of each party that a loop goes through. A role that nobody has leaves blanks for one."""
        if name_id(role) != PARTICIPANT:
            count = self._count(role, 1)
            return tuple(f"{role} {number}" for number in range(1, count + 1)) if count > 1 else (role,)
        sides = _SIDES[self._case_kind()]
        named = [found[0].role for each in sides if (found := self.card.in_role(each)) and found[0].name]
        return tuple(
            member
            for each in named or sides[:-1]  # the last of the sides takes part in few cases
            for member in self.members(each.capitalize())
        )

    def _case_kind(self) -> str:
        # The accused and the offender are kindred roles, so the very word counts first.
        for or_kindred in (False, True):
            for kind, (role, *_) in reversed(_SIDES.items()):
                if any(party.name for party in self.card.in_role(role, or_kindred)):
                    return kind
        return self._ask(CASE_KIND, tuple(_SIDES))

    def _court_kind(self) -> str:
        if kind := self.card.court_kind:
            return COURT_KINDS[kind]
        return self._ask(COURT_KIND, tuple(dict.fromkeys((COURT_KINDS["district"], *COURT_KINDS.values()))))

    def _holds(self, test: Test) -> bool:
        subject, states = test.subject, {_state(each) for each in test.states}
        name = name_id(subject.title)
        if name in (roles.COURT, name_id(COURT_KIND)) and states - {YES, NO}:
            return self._court_kind() in states
        if name == name_id(CASE_KIND):
            return self._case_kind() in states
        if name in self._declared:
            answer = _state(self.answer(subject.title))
            return answer in states if states else answer not in ("", NO)
        if states <= {YES, NO}:
            return (YES if self._is_present(subject) else NO) in (states or {YES})
        return any(self._is_in_state(subject, state) for state in states)

    def _is_present(self, subject: Field) -> bool:
        role, number = subject.numbered
        if self._is_party(subject) and not subject.detail:
            return self._count(role, 0) >= max(number, 1)
        if found := self._found(subject):
            return is_given(found)
        return self._ask(subject.title, (NO, YES)) == YES

    def _is_in_state(self, subject: Field, state: str) -> bool:
        """Several parties are in a state when each of them is."""
        role, number = subject.numbered
        if subject.detail or not self._is_party(subject):
            return _state(self._found(subject)) == state
        if state in ("один", "несколько"):
            return (self._count(role, 1) > 1) == (state == "несколько")
        members = [subject.name] if number else self.members(role)
        return all(state in self._states_of(each, state) for each in members)

    def _states_of(self, member: str, wanted: str) -> set[str]:
        party = next(iter(parties_of(Field(member), self.card)), Party("", ""))
        if wanted in (_MAN, _WOMAN):
            if party.name and party.known_gender:
                return {_WOMAN if party.known_gender == "femn" else _MAN} if party.person else set()
            return {self._ask(f"{member}, пол", (_MAN, _WOMAN), is_the_courts=True)}
        if party.name:
            kind = PERSON if party.person else ORGANISATION
            return {kind, "предприниматель"} if party.trade else {kind}
        answer = self._ask(member, (PERSON, ORGANISATION, "предприниматель"))
        return {answer, PERSON} if answer == "предприниматель" else {answer}


def is_about_the_card(test: Test) -> bool:
    """False for a test that only a question can settle, such as «Явка истца: не явился»."""
    return (
        is_role(test.subject.numbered[0])
        or name_id(test.subject.name) in (PARTICIPANT, name_id(CASE_KIND), name_id(COURT_KIND))
        or {_state(each) for each in test.states} <= {YES, NO, PERSON, ORGANISATION, "один", "несколько"}
    )


def with_answers(card: Card, answers: Mapping[str, str]) -> Card:
    given = {name_id(name) for name in answers}
    kept = {name: answer for name, answer in card.answers.items() if name_id(name) not in given}
    return replace(card, answers={**kept, **answers})
