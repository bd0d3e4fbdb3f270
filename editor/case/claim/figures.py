"""Every figure of a claim that is money, with the words that say what it is."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from editor.case.card import model, sums
from editor.case.card.details import Detail
from editor.case.card.sums import head_in, purpose_of, sums_of
from editor.case.claim.outline import Outline
from editor.case.claim.words import things_in
from editor.case.papers.paper import Paper
from ml.facts.amounts import Amount, parse_amount
from ml.facts.spans import Cover
from ml.russian.morphology import readings

PRINCIPAL = (model.SUM, sums.DEBT, sums.HARM, sums.PRICE)
TOTALS = (sums.TOTAL, model.CLAIM_PRICE)
ALIMONY = re.compile(r"алимент|содержани", re.IGNORECASE)

_GROUPED = r"\d{1,3}(?: \d{3})+"
_KOPECKS = r"[.,=-]\d\d"
_NUMBER = re.compile(
    rf"(?<![\w/№#-])(?<!\d[.,])(?P<figures>(?:(?P<grouped>{_GROUPED})|\d{{1,9}})(?P<kopecks>{_KOPECKS}|,\d)?)"
    r"(?![\d/]|[.,-]\d|-\w)(?P<scale> ?(?:тыс(?:яч\w*|\.|\b)|млн\b\.?|миллион\w*|т\. ?р\b\.?))?"
    r"(?P<unit> ?(?:р\b|RU[BR]\b))?(?!\w)",
    re.IGNORECASE,
)
_IN_THOUSANDS = re.compile(r"[а-яё ]*(?:тысяч|миллион)[а-яё ]*", re.IGNORECASE)
_CURRENCY_BEFORE = re.compile(r"(?:RU[BR]|₽|руб\.\)?:) ?$", re.IGNORECASE)
_NAMES_A_NUMBER = re.compile(
    r"(?:№|\bN|\b(?:ст|п|ч|д|кв|тел|л/с|р/с)\b\.?|сч[её]т|договор|номер|поручени|чек|квитанци|ИНН|карт|индекс"
    r"|паспорт|сери[яи]|телефон|полис|пробег|площад)\w{0,3}[ :]*$",
    re.IGNORECASE,
)
_MEASURE = re.compile(
    r" ?(?:%|[×xх*] ?\d|(?:кв|куб|дн|шт|кг|км|м|л|т|г|гг|квт|гкал)\b|год|долл|евро|USD|EUR)", re.I
)
_NEXT_WORD = re.compile(r" ([а-яё]+)")
_YEAR = re.compile(r"(?:19|20)\d\d")
_LABEL_ENDS = re.compile(r"[а-яё)](?: ?[:–—=-]| ?[.…]{2,}| \.)? $", re.IGNORECASE)
_RESULTS = re.compile(r"\W*(?:в размере|в сумме|составля\w+|до)\W*|[^а-яё]*= ?", re.IGNORECASE)
_SMALLEST_BARE = 100  # a smaller number with no «руб.» is likelier a count
_SIDE_BY_SIDE = 80  # characters
_REST_OF_THE_CLAUSE = re.compile(r"[^\d,;.:\n]{0,80}")


class Figure(NamedTuple):
    amount: Amount
    head: str
    words: str  # that name it
    clause: str  # from the sum before it, or the start of its sentence, to the next mark
    is_bare: bool  # has no «руб.»

    @property
    def value(self) -> Decimal:
        return self.amount.value

    @property
    def start(self) -> int:
        return self.amount.start

    @property
    def kind(self) -> str:
        """The entry of the card under which it counts."""
        return model.SUM if self.head in (*PRINCIPAL, *TOTALS) else self.head


def is_repeated(one: Figure, other: Figure) -> bool:
    """One sum said twice. Equal sums that stand side by side, or have different names, are two things."""
    may_be_one = one.kind == other.kind or model.SUM in (one.head, other.head)
    return one.value == other.value and may_be_one and abs(one.start - other.start) > _SIDE_BY_SIDE


def _counts_something(text: str, end: int) -> bool:
    """«300 мешков», unlike «300 000 долга»."""
    word = _NEXT_WORD.match(text, end)
    tags = [each.tag for each in readings(word[1])[:1]] if word else []
    is_counted = any(tag.POS == "NOUN" and tag.case == "gent" and tag.number == "plur" for tag in tags)
    return bool(
        _MEASURE.match(text, end) or (word and is_counted and head_in(text, *word.span()) == model.SUM)
    )


def _bare_amounts(paper: Paper, outline: Outline, taken: Cover) -> Iterator[Amount]:
    """Numbers with no «руб.» that their form, their label or their place shows to be money."""
    text = paper.text
    for number in _NUMBER.finditer(text):
        start, end = number.span()
        label = re.split(r"[\d;\n]", text[max(0, start - 60) : start])[-1]
        if (
            taken.touches(*number.span("figures"))
            or _NAMES_A_NUMBER.search(label)
            or _counts_something(text, end)
        ):
            continue
        scale = re.sub(r"(?i)т\. ?р\.?", "тыс", number["scale"] or "")
        value = parse_amount(f"{number['figures']}{scale} руб.") or Decimal()
        has_currency = scale or number["unit"] or _CURRENCY_BEFORE.search(label)
        is_labelled = _LABEL_ENDS.search(label) and (
            head_in(label, 0, len(label)) != model.SUM or ALIMONY.search(label)
        )
        if _YEAR.fullmatch(number[0]):
            is_money = has_currency or (
                is_labelled and not re.search(r"(?i)\b(?:за|в|с|по|[а-я]+[ья]) $", label)
            )
        else:
            is_shaped = start > outline.title_start and (number["grouped"] or number["kopecks"])
            is_a_row = start > outline.title_start and re.search(r"(?:[:–—]|\.\.) $", label)
            is_money = has_currency or is_labelled or is_shaped or is_a_row or outline.is_demanded(start)
        if is_money and value >= _SMALLEST_BARE:
            yield Amount(start, end, value)
    for fact in paper.act.facts("number", "sum"):
        is_spelled = _IN_THOUSANDS.fullmatch(text, fact.start, fact.end) and fact.key.isdigit()
        if is_spelled and not taken.touches(fact.start, fact.end) and not _counts_something(text, fact.end):
            yield Amount(fact.start, fact.end, Decimal(fact.key))


def _carried_head(between: str, previous: Figure) -> str:
    """Of an unnamed sum that results from the one before it, or goes on with its list: «убытки: 5, простой 3»."""
    is_listed = (
        ":" in previous.words and head_in(previous.words, 0, previous.words.index(":")) == previous.head
    )
    may_be_carried = previous.kind not in (model.SUM, model.DUTY)
    return previous.head if may_be_carried and (is_listed or _RESULTS.fullmatch(between)) else model.SUM


def _own_head(head: str, before: str, after: str, amount: Amount, earlier: list[Figure]) -> str:
    """In «долг и пени 500 руб.» the sum is the penalty's, if the debt is known to be larger."""
    own = re.split(r",? и |, ", before)[-1] + after
    is_too_small = any(each.kind == model.SUM and each.value > amount.value for each in earlier)
    is_of_a_list = (
        head in (sums.DEBT, sums.HARM) and is_too_small and things_in(own) and re.search(",| и ", before)
    )
    return head_in(own, 0, len(own)) if is_of_a_list else head


