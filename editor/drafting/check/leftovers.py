"""What a template or an old act has left behind."""

import re
from collections.abc import Iterator

from editor.case import roles
from editor.case.act import Act
from editor.case.card.case import CaseFile
from editor.case.card.model import NUMBER, UID
from editor.case.card.places import mentions_of_title, persons_named
from editor.case.card.reading import listed_persons
from editor.drafting.check.finding import Finding
from editor.drafting.templates.fields import field_spans
from ml.facts.identifiers import normal_uid
from ml.facts.masks import MASK
from ml.russian.people import name_key

# Other programs' fields, and a line to write on in the middle of a sentence.
_FOREIGN_FIELD = re.compile(
    r"\{\{[^{}\n]{1,60}\}\}|\$\{[^{}\n]{1,60}\}"
    r"|(?:(?<=\b[ск№] )|(?<=№ )|(?<=пользу )|(?<=иску )|(?<=размере )|(?<=сумме ))_{3,}"
)
_SIDES = (roles.PLAINTIFF, roles.DEFENDANT, roles.ACCUSED)
# In a civil case these bring in a side that the introduction does not name. Nobody stands in for the accused.
_SIDES_CHANGE = re.compile(
    r"встречн|в интересах|правопреем|замен\w+ (?:\w+ ){0,2}(?:ответчик|истц|сторон)"
    r"|(?:ответчик|истец)[^\n]{0,80}замен[её]н"
)


def unfilled_fields(act: Act) -> Iterator[Finding]:
    """A field that stands several times is reported once. Underscores in a published act are masks."""
    is_published = MASK.search(re.sub(r"_|\[.*?\]|\{.*?\}", "", act.text)) is not None
    blanks = [each for each in _FOREIGN_FIELD.finditer(act.text) if each[0][0] != "_" or not is_published]
    for match in {each[0]: each for each in reversed([*field_spans(act.text), *blanks])}.values():
        yield Finding("field", *match.span(), "Поле не заполнено.")


def facts_of_the_sample(act: Act, case: CaseFile) -> Iterator[Finding]:
    """Names and numbers of the act that this one was made from, unless the card has them too."""
    spans = []
    current = {person for party in case.card.parties for person in persons_named(act, party)}
    for party in case.former.parties:
        if party.person:
            persons = [person for person in persons_named(act, party) if person not in current]
            spans += [(each.start, each.end) for person in persons for each in person.mentions]
        elif party.name not in (each.name for each in case.card.parties):
            kept = {
                span[:2]
                for each in case.card.parties
                if not each.person
                for span in mentions_of_title(act, each)
            }
            spans += [span[:2] for span in mentions_of_title(act, party) if span[:2] not in kept]
    for name in (NUMBER, UID):
        if (value := case.former.value(name)) and value != case.card.value(name):
            spans += [each.span() for each in re.finditer(rf"(?<![\w-]){re.escape(value)}(?!\d)", act.text)]
    for span in spans:
        yield Finding("leftover", *span, "Осталось от образца или от прежней записи в карточке.")


def other_parties(act: Act) -> Iterator[Finding]:
    """«Истец Петров» in the reasons, when the introduction names only Иванова as the plaintiff."""
    heading_end = act.layout.heading_end
    if not act.layout.facts_marker:
        return
    sides = (roles.ACCUSED,) if _SIDES_CHANGE.search(act.text) else _SIDES
    introduced = [
        (person, party.role)
        for person, party in listed_persons(act, False)
        if person.mentions[0].start < heading_end
    ]
    surnames = {
        name_key(person.name.surname) for person in act.persons if person.mentions[0].start < heading_end
    }
    for person in act.persons:
        role, first = act.roles.get(person), person.mentions[0]
        if (
            role in sides
            and any(each == role for _, each in introduced)
            and person.name.given
            and not act.in_ruling(first.start)
        ):
            named = [
                each for each in person.mentions if roles.role_before(act.text, each, person, False) == role
            ]
            if (
                name_key(person.name.surname) not in surnames
                and named
                and not re.search(
                    r"(?:осужд|обвиняем)\w+\W+$", act.text[max(0, named[0].start - 20) : named[0].start]
                )
            ):
                yield Finding(
                    "leftover",
                    named[0].start,
                    named[0].end,
                    "Во вводной части {role} — другое лицо.",
                    {"role": role},
                )


def other_numbers(act: Act) -> Iterator[Finding]:
    """A case number in the page's header, or a second УИД, that differs from the one in the heading."""
    own = act.own_number
    for number in act.case_numbers:
        if own and number.start() >= act.body_end and _digits(number[0]) != _digits(own[0]):
            yield Finding(
                "leftover", *number.span(), "Во вводной части другой номер: {number}.", {"number": own[0]}
            )
    framing = [
        each
        for each in act.identifiers
        if each.kind == "uid" and not act.layout.heading_end <= each.start < act.layout.ruling_start
    ]
    for uid in framing[1:]:
        first = act.text[framing[0].start : framing[0].end]
        if normal_uid(act.text[uid.start : uid.end]) != normal_uid(first):
            yield Finding(
                "leftover", uid.start, uid.end, "Во вводной части другой номер: {number}.", {"number": first}
            )


def _digits(number: str) -> list[int]:
    """2-0015/27 and 2-15/2027 are one case."""
    return [
        int(each) % 2000 if index > 1 else int(each) for index, each in enumerate(re.findall(r"\d+", number))
    ]
