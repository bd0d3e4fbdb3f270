"""Where an act names a party of the card."""

import re

from editor.case.act import Act
from editor.case.card.courts import COURT_NAME, court_in_nominative
from editor.case.card.model import Party
from ml.facts.persons import Person
from ml.russian.declension import CASES, Case
from ml.russian.government import CONTEXT, case_odds
from ml.russian.morphology import fold
from ml.russian.names import shows_gender
from ml.russian.people import name_key
from ml.russian.titles import is_title

# Enough to tell a court, whether «РБ» or «Республики Башкортостан» follows.
_COURT_ITSELF = re.compile(r"\S+ (?:районный|городской|межрайонный|областной|краевой) суд\b")
_QUOTED = re.compile(r"[«\"“]([^«»\"“”]+)[»\"”]*\s*$")
# The legal form before a quoted name, abbreviated or in full.
_LEGAL_FORM = re.compile(
    r"(?:(?:\b[А-ЯЁ]{2,6}\s*){1,3}"
    r"|(?i:\b(?:(?:публичн|непубличн|открыт|закрыт|страхов|акционерн|муниципальн|государственн|федеральн"
    r"|бюджетн|унитарн|каз[её]нн"
    r"|автономн|некоммерческ|потребительск|садов|областн|краев)[а-я]{2,3}\s+)*"
    r"(?:обществ|предприяти|учреждени|кооператив|товариществ|организаци|фонд|компани|банк)[а-я]{0,2}"
    r"(?:\s+с\s+ограниченной\s+ответственностью|\s+собственников\s+\w+)?)\s*(?:[А-ЯЁ]{2,6}\s*)?)"
    r"(?:[«\"“][^«»\"“”\n]{1,40}\s)?$"
)


def persons_named(act: Act, party: Party) -> list[Person]:
    """The persons of the act whose surname, initials and gender fit the party's."""
    name = party.person
    if name is None:
        return []
    keys = {name_key(party.written(case, "surname")) for case in CASES}

    def fits(person: Person) -> bool:
        found = person.name
        pairs = ((found.given, name.given), (found.patronymic, name.patronymic))
        return (
            name_key(found.surname) in keys
            and all(
                name_key(a) == name_key(b) if min(len(a), len(b)) > 1 else fold(a[:1]) == fold(b[:1])
                for a, b in pairs
                if a and b
            )
            and (
                not shows_gender(found)
                or all(any(female == name.female for female, _ in each.forms) for each in person.mentions)
                or found.female == name.female
            )
        )

    return [person for person in act.persons if fits(person)]


def _loosely(words: str) -> str:
    """A pattern that forgives other quotes, spaces and ё, and «города» for «г.»."""
    pieces = {" ": r"\s*", "е": "[её]", "ё": "[её]", **dict.fromkeys('«»"“”', '[«»"“”]')}
    parts = re.split(r"\b(?:г\.|гор\.|города\b)", " ".join(words.split()))
    return r"(?:г\.|гор\.|города\b)\s*".join(
        "".join(pieces.get(sign, re.escape(sign)) for sign in part) for part in parts
    )


def _cases_of(title: str) -> list[Case]:
    return [case for case in CASES if is_title(title, (case,))] or list(CASES)


def mentions_of_title(act: Act, party: Party) -> list[tuple[int, int, dict[Case, float]]]:
    """Spans that name a company or a court, legal form included, and the odds of each one's case."""
    text, found = act.text, dict[tuple[int, int], list[Case]]()
    for case in CASES if party.name.strip() else ():
        for match in re.finditer(rf"(?<!\w){_loosely(party.written(case))}(?!\w)", text, re.IGNORECASE):
            found.setdefault(match.span(), []).append(case)
    own_name = _COURT_ITSELF.match(party.name)
    for match in COURT_NAME.finditer(text) if own_name else ():
        if own_name and court_in_nominative(match[0]).lower().startswith(own_name[0].lower()):
            found = {
                span: cases for span, cases in found.items() if not match.start() <= span[0] < match.end()
            }
            found[match.span()] = _cases_of(match[0])
    quoted = _QUOTED.search(party.name)
    for match in (
        re.finditer(rf"[«\"“]\s*{_loosely(quoted[1])}\s*[»\"”]+", text, re.IGNORECASE) if quoted else ()
    ):
        form = _LEGAL_FORM.search(text, max(0, match.start() - 130), match.start())
        if form and not any(start <= match.start() < end for start, end in found):
            found[form.start(), match.end()] = _cases_of(text[form.start() : match.end()])
    return [
        (start, end, case_odds(text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT], cases))
        for (start, end), cases in sorted(found.items())
    ]
