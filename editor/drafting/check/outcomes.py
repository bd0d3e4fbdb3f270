"""Reasons that come to one conclusion, under a ruling that gives the other."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from editor.case.act import Act
from editor.drafting.check.finding import Finding
from editor.drafting.check.nearby import sentence_around

_WORDS = r"(?:[^\s.,;]+\s+)"
_MUST = r"(?:подлеж(?:ит|ат|ащ[а-я]+)|следует|надлежит|необходим[а-я]+|возможным|долж[а-я]+\s+быть)"
_CLAIM_IS = r"\b(?:иск|требовани[яе])\s+(?:(?!не\s)[^\s.,;]+\s+){0,8}?"
_NO_GROUNDS = (
    r"(?:не\s+(?:имеется|находит|усматривает(?:ся)?|установлено|наш[её]л|имеет)|нет\b|отсутству[ею]т)"
)


def _without_grounds(what: str) -> str:
    grounds = rf"оснований\s+(?:для|к)\s+{what}"
    denied_first = rf"(?:{_NO_GROUNDS}|отсутствии)\s+{_WORDS}{{0,3}}?основани[йя]\s+(?:для|к)\s+{what}"
    return rf"{grounds}[^.;]{{0,200}}?{_NO_GROUNDS}|{denied_first}"


_REFUSES = re.compile(
    rf"не\s+подлеж(?:ит|ат|ащ[а-я]+)\s+(?:удовлетворению|взысканию)|(?:удовлетворению|взысканию)\s+не\s+подлеж[а-я]+"
    rf"|не\s+мо(?:же|гу)т\s+быть\s+удовлетворен[аоы]?|удовлетворен[аоы]?\s+быть\s+не\s+мо(?:же|гу)т"
    rf"|{_MUST}\s+{_WORDS}{{0,2}}отказа(?:ть|но)|отказывает\b"
    rf"|(?:выводу?|основанием\s+для|влеч[её]т)\s+(?:об\s+)?отказ[аеу]?\s+в\s+(?:удовлетворении|иске)|{_MUST}\s+отклонени"
    rf"|{_CLAIM_IS}(?:необоснованн?ы|необоснован\b|не\s+основан|недоказанн?ы|не\s+нашл[ио]\s+(?:своего\s+)?подтверждения)[а-я]*"
    r"|необоснованности\s+(?:\S+\s+)?(?:иска|требований)"
    rf"|{_MUST}\s+остав[а-я]+\s+без\s+удовлетворения|{_without_grounds('(?:удовлетворени|взыскани)[яю]')}",
    re.I,
)
_GRANTS = re.compile(
    rf"(?<!не\s)подлеж(?:ит|ат|ащ[а-я]+)\s+(?:частичному\s+|полному\s+)?(?:удовлетворению|взысканию)"
    rf"|(?<!не\s){_MUST}\s+{_WORDS}{{0,2}}(?:удовлетвор(?:ить|ен[аоы]?\b)|взыскать)|суд\s+(?:удовлетворяет|взыскивает)"
    rf"|{_CLAIM_IS}(?:обоснован(?:н?ы|ными|ным)?|правомерн(?:ы|ыми|ым))\b|\bобоснованности\s+(?:\S+\s+)?(?:иска|требований)"
    r"|(?:[Пп]оскольку|так как)\s+(?:иск|исковые\s+требования)\s+удовлетворены?\b|брак\s+подлежит\s+расторжению"
    r"|выводу?\s+об?\s+(?:частичном\s+)?удовлетворении|наличии\s+(?:\S+\s+)?оснований\s+для\s+удовлетворения",
    re.I,
)
# What a party asks, what the law says in general, and what an earlier court did.
_NOT_THE_COURT = re.compile(
    r"\b(?:прос(?:ил[аи]?|ит|ят|я)|полага[лв][аи]?|полагая|счита[лв][аи]?|считая|указ(?:ал[аи]?|ав|ывая|ывает|ыва[лв][аи]?)"
    r"|поясн[а-я]+|ссыла[а-я]+|возража[а-я]+|мнению|отзыв[а-я]*|заключени[еи],|настаива[а-я]+|если|в\s+случа(?:е|ях)|вправе"
    r"|когда|пока|заявлению\s\S+\s\S+|довод[а-я]*[^.]{0,80}?том,|решением|определением|был[аио]?\s+отказано|первой\s+инстанции\s+(?:приш|исход)[а-я]+|разъясн[а-я]+"
    r"|(?:истец|ответчик|заявитель|представитель|прокурор)[а-я]*(?:\s+\S+){0,3}\s+(?:счита|полага)[а-я]+)\b",
    re.I,
)
_ANOTHER_MATTER = re.compile(
    r"ходатайств|встречн|довод|отвод|обеспеч|фальсиф|восстановлени|333|кредитор|пошлин|расход|издерж", re.I
)
_IN_PART = re.compile(
    r"остальн|\bчаст(?:и(?!\s\d)|ично|ичном[у]?)\b|больш|\bин(?:ых|ой|ые)\b|свыше|сверх|превыша|за\s+период|заявленно[мй]\s+(?:размере|сумм)"
    r"|\b(?:данн|эт|указанн|так)[а-я]+\s+(?:(?!обстоятельств)\S+\s+)?(?:требовани|сумм|основанию)|производн|друг",
    re.I,
)
_WHOLE_CLAIM = re.compile(
    r"\b(?:иск[ае]?|(?:исков[а-я]+\s+|заявленн[а-я]+\s+)?требовани[йя]|заявлени[ея]|ходатайств[оа])\b(?!(?:\s+\S+){0,4}?\s+(?:об?|к|по)\s)",
    re.I,
)
_HEADS = {
    "моральн": r"моральн", "неустойк": r"неустойк|\bпен[иейю]{1,2}\b", "штраф": r"штраф", "процент": r"процент",
    "убытк": r"убытк|упущенн",
}  # fmt: skip
_RULING_GRANTS = re.compile(
    r"\b(?:удовлетворить|взыскать|признать|обязать|расторгнуть|выселить|возложить|установить)\b", re.I
)
_RULING_REFUSES = re.compile(r"\bотказать\b|без\s+удовлетворения", re.I)
_ON_APPEAL = re.compile(
    r"может\s+быть\s+(?:обжалован|подана)|вступает\s+в\s+законную|немедленному\s+исполнению"
)
_PARTLY, _FULLY = r"частичн", r"в\s+полном\s+объ[её]ме|полностью"
_MAIN_HEADS = r"долг|задолженност|ущерб|стоимост|высел|алимент"
_BETWEEN = re.compile(r"по\s+иск[а-я]*\s(.{3,300}?)\sк\s", re.S)
_TAKEN_FROM = re.compile(r"[Вв]зыскать\s+со?\s([^\n]{3,300}?)\sв\s+пользу\s")
_MOST_ORDERS = 20
_ONLY_COSTS = re.compile(r"пошлин|расход|издерж", re.I)
_PUNISHMENT = re.compile(
    r"в\s+виде\s+(?:административного\s+|[\d\s()а-я]{0,60}?(?:года?|лет|месяц[а-я]*|часов|суток)\s+)?"
    r"(?P<kind>штрафа|ареста|предупреждения|(?:обязательных|исправительных|принудительных)\s+работ|лишения|ограничения)",
    re.I,
)
_CHOSEN = re.compile(
    rf"(?<!не\s)(?:{_MUST}|справедливым)\s+назначить\s+{_WORDS}{{0,6}}?{_PUNISHMENT.pattern}", re.I
)
_CLOSING_SHARE = 0.5  # the parties' positions fill the first half of the reasons
_CLOSING_LENGTH = 3000

# Other pairs: what the reasons conclude, what the ruling then may not say, and what would excuse it.
_OPPOSITES = [
    (
        rf"{_without_grounds('(?:его |ее )?отмен[ые]')}"
        rf"|отмене\s+(?:\S+\s+){{0,2}}не\s+подлеж[а-я]+|не\s+подлеж[а-я]+\s+отмене"
        r"|подлеж[а-я]+\s+оставлению\s+без\s+изменения|жалоб[аы]\s+(?:\S+\s+){0,2}удовлетворению\s+не\s+подлеж[а-я]+",
        r"(?:решение|постановление|определение|приговор)[^\n]{0,600}?\bотменить"
        r"|\bотменить\s+(?:решение|постановление|определение)",
        r"без\s+изменения|в\s+части|изменить",
    ),
    (
        r"(?<!не\s)подлеж[а-я]+\s+(?:безусловной\s+)?отмене",
        r"оставить\s+без\s+изменения",
        r"отменить|изменить",
    ),
    (
        r"вина\s+(?:\S+\s+){0,8}?не\s+(?:доказана|установлена|нашла)|производство\s+(?:\S+\s+){0,8}?подлежит\s+прекращению"
        r"|подлежит\s+оправданию",
        r"признать\s+(?:\S+\s+){0,12}?виновн[а-я]+",
        r"прекратить|оправдать",
    ),
    (
        r"(?:вина|виновность)\s+(?:\S+\s+){0,10}?(?<!не\s)(?:доказана|полностью\s+подтвержд[а-я]+)"
        r"|находит\s+вину\s+(?:\S+\s+){0,10}?доказанной",
        r"оправдать|отсутствием\s+(?:\S+\s+){0,4}?(?:состава|события)",
        r"\bвиновн|отменить",
    ),
]
_COMPILED = [tuple(re.compile(each, re.I) for each in row) for row in _OPPOSITES]


class _Conclusion(NamedTuple):
    words: re.Match[str]
    grants: bool
    clause: str  # the words around it that say what is granted or refused


def _in_courts_voice(act: Act, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], int, int]]:
    """Matches in the closing part of the reasons, each with the span of its sentence."""
    layout = act.layout
    start, end = layout.heading_end if layout.facts_marker else 0, layout.ruling_start
    start = max(start, min(end - _CLOSING_LENGTH, start + int((end - start) * _CLOSING_SHARE)))
    for match in pattern.finditer(act.text, start, end):
        first, last = sentence_around(act, match.start())
        if (
            not _NOT_THE_COURT.search(act.text, first, match.start())
            and " если " not in act.text[match.end() : last]
        ):
            yield match, first, last


def _conclusions(act: Act) -> list[_Conclusion]:
    found = []
    for pattern in (_REFUSES, _GRANTS):
        for match, start, end in _in_courts_voice(act, pattern):
            before = re.split(
                r"\b(?:поэтому|то|что|в связи с чем|следовательно)\b", act.text[start : match.start()]
            )[-1]
            after = re.split(r"\b(?:поскольку|так как|в связи с|ввиду)\b", act.text[match.end() : end])[0]
            last = before.rpartition(", ")[2]
            before = last if _WHOLE_CLAIM.search(last) else before
            found.append(_Conclusion(match, pattern is _GRANTS, before + match[0] + after))
    return sorted(
        (
            each
            for each in found
            if act.layout.kind == "определение" or not _ANOTHER_MATTER.search(each.clause)
        ),
        key=lambda each: each.words.start(),
    )


def _sentences(act: Act, pattern: re.Pattern[str]) -> list[str]:
    """Those of the ruling that have the pattern."""
    closing = _ON_APPEAL.search(act.text, act.layout.ruling_start, act.body_end)
    matches = pattern.finditer(
        act.text, act.layout.ruling_start, closing.start() if closing else act.body_end
    )
    return [
        act.text[slice(*span)]
        for span in dict.fromkeys(sentence_around(act, each.start()) for each in matches)
    ]


def _heads_in(text: str) -> set[str]:
    return {head for head, pattern in _HEADS.items() if re.search(pattern, text, re.I)}


def _is_about_the_award(clause: str, grants: list[str]) -> bool:
    """Whether it speaks of the claim as such, or of a debt or damage that the ruling awards."""
    subjects = set(re.findall(_MAIN_HEADS, clause))
    is_general = (
        not subjects and re.search(r"\b(?:иск|требовани)", clause) and not re.search(r"\bоб?\s", clause)
    )
    return bool(is_general) or any(subject in each for subject in subjects for each in grants)


def _against_a_claim(act: Act) -> Iterator[tuple[re.Match[str], str]]:
    refusals = _sentences(act, _RULING_REFUSES)
    grants = [
        each
        for each in _sentences(act, _RULING_GRANTS)
        if "удовлетворить" in each.lower() or not _ONLY_COSTS.search(each) or each.count("руб") > 1
    ]
    conclusions = _conclusions(act) if grants or refusals else []
    granted = [each for each in conclusions if each.grants]
    is_whole_refusal = refusals and not any(map(_IN_PART.search, refusals))
    is_undone = is_whole_refusal and _WHOLE_CLAIM.search(refusals[0]) and " к " not in refusals[0]
    if is_whole_refusal and (
        not grants or (is_undone and not any("удовлетворить" in each for each in grants))
    ):
        if granted and conclusions[-1].grants:
            yield granted[-1].words, refusals[0]
        return
    whole = [each for each in granted if _WHOLE_CLAIM.search(each.clause) and not _heads_in(each.clause)][-1:]
    for each in whole if grants else ():
        is_partial, is_full = (bool(re.search(words, each.clause)) for words in (_PARTLY, _FULLY))
        if (is_partial and re.search(_FULLY, grants[0]) and not refusals) or (
            is_full and re.search(_PARTLY, grants[0])
        ):
            yield each.words, grants[0]
    awarded = {head: each for each in grants if "зыскать" in each for head in _heads_in(each)}
    refused = {head: each for each in refusals if not _IN_PART.search(each) for head in _heads_in(each)}
    for each in conclusions:
        heads, is_last = (
            _heads_in(each.clause),
            each is conclusions[-1] and not (refusals and " к " in each.clause),
        )
        others = [one for one in conclusions if one.grants != each.grants and _heads_in(one.clause) & heads]
        if each.grants:
            head = next((one for one in sorted(heads) if one in refused and one not in awarded), None)
            if head and not others and not any("удовлетворить" in one for one in refusals):
                yield each.words, refused[head]
        elif _IN_PART.search(each.clause) or not grants:
            continue
        elif (
            is_last
            and not refusals
            and not heads
            and not re.search(_PARTLY + "|в части", grants[0])
            and _is_about_the_award(each.clause, grants)
        ):
            yield each.words, grants[0]
        elif heads and not others and heads <= awarded.keys():
            yield each.words, awarded[min(heads)]
        elif not heads and _WHOLE_CLAIM.search(each.clause) and (not refusals or not granted or is_last):
            yield each.words, grants[0]


def _against_a_punishment(act: Act, ruling: str) -> list[tuple[re.Match[str], str]]:
    imposed = [each for each in _PUNISHMENT.finditer(ruling) if act.layout.procedure in ("УПК", "КоАП")]
    chosen = [match for match, _, _ in _in_courts_voice(act, _CHOSEN)] if imposed else []
    kinds = {each["kind"].lower()[:5] for each in imposed}
    return (
        [(chosen[-1], imposed[0][0])]
        if chosen and kinds.isdisjoint(each["kind"].lower()[:5] for each in chosen)
        else []
    )


def swapped_parties(act: Act) -> Iterator[Finding]:
    """A claim is granted, and the money is then taken from the plaintiff."""
    heading, start = _BETWEEN.search(act.text, 0, act.layout.heading_end), act.layout.ruling_start
    orders = list(islice(_TAKEN_FROM.finditer(act.text, start, act.body_end), _MOST_ORDERS))
    if not (heading and orders) or _RULING_REFUSES.search(act.text, start) or "стречн" in act.text:
        return
    if act.layout.kind != "решение":  # a ruling on costs may well go against the plaintiff
        return
    parties = act.facts("person", "organisation")

    def named(first: int, last: int) -> set[str]:
        return {each.key for each in parties if first <= each.start < last}

    plaintiffs, defendants = named(*heading.span(1)), named(heading.end(), act.layout.heading_end)
    for order in orders if plaintiffs.isdisjoint(defendants) else ():
        payers, payees = named(*order.span(1)), named(order.end(), order.end() + 80)
        is_cost = _ONLY_COSTS.search(act.text, order.end(), order.end() + 150) and len(orders) > 1
        if payers & plaintiffs and payees & defendants and not (payers & defendants or is_cost):
            yield Finding(
                "contradiction", *order.span(), "Иск удовлетворён, а взыскано с истца в пользу ответчика."
            )


def contradictions(act: Act) -> Iterator[Finding]:
    if not act.layout.ruling_marker:
        return
    ruling = act.text[act.layout.ruling_start : act.body_end]
    has_one_claim = "без изменения" not in ruling and not re.search(r"[Вв]стречн[а-я]+\s+иск", act.text)
    found = (
        list(_against_a_claim(act)) if has_one_claim and act.layout.procedure in ("ГПК", "КАС", "АПК") else []
    )
    for concluded, ruled, excuse in _COMPILED:
        if not excuse.search(ruling) and (words := ruled.search(ruling, 0, _CLOSING_LENGTH)):
            found += [(match, words[0][-80:]) for match, _, _ in _in_courts_voice(act, concluded)][-1:]
    found += _against_a_punishment(act, ruling)
    for match, words_of_ruling in found[-1:]:
        short = " ".join(words_of_ruling.split())
        yield Finding(
            "contradiction",
            *match.span(),
            "Мотивы расходятся с резолютивной частью, где сказано: «{ruling}».",
            {"ruling": short.rstrip(".") if len(short) <= 110 else f"{short[:60]}…{short[-45:].rstrip('.')}"},
        )
