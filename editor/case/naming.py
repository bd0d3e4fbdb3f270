"""The name that a document is offered on its first save."""

import re

from editor.case.card.model import NUMBER, PROFILE_ROLES, Card, Party

_LONGEST_SIDE = 30


def _short(party: Party) -> str:
    quoted = re.findall(r"[«\"“]([^«»\"“”]+)", party.name)
    name = party.person.surname if party.person else quoted[0] if quoted else party.name
    return name if len(name) <= _LONGEST_SIDE else name[:_LONGEST_SIDE].rpartition(" ")[0]


def proposed_name(card: Card, title: str) -> str:
    """«2-15-2027 Решение Иванова - Луч»: the number first, so that a case's files stand together."""
    sides: dict[str, str] = {}
    for party in card.parties:
        if party.name and party.role not in PROFILE_ROLES and not party.role.startswith("представитель"):
            sides.setdefault(party.role, _short(party))
    number = re.sub(r"[/\\]", "-", card.value(NUMBER))
    return " ".join(filter(None, (number, title, " - ".join(list(sides.values())[:2]))))
