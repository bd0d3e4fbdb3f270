"""After the clerk has changed a name, a date, a sum or a gender in one place: the same change elsewhere."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from editor.case.act import Act
from editor.case.card.model import Party
from editor.case.card.reading import listed_persons
from editor.case.card.sums import head_of, sums_of
from editor.document.flat_text import Edit
from editor.drafting.rewriting.figures import date_like, sum_like
from editor.drafting.rewriting.gendered import gendered_words
from editor.drafting.rewriting.retelling import Spot, Swap, retell_person
from ml.facts.analysis import Analysis
from ml.facts.fact import Kind
from ml.facts.numbers import is_numeral
from ml.facts.persons import Mention, Person, names_for
from ml.russian.declension import CASES
from ml.russian.government import CONTEXT, case_odds
from ml.russian.morphology import fold, readings
from ml.russian.names import FullName, NameStyle, shows_gender
from ml.russian.people import name_key

LONGEST_FACT = 200  # a longer change is new text, and no correction
_VERBATIM: tuple[Kind, ...] = ("organisation", "address", "identifier")
_SHORTEST_VERBATIM = 3
_NAME_OR_FIGURE = re.compile(r"[А-ЯЁA-Z\d]")
_LETTERS = re.compile(r"[\w-]*")


class Difference(NamedTuple):
    """The one stretch in which two texts differ, widened to whole words."""

    start: int
    old_end: int
    new_end: int


def difference(old: str, new: str) -> Difference:
    start = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[start:], new[start:])
    while start and old[start - 1].isalnum():
        start -= 1
    while tail and old[len(old) - tail].isalnum():
        tail -= 1
    return Difference(start, len(old) - tail, len(new) - tail)


def may_be_a_correction(old: str, new: str) -> bool:
    """Cheap enough for every pause in typing: something stood there, and now something else does."""
    start, old_end, new_end = difference(old, new)
    was, now = old[start:old_end].strip(), new[start:new_end].strip()
    is_continued = now.startswith(was) and not _LETTERS.fullmatch(now) and not was[-1:].isdigit()
    if old == new or not (was and now) or max(len(was), len(now)) > LONGEST_FACT or is_continued:
        return False
    is_gendered = {each.tag.gender for word in (was, now) for each in readings(word)[:1]} == {"masc", "femn"}
    is_named = _NAME_OR_FIGURE.search(old, max(0, start - 2), old_end + 2) is not None
    return (
        is_named or is_numeral(was.split()[0]) or (is_gendered and was[:2] == now[:2]) or was in ("он", "она")
    )


def same_changes(old: Act, new: Act) -> list[Edit]:
    """Edits of `new`, which is `old` with one fact changed. They start after that place and go round."""
    if not may_be_a_correction(old.text, new.text):
        return []
    change = difference(old.text, new.text)
    for follow in (_dates, _sums, _names, _verbatim, _genders):
        edits = [each for each in follow(old, new, change) if each.text != new.verbatim(*each[:2])]
        if edits:
            return sorted(edits, key=lambda each: (each.end <= change.start, each.start))
    return []


def _touches(start: int, end: int, change_start: int, change_end: int) -> bool:
    return start < change_end and change_start < end


def _dates(old: Act, new: Act, change: Difference) -> Iterator[Edit]:
    was = [each for each in old.dates if _touches(each.start, each.year_end, change.start, change.old_end)]
    now = [each for each in new.dates if _touches(each.start, each.year_end, change.start, change.new_end)]
    if len(was) == len(now) == 1 and (day := now[0].value) and was[0][2:5] != now[0][2:5]:
        for each in (each for each in new.dates if each[2:5] == was[0][2:5]):
            yield Edit(
                each.start, each.year_end, date_like(new.verbatim(each.start, each.year_end), each, day)
            )


def _sums(old: Act, new: Act, change: Difference) -> Iterator[Edit]:
    """Two sums of one size are two facts when they are for different things."""
    sums = sums_of(new)
    was = [each for each in sums_of(old) if _touches(each.start, each.end, change.start, change.old_end)]
    now = [each for each in sums if _touches(each.start, each.end, change.start, change.new_end)]
    if not len(was) == len(now) == 1:
        return
    value = now[0].value if now[0].value != was[0].value else now[0].in_words
    if not value or value == was[0].value:
        return
    if now[0].in_words not in (None, now[0].value):
        yield Edit(*now[0][:2], sum_like(new.verbatim(*now[0][:2]), value))
    head, is_round = head_of(old, was[0]), was[0].value % 100 == 0
    for each in sums:
        if each.value == was[0].value and each is not now[0]:
            heads = {head, head_of(new, each)} - {"Сумма", "Всего"}
            if len(heads) < 2 or not is_round:
                yield Edit(*each[:2], sum_like(new.verbatim(*each[:2]), value))


def _verbatim(old: Act, new: Act, change: Difference) -> Iterator[Edit]:
    """A company's name, an address or a number, which read the same wherever they stand."""
    for fact in old.facts(*_VERBATIM):
        if fact.start <= change.start and change.old_end <= fact.end:
            was = old.text[fact.start : fact.end]
            now = new.verbatim(fact.start, fact.end + change.new_end - change.old_end)
            opening = (
                '(?<=[«"“])' if fact.kind == "organisation" and old.text[fact.start - 1] in '«"“' else ""
            )
            if len(was) >= _SHORTEST_VERBATIM:
                for match in re.finditer(rf"{opening}(?<![\w/-]){re.escape(was)}(?![\w/-])", new.text):
                    if not _touches(*match.span(), change.start, change.new_end):
                        yield Edit(*match.span(), now)
            return


