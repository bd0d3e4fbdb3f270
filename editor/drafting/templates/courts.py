"""The wording that follows from the kind of court: the opening, the signature and the court of appeal."""

import re
import tomllib
from dataclasses import replace
from functools import cache, lru_cache

from editor.case import roles
from editor.case.card.model import Card, CourtKind, Party
from editor.drafting.templates.fields import Field
from ml.russian.morphology import fold
from ml.russian.names import NameStyle
from ml.russian.titles import decline_title
from resources import ROOT

# ГПК 320.1 and 331, АПК 258.
_HEARS_APPEALS: dict[CourtKind, CourtKind] = {
    "peace": "district",
    "district": "regional",
    "arbitrazh": "arbitrazh",
}
_DISTRICT_OF_A_CITY = re.compile(r"([А-ЯЁ][\w-]+)ого (?:судебного )?района (?:г\.|города) ?([А-ЯЁ][\w-]+)")
_REGION = re.compile(r"([А-ЯЁ][\w-]+[сц]к)(?:ой (области)|ого края)\b")
_REPUBLIC = re.compile(r"\w+ской Республики|Республики [А-ЯЁ][^,]*$")
_STRESSED_ENDING = (
    "Тверск",
    "Костромск",
    "Городск",
    "Морск",
    "Донск",
    "Заводск",
)  # «Тверской», not «Тверский»


@cache
def _capitals() -> dict[str, str]:
    return dict(tomllib.loads((ROOT / "templates" / "regional-courts.toml").read_text("utf-8")))


def as_court(court: Party) -> Party:
    """A justice of the peace is the court, whichever way the card names the office."""
    if fold(court.name).startswith("судебный участок"):
        return replace(court, name=f"мировой судья {_lowered(decline_title(court.name, 'gent'))}", forms={})
    return replace(court, name=_lowered(court.name)) if fold(court.name).startswith("мировой") else court


def _lowered(name: str) -> str:
    return name[:1].lower() + name[1:]


def _court_and_judges(card: Card) -> tuple[Party | None, list[Party]]:
    court = next((as_court(each) for each in card.in_role(roles.COURT) if each.name), None)
    return court, [each for each in card.in_role(roles.JUDGE) if each.name]


def judge_title(card: Card) -> str | None:
    if not any(each.name for each in card.in_role(roles.COURT)):
        return None
    return "мировой судья" if card.court_kind == "peace" else "судья"


def single_judge(card: Card, style: NameStyle) -> str | None:
    """«судья Заволжского районного суда Орлова Н.П.», for what a judge does outside a hearing."""
    court, judges = _court_and_judges(card)
    if not court or not judges:
        return None
    office = court.written() if card.court_kind == "peace" else f"судья {court.written('gent')}"
    return f"{office} {judges[0].written('nomn', style)}"


def bench(card: Card, style: NameStyle) -> str | None:
    """«Заволжский районный суд в составе председательствующего судьи Орловой Н.П.»."""
    court, judges = _court_and_judges(card)
    if card.court_kind == "peace":
        return single_judge(card, style)
    names = [each.certain("gent", style) or "" for each in judges]
    if not court or not names or not all(names):
        return None
    first, *others = names
    presides = "" if card.court_kind == "arbitrazh" and not others else "председательствующего "
    rest = f", {'судей' if len(others) > 1 else 'судьи'} {', '.join(others)}" if others else ""
    return f"{court.written()} в составе {presides}судьи {first}{rest}"


def without_the_judge(name: str, card: Card, style: NameStyle) -> str | None:
    """An opening as separate fields, so that a known court is written out while the judge is not yet known."""
    court, judges = _court_and_judges(card)
    if not court or judges or name not in ("состав суда", "судья и суд"):
        return None
    if card.court_kind == "peace":
        return f"[Суд] {Field('Судья', style=style)}"
    if name == "судья и суд":
        return f"[Должность судьи] [Суд, род.] {Field('Судья', style=style)}"
    presides = "председательствующего " * (card.court_kind != "arbitrazh")
    return f"[Суд] в составе {presides}судьи {Field('Судья', 'gent', style)}"


def court_of_appeal(card: Card) -> list[Party]:
    """The card's own, unless it cannot hear appeals from this court, as one left from another case may not."""
    named = [each for each in card.in_role(roles.APPEAL_COURT) if each.name]
    court, kind = _court_and_judges(card)[0], card.court_kind
    if not court or not kind:
        return named
    if named and named[0].name != court.name:
        their_kind = Card((Party(roles.COURT, named[0].name),)).court_kind
        if their_kind in (None, _HEARS_APPEALS.get(kind)) or kind == "regional":
            return named
    name = _implied(court.name, kind)
    return [Party(roles.APPEAL_COURT, name)] if name else []


def _adjective(stem: str) -> str:
    return stem + ("ой" if stem in _STRESSED_ENDING else "ий" if stem.endswith("к") else "ый")


@lru_cache(maxsize=64)
def _implied(court: str, kind: CourtKind) -> str:
    """Only where the name leaves no doubt: a town may have a «районный», a «городской» or a «межрайонный» court."""
    if kind == "peace":
        # Moscow's districts do not match its courts.
        found = _DISTRICT_OF_A_CITY.search(court)
        if found and found[2] in _capitals() and found[2] != "Москвы":
            return f"{_adjective(found[1])} районный суд г. {found[2]}"
    if kind != "district" or "военн" in court:
        return ""
    if region := _REGION.search(court):
        return f"{_adjective(region[1])} {'областной' if region[2] else 'краевой'} суд"
    if republic := _REPUBLIC.search(court):
        return f"Верховный Суд {republic[0]}"
    return next((name for city, name in _capitals().items() if court.endswith((f" {city}", f".{city}"))), "")
