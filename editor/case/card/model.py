"""The facts of one case, as the clerk enters them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from editor.case import roles
from ml.facts.dates import parse_date, write_date
from ml.russian.declension import Case
from ml.russian.morphology import fold
from ml.russian.names import FullName, NameStyle, parse_name
from ml.russian.titles import Gender, decline_title, title_gender

NUMBER, UID, DATE, CITY = "Номер дела", "УИД", "Дата", "Город"
PROFILE_ROLES = (roles.COURT, roles.JUDGE, roles.SECRETARY, roles.APPEAL_COURT)
# A template's field takes a party of a kindred role when the card has none of its own.
_KINDRED_ROLES = (
    (roles.PLAINTIFF, "административный истец", "заявитель", "взыскатель"),
    (roles.DEFENDANT, "административный ответчик", "должник", "заинтересованное лицо"),
    (roles.ACCUSED, roles.OFFENDER, "обвиняемый", "осужденный", "лицо, привлекаемое к ответственности"),
    (roles.COUNSEL, "адвокат"),
    (roles.PROSECUTOR, "государственный обвинитель"),
)
_SAME_ROLES = {
    "истица": "истец",
    "ответчица": "ответчик",
    "подсудимая": "подсудимый",
    "потерпевшая": "потерпевший",
}
CASE_ROLES = (
    *(role for kindred in _KINDRED_ROLES[:2] for role in kindred),
    roles.THIRD_PARTY, "представитель истца", "представитель ответчика", roles.REPRESENTATIVE,
    roles.ACCUSED, roles.OFFENDER, "потерпевший", roles.COUNSEL, roles.PROSECUTOR, "свидетель", "эксперт", "лицо",
)  # fmt: skip
_TRADERS = ("ип ", "индивидуальный предприниматель ")


@lru_cache(maxsize=1024)
def name_id(name: str) -> str:
    """The spelling under which the names of roles and fields are compared."""
    folded = " ".join(fold(name).split())
    return _SAME_ROLES.get(folded, folded)


def is_role(name: str) -> bool:
    return any(name_id(name) in each for each in (PROFILE_ROLES, CASE_ROLES, *_KINDRED_ROLES))


@dataclass(frozen=True)
class Party:
    """A person, a company or a court. `name` is in the nominative."""

    role: str
    name: str
    gender: Gender | None = None  # None: as the name suggests
    forms: Mapping[Case, str] = field(
        default_factory=dict
    )  # the clerk's corrections of `name` in other cases
    details: Mapping[str, str] = field(default_factory=dict)  # «адрес», «дата рождения», «ИНН»

    @cached_property
    def trade(self) -> str:
        """«ИП» or «индивидуальный предприниматель», if the name starts so."""
        return next((self.name[: len(each) - 1] for each in _TRADERS if fold(self.name).startswith(each)), "")

    @cached_property
    def person(self) -> FullName | None:
        name, female = self.name[len(self.trade) :], {"masc": False, "femn": True}.get(self.gender or "")
        if self.gender in ("neut", "plur"):
            return None
        return parse_name(name, female) or (
            parse_name(name.title(), female) if len(name.split()) == 3 and name.islower() else None
        )

    @property
    def agrees_as(self) -> Gender:
        if self.person:
            return "femn" if self.person.female else "masc"
        return self.gender or title_gender(self.name)

    def written(self, case: Case = "nomn", style: NameStyle = "full") -> str:
        corrected = self.forms.get(case)
        if corrected and (style == "full" or not self.person):
            return corrected
        if not self.person:
            return decline_title(self.name, case)
        name = self.person.written(case, style)
        if corrected:
            automatic = replace(self, forms={}).written(case).split()
            swaps = dict(zip(automatic, corrected.split(), strict=False))
            name = " ".join(swaps.get(word, word) for word in name.split())
        if not self.trade or style not in ("full", "short"):
            return name
        return f"{decline_title(self.trade, case) if style == 'full' else 'ИП'} {name}"


@dataclass(frozen=True)
class Card:
    parties: tuple[Party, ...] = ()  # the court and the bench too
    values: Mapping[str, str] = field(default_factory=dict)  # the number, dates, sums, and any other field

    def in_role(self, role: str, or_kindred: bool = True) -> list[Party]:
        wanted = name_id(role)
        kindred = next((each for each in _KINDRED_ROLES if wanted in each and or_kindred), ())
        for candidate in (wanted, *kindred):
            if found := [party for party in self.parties if name_id(party.role) == candidate]:
                return found
        return []

    def value(self, name: str) -> str:
        return look_up(self.values, name)

    def profile(self) -> Card:
        """What stays the same from case to case."""
        bench = tuple(party for party in self.parties if party.role in PROFILE_ROLES)
        return Card(bench, {CITY: self.value(CITY)} if self.value(CITY) else {})

    def for_another_act(self) -> Card:
        """The same case without this act's own date and sums."""
        return Card(
            self.parties,
            {name: self.value(name) for name in (NUMBER, UID, CITY, "Предмет иска") if self.value(name)},
        )

    def over(self, defaults: Card) -> Card:
        """This card, with what it lacks taken from `defaults`."""
        own = {name_id(party.role) for party in self.parties if party.name}
        added = [party for party in defaults.parties if name_id(party.role) not in own]
        kept = [
            party for party in self.parties if party.name or party.role not in {each.role for each in added}
        ]
        missing = {name: value for name, value in defaults.values.items() if not self.value(name)}
        return Card((*added, *kept), {**self.values, **missing})

    def facts(self) -> tuple[str, ...]:
        """Plain strings for the suggestions."""
        values = [
            *self.values.values(),
            *(value for party in self.parties for value in party.details.values()),
        ]
        dates = [write_date(date) for value in values if (date := parse_date(value))]
        names = [party.person.written() if party.person else party.name for party in self.parties]
        return tuple(dict.fromkeys(filter(None, (*names, *values, *dates))))


def look_up(values: Mapping[str, str], name: str) -> str:
    return next((value for key, value in values.items() if name_id(key) == name_id(name) and value), "")
