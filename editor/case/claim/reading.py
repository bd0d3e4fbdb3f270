"""The card that a claim gives."""

import re

from editor.case import roles
from editor.case.card import model
from editor.case.card.details import find_details
from editor.case.card.model import Card, Party
from editor.case.card.reading import with_details
from editor.case.claim.contract import find_contract
from editor.case.claim.dates import find_own_date, find_period
from editor.case.claim.family import find_marriage, find_share, with_children
from editor.case.claim.money import find_money
from editor.case.claim.outline import find_outline
from editor.case.claim.parties import find_parties
from editor.case.claim.subject import find_subject
from editor.case.claim.wording import Found, find_court, find_demands, find_number, without_total
from editor.case.papers.paper import Paper

_ACCOUNT = re.compile(r"(?:лицев\w+ сч[её]т\w*|\bл/сч?\b)[ :№]*(\d[\d-]{3,})", re.IGNORECASE)


def read_claim(paper: Paper) -> Card:
    text, outline, details = paper.text, find_outline(paper.text), find_details(paper.act)
    court = find_court(text, outline)
    parties, of_court = find_parties(paper, outline, details, court[1:] if court else (0, 0))
    if court:
        addressee = Party(roles.COURT, court[0], sources={"": paper.source(*court[1:])})
        parties.insert(0, with_details(addressee, of_court, paper))
    demands = list(find_demands(text, outline))
    asked = (
        ("\n".join(without_total(each[0]) for each in demands), demands[0][1], demands[0][2])
        if demands
        else None
    )
    filed = find_own_date(paper, outline, details, {each.detail(model.BIRTH_DATE) for each in parties})
    subject = find_subject(text, outline)
    contract, doubts = find_contract(paper, outline, details)
    doubts |= {model.SUBJECT: subject.doubt if subject else "", model.DEMANDS: outline.prayer.doubt}
    read: dict[str, Found | None] = {
        model.NUMBER: find_number(text, outline),
        model.PERSONAL_ACCOUNT: (account[1], *account.span(1))
        if (account := _ACCOUNT.search(text))
        else None,
        model.SUBJECT: subject[:3] if subject else None,
        model.SHARE: find_share(text, outline),
        model.DEMANDS: asked,
        model.CLAIM_DATE: filed,
        **contract,
        **dict(find_period(paper, outline)),
        **dict(find_marriage(paper, details)),
    }
    entries = [
        (name, found[0], paper.source(*found[1:], doubts.get(name, "")))
        for name, found in read.items()
        if found and found[0]
    ]
    entries += find_money(paper, outline, details)
    return Card(
        tuple(with_children(parties, paper, details, filed[0] if filed else "")),
        {name: value for name, value, _ in entries},
        sources={name: source for name, _, source in entries},
    )