def _swap(old: Act, person: Person, name: FullName) -> Swap:
    cast = dict(listed_persons(old, everyone=True))
    party = cast.get(person, Party("лицо", person.name.written()))
    was = replace(party, name=person.name.written())  # «ИП» stays where it stands
    now = Party(party.role, name.written(), "femn" if name.female else "masc")
    now = replace(now, forms={case: now.written(case) for case in CASES})
    return Swap(was, now, "", sum(each.role == party.role for each in cast.values()) == 1)


def _surnames(old: Act, person: Person, name: FullName) -> Iterator[Spot]:
    """The given names and the initials stay as each place has them."""
    for mention in (each for each in person.mentions if each.surname and not each.rivals):
        start = old.text.index(mention.surname, mention.start)
        surname = name.written(person.case_of(mention, old.text), "surname")
        yield Spot(
            start,
            start + len(mention.surname),
            text=surname.upper() if mention.surname.isupper() else surname,
        )


def _retold(old: Act, new: Act, change: Difference, person: Person, name: FullName) -> Iterator[Edit]:
    """What may belong to a namesake or to a thing is left out. Of two possible cases, the likelier is offered."""
    swap = _swap(old, person, name)
    if replace(name, surname="") == replace(person.name, surname=""):
        spots = _surnames(old, person, name)
    else:
        spots = retell_person(old, person, swap) if swap.new.person else iter(())
    for start, end, field, text in spots:
        if field and field.words and old.text[start:end] not in field.words:
            text = field.words[0]
        if text and text != old.text[start:end] and not _touches(start, end, change.start, change.old_end):
            shift = (change.new_end - change.old_end) * (start >= change.old_end)
            yield new.fitted(start + shift, end + shift, text)


def _names(old: Act, new: Act, change: Difference) -> Iterator[Edit]:
    was = [
        each for each in old.mentions if _touches(each[0].start, each[0].end, change.start, change.old_end)
    ]
    if len(was) != 1:
        return
    (mention, person), line = was[0], new.text.rfind("\n", 0, change.start) + 1
    paragraph = new.text[line : change.new_end + CONTEXT]
    surnames = {name_key(word) for word in paragraph[mention.start - line :].split()[:1] if mention.surname}
    now = [
        each
        for each, _ in Analysis(paragraph, () if mention.initials_first else surnames).mentions
        if _touches(each.start + line, each.end + line, change.start, change.new_end)
    ]
    name = _name_typed(old, person, mention, now[0]) if len(now) == 1 else None
    # Putting one participant in place of another mends that one place.
    if name and not any(_is_same(name, each.name) for each in old.persons):
        yield from _retold(old, new, change, person, name)


def _is_same(name: FullName, other: FullName) -> bool:
    style: NameStyle = "short" if min(len(name.given), len(other.given)) < 2 else "full"
    return name.female == other.female and fold(name.written(style=style)) == fold(other.written(style=style))


def _name_typed(old: Act, person: Person, was: Mention, now: Mention) -> FullName | None:
    """The person's name, with the parts that the clerk has retyped."""
    before, after = old.text[max(0, was.start - CONTEXT) : was.start], old.text[was.end : was.end + CONTEXT]
    needed, had = case_odds(before, after), person.cases(was)
    names = [
        (needed[case], name.female == person.name.female, name)
        for case in (CASES if name_key(was.surname) == name_key(now.surname) else had)  # a mended ending
        for name in names_for(now, case)
    ]
    if not names or was.style != now.style or len(was.letters) != len(now.letters):  # it is still being typed
        return None
    typed, own = max(names, key=lambda each: each[:2])[2], person.name
    if not now.given and fold(own.initials).startswith(now.letters):
        if typed.female != own.female and len(own.given) > 1:
            return replace(typed, given=own.given[:1], patronymic=own.patronymic[:1])
        typed = replace(typed, given=own.given, patronymic=own.patronymic)
    return replace(typed, surname=typed.surname or own.surname)


def _genders(old: Act, new: Act, change: Difference) -> Iterator[Edit]:
    """«Обратился» has become «обратилась», so the other words of that person follow."""
    was, now = old.text[change.start : change.old_end], new.text[change.start : change.new_end]
    if not (was.isalpha() and now.isalpha()):
        return
    line = old.text.rfind("\n", 0, change.start)
    near = {person for each, person in old.mentions if line < each.start < change.start + CONTEXT}
    for person in (each for each in old.persons if each in near or each in old.roles):
        swap = _swap(old, person, person.name)
        for word, _ in gendered_words(old, person, swap.old.role, swap.is_only_one):
            if word.start == change.start and fold(now) == fold((word.feminine, word.masculine)[word.female]):
                if name := _in_gender(person.name, not word.female):
                    yield from _retold(old, new, change, person, name)
                return


def _in_gender(name: FullName, female: bool) -> FullName | None:
    """None for «Иванов Иван», who needs another name; for «Иванов И.И.» only the ending changes."""
    if not shows_gender(name):
        return replace(name, female=female)
    if len(name.given) > 1 or name.female == female:
        return None
    endings = (("ий", "ая"), ("ой", "ая"), ("ый", "ая"), ("", "а"))
    was, now = next(
        (pair if female else pair[::-1]) for pair in endings if name.surname.endswith(pair[not female])
    )
    return replace(name, surname=name.surname.removesuffix(was) + now, female=female)