def find_figures(paper: Paper, outline: Outline, details: list[Detail]) -> list[Figure]:
    """In order. One that its own words do not name takes the name that the same sum has elsewhere."""
    text, act, in_roubles = paper.text, paper.act, sums_of(paper.act)
    bare = set(_bare_amounts(paper, outline, Cover(text, (*in_roubles, *act.dates, *details))))
    money, figures = sorted([*in_roubles, *bare], key=lambda each: each.start), list[Figure]()
    for amount in money:
        head, start, end = purpose_of(act, amount, money)
        since = max(act.sentences.around(amount.start)[0], figures[-1].amount.end if figures else 0)
        rest = _REST_OF_THE_CLAUSE.match(text, amount.end)
        until = min(rest.end() if rest else amount.end, act.sentences.around(amount.end - 1)[1])
        before = re.split(
            r"(?i), (?:а|но|однако|тогда как) |;", text[max(since, amount.start - 200) : amount.start]
        )
        after = re.split(r"(?i) и | а ", text[amount.end : until])[0]
        if head == model.SUM and not text[until : until + 1].isdigit():
            head = head_in(after, 0, len(after))
        if head == model.SUM and figures and since == figures[-1].amount.end:
            head = _carried_head(text[since : amount.start], figures[-1])
        elif outline.is_demanded(amount.start):
            head = _own_head(head, text[start : amount.start], after, amount, figures)
        figures.append(Figure(amount, head, text[start:end], f"{before[-1]}…{after}", amount in bare))
    named = {each.value: each for each in figures if each.head not in (model.SUM, model.DUTY, *TOTALS)}
    return [
        each._replace(head=other.head)
        if each.head == model.SUM and (other := named.get(each.value)) and is_repeated(each, other)
        else each
        for each in figures
    ]
