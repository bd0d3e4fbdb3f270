"""A claim's sums on the card: its price, the duty, and each part of what is asked."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal

from editor.case.card import model
from editor.case.card.details import Detail
from editor.case.card.model import Source
from editor.case.card.reading import FreeNames
from editor.case.claim.asked import BESIDE_THE_PRICE, find_asked
from editor.case.claim.figures import Figure, find_figures
from editor.case.claim.outline import Outline
from editor.case.claim.words import is_infinitive
from editor.case.papers.paper import Paper
from ml.facts.amounts import write_amount
from ml.russian.titles import decline_title, is_title

_ADDED_UP = re.compile(r" ?\+[^\n=]{1,60}= ?")
_IS_THE_PRICE = re.compile(r"[^\d\n.]{0,20}цена иска", re.IGNORECASE)  # «316 000 руб., такова и цена иска»
_LENT = re.compile(
    r"(?:кредит|за[её]м|займ|лимит)\w*(?: \w+){0,3} (?:в (?:сумме|размере)|на сумму) $|лимитом $",
    re.IGNORECASE,
)
_RATE = re.compile(r"\d{1,3}(?:[.,]\d{1,3})? ?(?:%|процент\w*) (?:годовых|в день)")
_PHRASE = re.compile(r"(?:[а-яё-]+ ?)+", re.IGNORECASE)
_FILLER = re.compile(
    r"(?: (?:в (?:общей )?(?:размере|сумме)|на сумму|составля\w+|за|по|на|в|с))+ ?$", re.IGNORECASE
)


def _name_of(part: Figure) -> str:
    """«Земельный налог», from the words beside the sum."""
    phrases = [_FILLER.sub("", each[0].lower().strip()) for each in _PHRASE.finditer(part.words)]
    for words in (phrase.split() for phrase in phrases):
        for start in range(len(words)):
            title = " ".join(words[start : start + 5])
            if (
                not is_infinitive(words[start])
                and words[start] not in ("ответчика", "истца", "пользу", "должника")
                and len(words[start]) > 3
                and is_title(title, ("nomn", "accs"))
            ):
                return _FILLER.sub("", decline_title(title, "nomn", ("nomn", "accs"))).capitalize()
    return part.head


def _price(text: str, figures: list[Figure]) -> Figure | None:
    called = (each for each in figures if each.head == model.CLAIM_PRICE)
    return next(called, None) or next(
        (each for each in figures if _IS_THE_PRICE.match(text, each.amount.end)), None
    )


def _duties(text: str, figures: list[Figure]) -> list[Figure]:
    """Of «4 000 + 3 000 = 7 000 руб.», the result."""
    duties = [each for each in figures if each.head == model.DUTY]
    added = (
        each for each in figures if duties and _ADDED_UP.fullmatch(text, duties[0].amount.end, each.start)
    )
    return list(added)[:1] or duties


def _adds_up(stated: Figure, parts: list[Figure], duties: list[Figure]) -> bool:
    """A price leaves out costs, and often moral harm and the fine. A total may even have the duty."""
    counted = [*parts, *duties[:1]]
    return any(
        stated.value == sum(each.value for each in counted if each.head not in BESIDE_THE_PRICE[:left_out])
        for left_out in range(len(BESIDE_THE_PRICE) + 1)
    )


def find_money(paper: Paper, outline: Outline, details: list[Detail]) -> Iterator[tuple[str, str, Source]]:
    """Several sums of one kind are given each under its own name, and added up under the kind's."""

    def entry(name: str, found: Figure, doubt: str = "") -> tuple[str, str, Source]:
        if found.amount.in_words not in (None, found.value):
            doubt = "Цифры и слова расходятся"
        return name, write_amount(found.value), paper.source(*found.amount[:2], doubt)

    def doubt_of(part: Figure) -> str:
        """A sum is sure if it adds up with the rest, or if the demands give it and something bears it out."""
        if stated and is_balanced and (part.head not in BESIDE_THE_PRICE or outline.is_demanded(part.start)):
            return ""
        if stated and not is_balanced:
            return "Не сходится с ценой иска"
        if not outline.is_demanded(part.start) and part.value not in demanded:
            return "" if is_split else "В требованиях эта сумма не названа"
        is_borne_out = mentions[part.value] > 1 or (part.head != model.SUM and not part.is_bare)
        return "" if is_borne_out else "Сумма названа один раз, сверить не с чем"

    text, figures = paper.text, find_figures(paper, outline, details)
    price, duties = _price(text, figures), _duties(text, figures)
    parts, total = find_asked(text, outline, figures, price)
    stated, mentions = price or total, Counter(each.value for each in figures)
    demanded = {each.value for each in figures if outline.is_demanded(each.start)}
    is_balanced = stated is not None and _adds_up(stated, parts, duties)
    is_split = total is not None and _adds_up(total, parts, duties)
    if stated:
        yield entry(model.CLAIM_PRICE, stated, "Не равна сумме требований" * bool(parts and not is_balanced))
    by_kind: dict[str, list[Figure]] = defaultdict(list)
    for part in parts:
        by_kind[part.kind].append(part)
    names = FreeNames(*by_kind, model.SUM, model.CLAIM_PRICE, model.DUTY, model.DEMANDS, model.CONTRACT)
    for kind, kin in by_kind.items():
        whole = kin[0].amount._replace(value=sum((each.value for each in kin), Decimal()), in_words=None)
        yield entry(kind, kin[0] if len(kin) == 1 else kin[0]._replace(amount=whole), max(map(doubt_of, kin)))
        yield from (entry(names.take(_name_of(each)), each, doubt_of(each)) for each in kin if len(kin) > 1)
    if duties:
        differ = len({each.value for each in duties}) > 1
        yield entry(model.DUTY, duties[0], "В иске названы разные суммы" * differ)
    lent = (each for each in figures if _LENT.search(text, max(0, each.start - 70), each.start))
    yield from (entry(model.CONTRACT_SUM, each) for each in list(lent)[:1] if each.start < outline.asking)
    if rate := _RATE.search(text, 0, outline.asking):
        yield model.RATE, rate[0], paper.source(*rate.span())
