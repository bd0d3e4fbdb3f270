"""Sums that disagree with their words, their parts or the reasons."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, combinations

from editor.drafting.act import Act
from editor.drafting.card.reading import head_of
from editor.drafting.check.finding import Finding
from ml.russian.amounts import Amount, find_bare_figures, write_amount
from ml.russian.masks import MASK

_TOTAL = re.compile(
    r"(?:\bвсего|\bитого|\bв (?:общей сложности|совокупности)|\bобщ(?:ая|ую|ей) сумм[аыуе]|\bв общем размере)"
    r"(?:[\s:–—-]|\b[а-яё]++\b|ФИО\d*|[А-ЯЁ][а-яё]+ [А-ЯЁ]\.[А-ЯЁ]\.){0,16}$",
    re.IGNORECASE,
)
_BREAKDOWN = re.compile(
    r"[^\d\n;]{0,60}?\b(?:в том числе|в т\. ?ч\.|из (?:них|котор[а-я]+)|состоящ[а-я]+ из)\b(?![\s,:]*(?:НДС"
    r"|налог))"
)
_RATE_BEFORE = re.compile(
    r"(?:из расч[её]та|исходя из|(?:на|от) сумм[уы]|не более|НДС)[^\d,;]{0,40}$|(?:\bпо|[*×/]|\b[xх]) ?$"
)
_RATE_AFTER = re.compile(r"\s*(?:в день|за каждый|в сутки|в месяц|ежемесячно|ежедневно|[*×xх/]\s*\d)")
_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_BEYOND_PARTS = re.compile(r"а также|а всего|\bвсего\b|кроме того")
_AWARDING = re.compile(r"взыскать|присудить|выплатить", re.IGNORECASE)
_LEFT_TO_THE_RULING = ("Госпошлина", "Штраф")
_ROUNDING = Decimal("0.011")
_MOST_PARTS = 14


def words_against_figures(act: Act) -> Iterator[Finding]:
    for amount in act.amounts:
        if amount.in_words is None or amount.in_words == amount.value:
            continue
        elsewhere = {
            each.value for each in act.amounts if each is not amount and each.in_words in (None, each.value)
        }
        confirmed = elsewhere & {amount.value, amount.in_words} if amount.is_money else set()
        fix = (
            act.fitted(amount.start, amount.end, write_amount(min(confirmed), with_words=True))
            if len(confirmed) == 1
            else None
        )
        values: dict[str, object] = {"figures": _plain(amount.value), "words": _plain(amount.in_words)}
        yield Finding(
            "sum-in-words",
            amount.start,
            amount.end,
            "Цифрами указано {figures}, а прописью — {words}.",
            values,
            fix,
        )


def _plain(value: Decimal) -> str:
    return f"{value:,.2f}".replace(",", "\xa0").replace(".", ",").removesuffix(",00")


def _sums(act: Act, start: int, end: int) -> list[Amount]:
    """The sums of a listing, less those in brackets."""
    asides = [each.span() for each in _ASIDE.finditer(act.text, start, max(start, end))]
    inside = act.amounts[bisect_left(act.amounts, (start,)) : bisect_left(act.amounts, (end,))]
    return [
        each
        for each in inside
        if each.is_money and not any(first < each.start < last for first, last in asides)
    ]


def _is_a_rate(act: Act, amount: Amount) -> bool:
    """Or a base: a sum that explains a part and is none itself."""
    before = _RATE_BEFORE.search(act.text, max(0, amount.start - 50), amount.start)
    return bool(before or _RATE_AFTER.match(act.text, amount.end))


def _listing_start(act: Act, position: int) -> int:
    """Where the items before «всего» begin: its sentence, and the lines of a list or the sentence before it."""
    start = act.sentences.around(position)[0]
    for _ in range(2 * _MOST_PARTS):
        previous = act.sentences.around(start - 1)[0]
        goes_on = (
            act.text[previous:start].rstrip().endswith((";", ",", ":"))
            or act.text[previous : previous + 1] in "-–—•"
        )
        stands_alone = not _sums(act, start, position)
        if start <= 0 or not (goes_on or stands_alone) or (stands_alone and position - previous > 1500):
            break
        start = previous
    return start


def _is_masked(text: str, start: int, end: int) -> bool:
    return any(
        re.match(r"\W{0,3}(?:руб|коп)", text[mask.end() : mask.end() + 8])
        or text[: mask.start()].endswith(("размере ", "сумме "))
        for mask in MASK.finditer(text, start, end)
    )


def _adds_up(total: Decimal, parts: Sequence[Decimal]) -> bool:
    return any(abs(running - total) < _ROUNDING for running in accumulate(parts))


def _some_add_up(total: Decimal, parts: Sequence[Decimal], most: int = _MOST_PARTS) -> bool:
    return any(
        abs(sum(some) - total) < _ROUNDING
        for count in range(2, most + 1)
        for some in combinations(parts, count)
    )


def _total_word(act: Act, amount: Amount) -> re.Match[str] | None:
    return _TOTAL.search(
        act.text, max(act.sentences.around(amount.start)[0], amount.start - 110), amount.start
    )


def _totals(act: Act) -> Iterator[tuple[Amount, list[Amount], bool]]:
    """Each stated total, its parts from the nearest, and whether they are surely all of them and no more."""
    text = act.text
    for amount in (each for each in act.amounts if each.is_money):
        sentence = act.sentences.around(amount.start)
        if breakdown := _BREAKDOWN.match(text, amount.end):
            end = sentence[1]
            while text[:end].rstrip().endswith((":", ";", ",")) and end < len(text):
                end = act.sentences.around(end + 1)[1]
            beyond = _BEYOND_PARTS.search(text, breakdown.end(), end)
            parts = _sums(act, breakdown.end(), end)
            if (
                not _is_masked(text, breakdown.end(), end)
                and len(_sums(act, breakdown.end(), beyond.start() if beyond else end)) > 1
            ):
                yield amount, parts, False
        elif word := _total_word(act, amount):
            start = _listing_start(act, word.start())
            parts = _sums(act, start, word.start())[::-1]
            is_loose = not re.match("всего|итого", word[0], re.IGNORECASE)
            same_sentence = [each for each in parts if each.start >= sentence[0]]
            if len(
                same_sentence if is_loose and not act.in_ruling(amount.start) else parts
            ) > 1 and not _is_masked(text, start, word.start()):
                yield amount, parts, act.in_ruling(amount.start) and not is_loose


def _is_right(act: Act, total: Amount, parts: list[Amount], is_strict: bool) -> bool:
    values = [each.value for each in parts]
    plain = [each.value for each in parts if not _is_a_rate(act, each)]
    if len(parts) > _MOST_PARTS or _adds_up(total.value, values) or _adds_up(total.value, plain):
        return True
    has_subtotal = any(_BREAKDOWN.match(act.text, each.end) or _total_word(act, each) for each in parts)
    if (has_subtotal or not is_strict or plain != values) and (
        _some_add_up(total.value, values) or total.value in values
    ):
        return True
    # In the reasons, sums beside a total often have nothing to do with it.
    return not act.in_ruling(total.start) and (
        len(plain) < 2 or not max(plain) < total.value < 3 * sum(plain)
    )


def wrong_totals(act: Act) -> Iterator[Finding]:
    for total, parts, is_strict in _totals(act):
        if not _is_right(act, total, parts, is_strict):
            values = [each.value for each in parts if not _is_a_rate(act, each)] or [
                each.value for each in parts
            ]
            nearest = min(accumulate(values), key=lambda running: abs(running - total.value))
            figures: dict[str, object] = {"total": _plain(total.value), "parts": _plain(nearest)}
            yield Finding(
                "total",
                total.start,
                total.end,
                "Итог {total} не равен сумме слагаемых: они дают {parts}.",
                figures,
            )


def unexplained_awards(act: Act) -> Iterator[Finding]:
    """Skips an act that gives no reasons."""
    layout = act.layout
    before = [each for each in act.amounts if each.is_money and each.start < layout.ruling_start]
    if not (layout.facts_marker and layout.ruling_marker) or (
        layout.procedure in ("УПК", "КоАП") and not before
    ):
        return
    known = {each.value for each in before} | find_bare_figures(act.text[: layout.ruling_start])
    totals = {total for total, _, _ in _totals(act)}
    awards = [each for each in act.amounts if each.is_money and act.in_ruling(each.start)]
    awards = [each for each in awards if _AWARDING.search(act.text, _award_start(act, each), each.start)]
    explained = [each.value for each in awards if each.value in known]
    is_masked = _is_masked(act.text, layout.facts_marker[1], layout.ruling_start)
    for award in {each.value: each for each in reversed(awards)}.values():
        if (
            award in totals
            or _follows(award.value, known, explained)
            or _RATE_AFTER.match(act.text, award.end)
        ):
            continue
        # Reasons often only say that the duty or the fine is due, and leave the figure to the ruling.
        head = head_of(act, award)
        if not (is_masked or head in _LEFT_TO_THE_RULING) or _is_stated_otherwise(act, head, before, awards):
            yield Finding(
                "unexplained-sum",
                award.start,
                award.end,
                "Взыскана сумма, которой нет в мотивировочной части.",
            )


def _award_start(act: Act, amount: Amount) -> int:
    """The start of the sentence, or of the list, that the sum stands in."""
    start = act.sentences.around(amount.start)[0]
    while start > act.layout.ruling_start and act.text[:start].rstrip().endswith((":", ";", ",")):
        start = act.sentences.around(start - 1)[0]
    return start


def _follows(value: Decimal, known: set[Decimal], explained: list[Decimal]) -> bool:
    """Whether the sum is stated, rounded, a stated one shared between two, or other awards added up."""
    if any(
        abs(value - each) < 1 and (value % 1 == 0 or each % 1 == 0 or abs(value - each) < _ROUNDING)
        for each in known
    ):
        return True
    return _some_add_up(value, explained[:_MOST_PARTS])


def _is_stated_otherwise(act: Act, head: str, before: list[Amount], awards: list[Amount]) -> bool:
    """Whether the reasons name some figure under this head. A duty may be split, and only its first part named."""
    stem = {"Госпошлина": "пошлин"}.get(head, head[:5].lower())
    stated = {each.value for each in before if head == "Сумма" or stem in act.sentence_at(each.start).lower()}
    return bool(stated - {each.value for each in awards} if head == "Госпошлина" else stated)
