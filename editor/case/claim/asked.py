"""Which of a claim's sums are asked for. The demands, the story and arithmetic each give evidence."""

import re
from collections.abc import Iterable
from itertools import combinations, starmap
from typing import NamedTuple

from editor.case.card import model, sums
from editor.case.card.sums import heads_in
from editor.case.claim.figures import ALIMONY, PRINCIPAL, TOTALS, Figure, is_repeated
from editor.case.claim.outline import Outline
from editor.case.claim.words import is_prose, things_in

BESIDE_THE_PRICE = (model.DUTY, model.COSTS, model.MORAL_HARM, model.FINE)


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


# These are matched in a figure's clause, where «…» stands for the figure.
_RECKONED_FROM = _any_of(
    r"начальн\w+ (?:продажн\w+ )?(?:цен|стоимост)[^…]{0,50}…",
    r"(?:исходя из|на сумму (?:основного )?долга|лимит|оклад|тариф|\bставк|\bдоход|\bпенси[яиюе]\b)[^…,]{0,25}…",
    r"(?:из расч[её]та|стоимостью|вместо|не более|прожиточн\w+ минимум\w*)\W*…",
    r"… ?[×xх*] |[×*] …|\bс … до\b",
)
_PERIODIC = _any_of(
    r"(?:\b(?:в|за кажд\w+) (?:день|месяц|сутки|год)|ежемесячн\w*)\W*…",
    r"(?:годов|месячн|дневн)(?:ая|ой|ый) [^…]{0,25}…",
    r"… (?:в|за кажд\w+) (?:день|месяц|сутки)",
)
_PAYS = r"(?:[оу]пла[тч]|выпла[тч]|запла[тч]|пога[сш]|верну|возвра[тщ]|возме[сщ]т?|отда|внес|перечисл|удерж)"
_PAID = _any_of(
    rf"(?<!не )\b{_PAYS}(?:[иае]?л[аио]?|[её]н[аоы]?)\b", r"\b(?:оплата|внесено|минус|за вычетом)\W*…"
)
_SPENT = _any_of(
    _PAID.pattern, r"потра[тч]|обош[её]?л|сто[ия][лт]|цен[оа]|внес|передал|перев[её]л|\bотдал|ушло"
)
_I_PAID = _any_of(r"\bза [^…]*(?:[оу]|за)пла[тч]|(?:[оу]|за)пла[тч].*\bза |потра[тч]|обош[её]?л")
_ASKS_FOR_COSTS = _any_of(r"(?:расход|издерж)\w*\b(?! (?:по|на) (?:\w+ )?(?:гос|пошлин))")
_OWED = _any_of(
    rf"\bне (?:{_PAYS}|доплач|получ)",
    r"недоплат|переплат|остат(?:ок|ка)|остал[оаи]?с|разниц|накопи|числится|должен|должна|причита|к взысканию|= …",
)
_LENT = _any_of(r"взял|занял|одолжил|\bв долг|выда[лн]|получил|начислено\W*…|предостав")
_FOR_MONEY = _any_of(
    r"взыск(?:ать|ивать|ани[ию])|взыскал|взыщ|заплат|верн|возвра|возме[сщ]|выплат|компенс|банкрот|включить|приказ|присуд|деньг|отда|[оу]плат"
)
_REFERS_BACK = _any_of(r"(?:взыскать|вернуть) (?:их|его|её)\b|(?:эт|указанн|данн|названн)\w+ (?:сумм|деньг)")
_MONTH = _any_of(
    r"январ|феврал|март|апрел|\bма[йяе]\b|июн|июл|август|сентябр|октябр|ноябр|декабр|\d\d\.\d{4}"
)
_MOST_CANDIDATES, _MOST_PARTS = 14, 7  # bound the search for the parts of a total
_MOST_WEIGHED = 40  # figures nearest to the demands; a longer calculation has its result at the end


class Asked(NamedTuple):
    parts: list[Figure]
    total: Figure | None  # as the claim states it


def _distinct(figures: Iterable[Figure]) -> list[Figure]:
    return list(
        {(each.value, each.head, each.words * (each.head == model.SUM)): each for each in figures}.values()
    )


def _in_order(figures: Iterable[Figure]) -> list[Figure]:
    return sorted(figures, key=lambda each: each.start)


def _is_background(figure: Figure) -> bool:
    is_a_rate = _PERIODIC.search(figure.clause) and not ALIMONY.search(figure.clause)
    return bool(is_a_rate or _RECKONED_FROM.search(figure.clause))


