"""Shares that do not follow from the act's own figures: of a sum, of the claim granted, and a consumer's fine."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, islice

from editor.case.card.model import FINE
from editor.case.card.sums import TOTAL
from editor.drafting.check.finding import Finding
from editor.drafting.check.money import ALL_COSTS, ROUBLE, Money, does_not_follow, price_parts, totals_of
from editor.drafting.check.nearby import sentence_around, sums_between
from editor.drafting.check.totals import in_figures

_SHARE = re.compile(
    r"(?<![\d,./-])(?:(?P<percent>\d{1,2}(?:[,.]\d{1,3})?)\s*(?:%|процент[а-я]*)(?!\s*годовых)"
    r"|(?P<above>[1-9])/(?P<below>[1-9]\d?)(?![\d/-]))|\b(?P<half>половин[аыуе])\b"
)
_IS_A_RATE = re.compile(r"\s*[×*xх/]\s*\d|[^.;]{0,90}?(?:день|месяц|годовых|ставк)")
_THAT_IS = re.compile(
    r"(?:состав(?:ляет|ляют|ит|ила?)|то\s+есть|т\.\s?е\.|а\s+именно|равн[аоы]|или|[–—=]|\s-|взыск[а-я]+(?:\s+[а-я]+){0,6}"
    r"|в\s+(?:размере|сумме))[\s:]*(?:по\s+)?\Z"
)
_GRANTED = re.compile(r"удовлетвор[её]н[^.%]{0,120}?(?:\bна|составля[ею]т|\()\s*\Z")
_FINE_IS_LOWERED = r"(?:сни[жз]|уменьш)[^.]{0,150}штраф|штраф[^.]{0,200}(?:сни[жз]|уменьш)"
_OF_THE_CLAIM = re.compile(r"\s+(?:от\s+)?(?:заявленн|цены иска|исковых)")
_CONCLUDING = re.compile(r"\s+(?:Следовательно|Таким образом|Поэтому|Значит|Соответственно)")
_NEXT_ITEM = re.compile(
    r"(?:[;,]|\bи\b)\s*(?:а также\s+)?(?:\S+\s+)?(?:расход|компенсац|неустойк|штраф|процент|гос|убыт|денежн)"
)
_THEREFORE = re.compile(r"пропорциональн|удовлетвор[её]н[аоы]? (?:на|частично)")
_ROUNDED = Decimal("0.0002")
_MOST_SHARES = 30


def _ratio(share: re.Match[str]) -> tuple[Decimal, Decimal]:
    """The share, and how far its rounding may have moved it."""
    if written := share["percent"]:
        places = len(re.split("[,.]", written + ",")[1])
        return Decimal(written.replace(",", ".")) / 100, Decimal(1).scaleb(-2 - places)
    return Decimal(share["above"] or 1) / int(share["below"] or 2), Decimal()


def wrong_shares(money: Money) -> Iterator[Finding]:
    if not money.awards or not money.is_readable:
        return
    act = money.act
    for share in islice(_SHARE.finditer(act.text, act.layout.heading_end, act.body_end), _MOST_SHARES):
        if (
            _IS_A_RATE.match(act.text, share.end())
            or "ставк" in act.text[max(0, share.start() - 30) : share.start()]
        ):
            continue
        start, end = sentence_around(act, share.start())
        is_granted = share["percent"] and (
            _GRANTED.search(act.text, start, share.start()) or _OF_THE_CLAIM.match(act.text, share.end())
        )
        if _CONCLUDING.match(act.text, end) and not sums_between(act, share.end(), end):
            end = sentence_around(act, end + 2)[1]
        yield from (is_granted and list(_wrong_proportion(money, share))) or _wrong_part(
            money, share, start, end
        )
    yield from _wrong_fine(money)


def _wrong_proportion(money: Money, share: re.Match[str]) -> Iterator[Finding]:
    """«Иск удовлетворён на 60%»."""
    awarded, claimed = price_parts(money.awards), price_parts(money.claims)
    ratio, slack = _ratio(share)
    wholes = {*totals_of(claimed), *money.values} - {Decimal()}
    shares = {part / whole for part in {*totals_of(awarded), *money.values} for whole in wholes}
    if awarded and claimed and all(min(abs(each - ratio), abs(1 - each - ratio)) >= slack for each in shares):
        granted = sum(awarded, Decimal())
        right = 100 * granted / max(*claimed, granted, Decimal(1))
        template = "Доля удовлетворённых требований не следует из сумм акта: выходит {right}%."
        yield Finding("share", *share.span(), template, {"right": in_figures(right)})


def _wrong_part(money: Money, share: re.Match[str], start: int, end: int) -> Iterator[Finding]:
    """«1/2 от 400 000 руб., то есть 200 000 руб.»: an awarded sum that is said to be a share of another."""
    act, (ratio, slack) = money.act, _ratio(share)
    following = sums_between(act, share.end(), end)[:3]
    wholes = {*money.values, *totals_of(each.value for each in money.awards), *totals_of(money.values)}

    def is_share(part: Decimal) -> bool:
        ratios = (ratio, 1 - ratio)
        return any(
            abs(whole * each - part) <= whole * max(slack * (ratio * 20 % 1 != 0), _ROUNDED) + ROUBLE
            for whole in wholes
            for each in ratios
        )

    if any(is_share(each.value) for each in following) or re.search(
        "разумн|сни[жз]|уменьш|не более", act.text[start:end]
    ):
        return
    for part in following:
        words = act.text[share.end() : part.start]
        is_another_item = _NEXT_ITEM.search(words) and not _THEREFORE.search(act.text, start, part.start)
        is_awarded = any(each.value == part.value for each in money.awards)
        is_whole = any(abs(part.value * ratio - each) <= ROUBLE for each in money.values)
        if is_awarded and _THAT_IS.search(words) and not (is_another_item or is_whole):
            bases = [
                each.value
                for each in sums_between(act, *sentence_around(act, part.start))
                if each.value > part.value
            ]
            base = min(bases or money.values, key=lambda each: abs(each * ratio - part.value))
            yield does_not_follow(
                "share",
                part,
                "Доля посчитана неверно: от {whole} выходит {right}.",
                base * ratio,
                whole=in_figures(base),
            )
            return


def _wrong_fine(money: Money) -> Iterator[Finding]:
    """A consumer's fine is half of what is awarded, unless the court has lowered it."""
    fines = list({each.value: each for each in reversed(money.awards) if each.head == FINE}.values())
    others = [each.value for each in money.awards if each.head not in (*ALL_COSTS, FINE, TOTAL)]
    if len(fines) != 1 or not others or not money.says("потребител"):
        return
    fine, everything = fines[0], [each.value for each in money.awards if each.head not in (FINE, TOTAL)]
    bases = chain(totals_of(everything), money.values, totals_of(money.values))
    if any(abs(base / 2 - fine.value) <= ROUBLE for base in bases if base != fine.value):
        return
    right = sum(others, Decimal()) / 2
    may_be_lowered = (
        fine.value < right and fine.value % 100 == 0 and money.says(rf"\b333\b(?!\.\d)|{_FINE_IS_LOWERED}")
    )
    if not (may_be_lowered or money.says("общественн[а-я]+ орган|в интересах|административн")):
        yield does_not_follow("share", fine.amount, "Половина присуждённого потребителю — {right}.", right)
