"""What has changed between two states of a card."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import replace

from editor.case.card.model import Card, Party, name_id


def changed_parties(old: Card, new: Card) -> list[tuple[Party, Party]]:
    """A party is the same by name, or else by role. One that was only added or removed is in no pair."""
    gone, come, pairs = [party for party in old.parties if party.name], list(new.parties), []
    ways: tuple[Callable[[Party], object], ...] = (
        lambda party: (party.name, party.role),
        lambda party: party.name,
        lambda party: name_id(party.role),
    )
    for likeness in ways:
        waiting: dict[object, deque[Party]] = defaultdict(deque)
        for party in come:
            waiting[likeness(party)].append(party)
        matched = [(party, kin.popleft() if (kin := waiting[likeness(party)]) else None) for party in gone]
        pairs += [(party, successor) for party, successor in matched if successor]
        gone = [party for party, successor in matched if not successor]
        left = {id(party) for kin in waiting.values() for party in kin}
        come = [party for party in come if id(party) in left]
    return [(party, successor) for party, successor in pairs if party != successor]


def repeated(card: Card, before: Card, after: Card) -> Card:
    """`card` with the change that made `after` of `before`. Whatever else has changed on it since stays."""
    names = [name for name in {**before.values, **after.values} if before.value(name) != after.value(name)]
    result = card.with_values({name: after.value(name) for name in names})
    sources = {**result.sources, **{name: after.sources[name] for name in names if name in after.sources}}
    if card.parties == before.parties:
        return replace(result, parties=after.parties, sources=sources)
    swaps = [(old, new) for old, new in zip(before.parties, after.parties, strict=False) if old != new]
    parties = tuple(
        next((new for old, new in swaps if old == each and old.role == new.role), each)
        for each in card.parties
    )
    return replace(result, parties=parties, sources=sources)