def _parts_of(total: Figure, candidates: list[Figure]) -> list[Figure]:
    """The sums that add up to it, among those that stand nearest to where it is stated."""
    stated = [each.start for each in candidates if each.value == total.value][:20] or [total.start]
    smaller = _distinct(
        each for each in candidates if each.value < total.value and each.head not in (model.DUTY, *TOTALS)
    )
    smaller.sort(key=lambda each: (each.head == model.SUM, min(abs(each.start - at) for at in stated)))
    for count in range(2, _MOST_PARTS + 1):
        for parts in combinations(smaller[:_MOST_CANDIDATES], count):
            if sum(each.value for each in parts) == total.value and not any(
                starmap(is_repeated, combinations(parts, 2))
            ):
                return _in_order(parts)
    return []


def _without_workings(story: list[Figure]) -> list[Figure]:
    """Of «взял 300, вернул 100, остаётся 200», only the remainder."""
    workings, remainders = set[Figure](), set[Figure]()
    paid = [each for each in story if _PAID.search(each.clause) and not _OWED.search(each.clause)]
    for whole in (each for each in story if each.head not in TOTALS):
        for part in paid:
            for rest in story:
                is_left = (
                    rest not in paid and rest.kind == whole.kind and whole.value - part.value == rest.value
                )
                if is_left and part != whole:
                    workings |= {whole, part}
                    remainders.add(rest)
    return [
        each._replace(head=sums.DEBT) if each in remainders and each.head == model.SUM else each
        for each in story
        if each not in workings
    ]


def _less_what_was_paid(lent: Figure, story: list[Figure]) -> Figure:
    paid = sum(each.value for each in story if each.start > lent.start and _PAID.search(each.clause))
    left = lent.amount._replace(value=lent.value - paid, in_words=None)
    return lent._replace(amount=left) if 0 < paid < lent.value else lent


def _principal(story: list[Figure], demands: str) -> list[Figure]:
    """Those with the best evidence: asked by name, called owed, or listed; else spent or lent."""
    things, plain = things_in(demands), [each for each in story if each.head in PRINCIPAL]

    def is_owed(figure: Figure) -> bool:
        is_listed = not is_prose(figure.clause.replace("…", " ")) and figure.head != sums.PRICE
        is_called = figure.head in (sums.DEBT, sums.HARM) or things & things_in(figure.clause)
        is_past = _LENT.search(figure.clause) or (_PAID.search(figure.clause) and not is_called)
        return bool(_OWED.search(figure.clause) or ((is_listed or is_called) and not is_past))

    asked = [heads_in(each) for each in re.split(r"[,;\n]| и ", demands) if things_in(each) or "сумм" in each]
    if set().union(*asked) - {model.DUTY} and all(each and each.isdisjoint(PRINCIPAL) for each in asked):
        # Only a penalty, costs or the like are asked.
        spent = (each for each in plain if each.head != sums.DEBT and things & things_in(each.clause))
        return [each._replace(head=model.COSTS) for each in spent if model.COSTS in set().union(*asked)]
    tiers = (
        [each for each in plain if is_owed(each)],
        [_less_what_was_paid(each, plain) for each in plain if _LENT.search(each.clause)][-1:],
        [each for each in plain if _SPENT.search(each.clause)],
        plain[-1:],
    )
    return list({each.value: each for each in next(filter(None, tiers), [])}.values())


def _told(story: list[Figure], demands: str, price: Figure | None) -> Asked:
    """What the story says is owed. If some of its sums add up to the price or to a total, those."""
    total = next((each for each in reversed(story) if each.head == sums.TOTAL), None)
    stated, things = price or total, things_in(demands)
    last_of_kind = {
        (each.head, frozenset(things_in(each.words)), each.value * (":" in each.words)): each
        for each in story
        if each.kind != model.SUM
    }
    counted = _parts_of(stated, story) if stated else []
    if price and not counted:
        counted = [each for each in story if each.value == price.value and each.head in PRINCIPAL][-1:]
    if counted:
        values = {each.value for each in (*counted, *filter(None, [stated]))}
        beside = [each for each in last_of_kind.values() if each.head in BESIDE_THE_PRICE]
        spent = [each for each in story if each.head in PRINCIPAL and _SPENT.search(each.clause)]
        spent += [each for each in story if each.head == model.SUM and not is_prose(each.clause)]
        if model.COSTS in heads_in(demands):
            beside += [each._replace(head=model.COSTS) for each in spent if things & things_in(each.words)]
        return Asked(_distinct([*counted, *(each for each in beside if each.value not in values)]), total)
    parts = _distinct([*_principal(story, demands), *last_of_kind.values()])
    for whole in parts[:]:
        if inner := _parts_of(whole, [each for each in story if whole.kind in (model.SUM, each.kind)]):
            is_one_thing = whole.kind != model.SUM or any(_MONTH.search(each.words) for each in inner)
            parts = [each for each in parts if each not in inner and each != whole]
            parts += [whole] if is_one_thing else inner
            return Asked(_in_order(parts), None if is_one_thing else whole)
    if (
        total
        and all(each.kind == model.SUM for each in parts)
        and sum(each.value for each in parts) < total.value
    ):
        parts = []  # the rows of a calculation
    if stated and not any(each.kind == model.SUM for each in parts) and (not parts or not price):
        parts.append(stated._replace(head=model.SUM))
    return Asked(_in_order(parts), None)


