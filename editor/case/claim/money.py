"""A claim's sums: its price, the duty, and each part of what is asked."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

from editor.case.card import model, sums
from editor.case.card.model import Source
from editor.case.card.reading import FreeNames
from editor.case.card.sums import head_in, purpose_of, sums_of
from editor.case.claim.outline import Outline, is_infinitive
from editor.case.papers.paper import Paper
from ml.facts.amounts import Amount, parse_amount, write_amount
from ml.facts.spans import Cover
from ml.russian.titles import decline_title, is_title

_BARE = re.compile(
    r"(?<![\d.,/№-])(?:(?:\d{1,3}(?: \d{3})+|\d+)[.,]\d\d|\d{1,3}(?: \d{3})+|(?<=: )\d{3,9}"
    r"|(?!(?:19|20)\d\d\b)\d{4,8})"
    r"(?![\d/%-]|[.,]\d| ?(?:%|×|[xх*] |кв|дн|год|г\.))"
)
_LABELLED = re.compile(r"(?:[а-яё)]|руб\.)(?: ?[:–—=-])? (?:RUB |₽ ?|руб\. )?$", re.IGNORECASE)
# A sum that a demand only reckons from, or that is paid by the day.
_NOT_ASKED_BEFORE = re.compile(
    r"(?:начальн\w+ (?:продажн\w+ )?(?:цен|стоимост)\w+[^\d]{0,50}|из расч[её]та|исходя из[^\d]{0,40}"
    r"|на сумму (?:основного )?долга[^\d]{0,15}"
    r"|лимит\w*[^\d]{0,20}|оклад\w*[^\d]{0,20}|\b(?:доход|пенси)\w*[^\d]{0,20}|стоимостью|вместо|но не более)\W*$",
    re.IGNORECASE,
)
_NOT_ASKED_AFTER = re.compile(r" ?(?:в|за каждый) (?:день|месяц|сутки)")
_A_NUMBER = re.compile(r"(?:сч[её]т|договор|номер|поручени|чек|квитанци|ИНН|карт)\w*\W*$", re.IGNORECASE)
_ALL_OF_THEM = re.compile(
    r"указанн|перечисленн|названн|эти сумм|\bвс[её]\b|по (?:таблице|расч[её]ту)|согласно расч", re.IGNORECASE
)
_SPENT = re.compile(
    r"потра[тч]|[уо]платил|заплатил|обош[её]?л|стоил|внес|передал|перев[её]л|перечислил", re.IGNORECASE
)
_MONTH = r"(?i)январ|феврал|март|апрел|\bма[йяе]\b|июн|июл|август|сентябр|октябр|ноябр|декабр|\d\d\.\d{4}"
_ADDED_UP = re.compile(r" ?\+[^\n=]{1,60}= ?")
_MONTHLY = re.compile(r"алимент|содержани", re.IGNORECASE)
_OWED = re.compile(r"не (?:оплач|уплач|возвращ|выплач|вернул)|взял|занял|одолжил|недоплат|=", re.IGNORECASE)
_LENT = re.compile(
    r"(?:кредит|за[её]м|займ|лимит)\w*(?: \w+){0,3} (?:в (?:сумме|размере)|на сумму) $|лимитом $",
    re.IGNORECASE,
)
_RATE = re.compile(r"\d{1,3}(?:[.,]\d{1,3})? ?(?:%|процент\w*) (?:годовых|в день)")
_PRINCIPAL = (model.SUM, sums.DEBT, sums.HARM, sums.PRICE)
_BESIDE_THE_PRICE = (model.DUTY, model.COSTS, model.MORAL_HARM, model.FINE)
_MOST_CANDIDATES, _MOST_PARTS = 14, 7  # bound the search for the parts of a total
_PHRASE = re.compile(r"(?:[а-яё-]+ ?)+", re.IGNORECASE)
_FILLER = re.compile(
    r"(?: (?:в (?:общей )?(?:размере|сумме)|на сумму|составля\w+|за|по|на|в|с))+ ?$", re.IGNORECASE
)


class _Sum(NamedTuple):
    amount: Amount
    head: str
    words: str

    @property
    def value(self) -> Decimal:
        return self.amount.value


def _all_sums(paper: Paper) -> list[_Sum]:
    """Also figures without «руб.», where a label says that they are money."""
    text, money = paper.text, sums_of(paper.act)
    taken = Cover(text, (*money, *paper.act.dates))
    for bare in _BARE.finditer(text):
        label = re.split(r"[\d;\n]", text[max(0, bare.start() - 60) : bare.start()])[-1]
        is_money = (
            _LABELLED.search(label)
            and (head_in(label, 0, len(label)) != model.SUM or _MONTHLY.search(label))
            and not _A_NUMBER.search(label)
        )
        if is_money and not taken.touches(*bare.span()) and (value := parse_amount(bare[0])):
            money.append(Amount(*bare.span(), value))
    money.sort()
    purposes = ((each, purpose_of(paper.act, each, money)) for each in money)
    return [_Sum(each, head, text[start:end]) for each, (head, start, end) in purposes]


def _is_asked(text: str, found: _Sum) -> bool:
    start, end = found.amount[:2]
    is_rate = _NOT_ASKED_AFTER.match(text, end) and not _MONTHLY.search(found.words)
    return not is_rate and not _NOT_ASKED_BEFORE.search(text, max(0, start - 90), start)


def _distinct(found: list[_Sum]) -> list[_Sum]:
    return list(
        {(each.value, each.head, each.words * (each.head == model.SUM)): each for each in found}.values()
    )


def _parts_of(total: _Sum, candidates: list[_Sum]) -> list[_Sum]:
    """The sums that add up to it, among those that stand nearest to where it is stated."""
    stated = [each.amount.start for each in candidates if each.value == total.value] or [total.amount.start]
    smaller = _distinct(
        [
            each
            for each in candidates
            if each.value < total.value and each.head not in (model.DUTY, sums.TOTAL, model.CLAIM_PRICE)
        ]
    )
    smaller.sort(
        key=lambda each: (each.head == model.SUM, min(abs(each.amount.start - at) for at in stated[:20]))
    )
    for count in range(2, _MOST_PARTS + 1):
        for parts in combinations(smaller[:_MOST_CANDIDATES], count):
            if sum(each.value for each in parts) == total.value:
                return sorted(parts)
    return []


def _is_a_row(text: str, found: _Sum) -> bool:
    """«Страховое возмещение: 211 300 руб.», on a line of its own."""
    start, end = found.amount[:2]
    line = text[max(0, start - 80) : start].rpartition("\n")[2]
    return bool(
        re.fullmatch(r"[^\d.]{4,60}[:–—] ", line) and text[end : end + 2].strip(".;")[:1] in ("", "\n")
    )


def _told(paper: Paper, body: list[_Sum], demands: str) -> list[_Sum]:
    """For demands that name no figure: the last sum that the claim gives for each thing."""
    wants_all = _ALL_OF_THEM.search(demands) is not None

    def is_owed(found: _Sum, said: re.Pattern[str]) -> bool:
        return found.head != model.SUM or said.search(paper.act.sentence_at(found.amount.start)) is not None

    listed = [each for each in body if (wants_all or _is_a_row(paper.text, each)) and each.head in _PRINCIPAL]
    owed = [each for each in body if is_owed(each, _OWED)]
    if not listed and not any(each.head in _PRINCIPAL for each in owed) and "моральн" not in demands:
        owed = [each for each in body if is_owed(each, _SPENT)]
    heads = {model.SUM if each.head in _PRINCIPAL else each.head: each for each in owed}
    if listed and not _parts_of(listed[-1], listed):
        heads = {name: each for name, each in heads.items() if name != model.SUM} | {
            each.words: each for each in listed
        }
    if sums.TOTAL in heads and not any(each.head in _PRINCIPAL for each in heads.values()):
        heads[model.SUM] = heads[sums.TOTAL]._replace(head=model.SUM)
    is_for_money = (
        re.search(
            r"(?i)взыск(?:ать|ании)|заплат|верн|возмест|выплат|компенсир|банкрот|включить|приказ", demands
        )
        and "алимент" not in demands
    )
    return sorted(
        each
        for head, each in heads.items()
        if is_for_money and head not in (sums.TOTAL, model.DUTY, model.CLAIM_PRICE)
    )


def _asked(
    paper: Paper, outline: Outline, found: list[_Sum], price: _Sum | None
) -> tuple[list[_Sum], _Sum | None]:
    """The parts of what is asked, and their total if the claim states it."""
    found = [each for each in found if each.head != model.DUTY and _is_asked(paper.text, each)]
    demands = paper.text[outline.demands_start : outline.demands_end].lower()
    demanded = _distinct(
        [each for each in found if outline.demands_start <= each.amount.start < outline.demands_end]
    )
    body = [each for each in found if each.amount.start < outline.demands_end]
    if price and "каждо" in demands:  # «по 158 000 руб. в пользу каждого»
        demanded = [
            price._replace(head=each.head) if each.value and price.value % each.value == 0 else each
            for each in demanded
        ]
    if not any(each.head not in _BESIDE_THE_PRICE for each in demanded):
        total = next((each for each in reversed(body) if each.head == sums.TOTAL), None)
        counted = _parts_of(stated, body) if (stated := price or total) else []
        told = counted or _told(paper, body, demands)
        told = (
            told or [price._replace(head=model.SUM)] * (len(demanded) == 0 and "взыск" in demands)
            if price
            else told
        )
        heads = {each.head for each in demanded}
        return [
            each
            for each in told
            if each.head not in heads and (not demanded or each.head not in _BESIDE_THE_PRICE)
        ] + demanded, total if counted else None
    parts, total = list[_Sum](), None
    for each in demanded:
        inner = _parts_of(each, demanded) if each.head in (*_PRINCIPAL, sums.TOTAL, model.CLAIM_PRICE) else []
        inner = inner or (
            _parts_of(each, body) if each.head in (*_PRINCIPAL, sums.TOTAL, model.DAMAGES) else []
        )
        kinds = {model.SUM if part.head in _PRINCIPAL else part.head for part in inner}
        is_by_month = any(re.search(_MONTH, part.words) for part in inner)
        if (
            inner
            and not is_by_month
            and (
                len(kinds) > 1
                or len({part.words for part in inner}) > 1
                or all(part in demanded for part in inner)
            )
        ):
            total = total or each
            parts += [part for part in inner if part not in demanded]
        elif each.head not in (sums.TOTAL, model.CLAIM_PRICE) or not any(
            other.head in _PRINCIPAL for other in demanded
        ):
            parts.append(each)
    return _distinct(parts), total


def _name_of(part: _Sum) -> str:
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


def find_money(paper: Paper, outline: Outline) -> Iterator[tuple[str, str, Source]]:
    """Several sums of one kind are given each under its own name, and added up under the kind's."""

    def entry(name: str, found: _Sum, doubt: str = "") -> tuple[str, str, Source]:
        if found.amount.in_words not in (None, found.value):
            doubt = "Цифры и слова расходятся"
        return name, write_amount(found.value), paper.source(*found.amount[:2], doubt)

    found = _all_sums(paper)
    duties = [each for each in found if each.head == model.DUTY]
    price = next((each for each in found if each.head == model.CLAIM_PRICE), None)
    if price is None:  # «316 000 руб., такова и цена иска»
        price = next(
            (
                each
                for each in found
                if re.match(
                    r"(?i)[^\d\n.]{0,20}цена иска", paper.text[each.amount.end : each.amount.end + 40]
                )
            ),
            None,
        )
    parts, total = _asked(paper, outline, found, price)
    if stated := price or total:
        counted = {
            sum(each.value for each in parts if each.head not in _BESIDE_THE_PRICE[:count])
            for count in range(5)
        }
        yield entry(
            model.CLAIM_PRICE,
            stated,
            "Не равна сумме требований" * bool(parts and stated.value not in counted),
        )
    by_head: dict[str, list[_Sum]] = defaultdict(list)
    for part in parts:
        by_head[model.SUM if part.head in (*_PRINCIPAL, sums.TOTAL, model.CLAIM_PRICE) else part.head].append(
            part
        )
    names = FreeNames(*by_head, model.SUM, model.CLAIM_PRICE, model.DUTY, model.DEMANDS, model.CONTRACT)
    for head, kin in by_head.items():
        whole = kin[0].amount._replace(value=sum((each.value for each in kin), Decimal()), in_words=None)
        yield entry(head, kin[0] if len(kin) == 1 else kin[0]._replace(amount=whole))
        yield from (entry(names.take(_name_of(each)), each) for each in kin if len(kin) > 1)
    if added := next(
        (
            each
            for each in found
            if duties and _ADDED_UP.fullmatch(paper.text, duties[0].amount.end, each.amount.start)
        ),
        None,
    ):
        duties = [added]
    if duties:
        yield entry(
            model.DUTY, duties[0], "В иске названы разные суммы" * (len({each.value for each in duties}) > 1)
        )
    lent = (
        each for each in found if _LENT.search(paper.text, max(0, each.amount.start - 70), each.amount.start)
    )
    yield from (
        entry(model.CONTRACT_SUM, each) for each in list(lent)[:1] if each.amount.start < outline.asking
    )
    if rate := _RATE.search(paper.text, 0, outline.asking):
        yield model.RATE, rate[0], paper.source(*rate.span())