def _split(demanded: list[Figure], story: list[Figure]) -> Asked:
    """The demands' own figures, with a total replaced by its parts wherever the claim gives them."""
    parts, total = list[Figure](), None
    for each in demanded:
        may_be_whole = each.kind in (model.SUM, model.DAMAGES)
        inner = (_parts_of(each, demanded) or _parts_of(each, [*story, *demanded])) if may_be_whole else []
        is_one_thing = len({(part.kind, part.words) for part in inner}) < 2 or any(
            _MONTH.search(part.words) for part in inner
        )
        is_a_chance = (
            each.head not in TOTALS
            and any(part in demanded for part in inner)
            and any(part not in demanded for part in inner)
        )
        if inner and not is_one_thing and not is_a_chance:
            total = each if total is None or each.value > total.value else total
            parts += [part for part in inner if part not in demanded]
        elif each.head not in TOTALS or not any(other.head in PRINCIPAL for other in demanded):
            parts.append(each)
        else:
            total = total or each
    return Asked(_distinct(parts), total)


def _unfigured(
    told: list[Figure], demanded: list[Figure], parts: list[Figure], demands: str, price: Figure | None
) -> list[Figure]:
    """The story's sums that the demands name in words, beside those that they give in figures."""
    kinds, values = {each.kind for each in parts}, {each.value for each in (*parts, *demanded)}
    has_only_extras = kinds <= set(BESIDE_THE_PRICE)
    figured = " ".join(re.split(", | и ", each.words)[-1] for each in demanded if not has_only_extras)
    things, heads = things_in(demands) - things_in(figured), heads_in(demands)
    if sums.DEBT in heads - {each.head for each in demanded} and parts == demanded:
        kinds.discard(model.SUM)

    def is_named(figure: Figure) -> bool:
        if has_only_extras and price and price.value > sum(values):
            return True
        if figure.kind != model.SUM:  # an unnamed sum in the demands may include it
            return figure.head in heads and model.SUM not in {each.head for each in parts}
        is_called = heads & {sums.DEBT, sums.HARM} or things & things_in(figure.clause)
        return bool(
            is_called or _REFERS_BACK.search(demands) or (has_only_extras and _OWED.search(figure.clause))
        )

    return [each for each in told if each.kind not in kinds and each.value not in values and is_named(each)]


def find_asked(text: str, outline: Outline, figures: list[Figure], price: Figure | None) -> Asked:
    """The figures in the demands, and from the story those that the demands name without a figure."""
    demands = "\n".join(text[start:end] for start, end in outline.prayer.passages).lower()
    figures = [each for each in figures if each.head != model.DUTY and not _is_background(each)]
    demanded = _distinct(each for each in figures if outline.is_demanded(each.start))[:_MOST_WEIGHED]
    story = [each for each in figures if not outline.is_demanded(each.start)]
    before = [each for each in story if each.start < outline.demands_end]
    story = _without_workings(
        (before if any(each.head not in TOTALS for each in before) else story)[-_MOST_WEIGHED:]
    )
    if price and "каждо" in demands:  # «по 158 000 руб. в пользу каждого»
        demanded = [
            each._replace(amount=price.amount) if each.value and price.value % each.value == 0 else each
            for each in demanded
        ]
    parts, total = _split(demanded, story)
    if not _FOR_MONEY.search(demands) or ("алимент" in demands and not heads_in(demands) - {model.DUTY}):
        return Asked(parts, total)
    told = _told(story, demands, price)
    if not demanded:
        return told
    unfigured = _unfigured(told.parts, demanded, parts, demands, price)
    known = {each.value for each in (*unfigured, *parts, *demanded)}
    costs = [each for each in story if each.head == model.SUM and _I_PAID.search(each.clause)]
    if not _ASKS_FOR_COSTS.search(demands) or any(each.head == model.COSTS for each in (*unfigured, *parts)):
        costs = []
    costs = [each._replace(head=model.COSTS) for each in costs if each.value not in known]
    return Asked([*unfigured, *costs, *parts], total or (told.total if unfigured else None))
