"""Parts that the law requires of an act."""

import re
from collections.abc import Iterator

from editor.case.act import Act
from editor.case.layout import Span
from editor.drafting.check.finding import Finding
from ml.facts.masks import MASK

_IN_THE_NAME = re.compile(r"и\s*м\s*е\s*н\s*е\s*м|ИФИО", re.IGNORECASE)
_APPEAL = re.compile(r"обжал|жалоб|возражени|оспор|опротест", re.IGNORECASE)
_CANCELLING = re.compile(r"об\s+отмене|отмен[а-я]+\s+(?:\w+\s+)?(?:заочно|решени)", re.IGNORECASE)
_FINE = re.compile(r"в виде (?:административного )?штрафа|штрафу в размере")
_PAYMENT = re.compile(r"реквизит|получател|\bУФК\b|\bКБК\b|\bБИК\b|сч[её]т", re.IGNORECASE)
_BENCH = re.compile(r"судь[яиеё]|судей|председательств|\[Состав суда", re.IGNORECASE)
_SOME_DATE = re.compile(r"\b(?:19|20)\d\d ?г|\[Дата|\b[Дд]ата\b|\d\d\.\d\d\.\d\d")


def _line_at(act: Act, position: int) -> Span:
    """The line at or before a position that has any text."""
    end = len(act.text[: (act.text + "\n").index("\n", position)].rstrip())
    return max(act.text.rfind("\n", 0, end) + 1, end - 80), end


def missing_parts(act: Act) -> Iterator[Finding]:
    """Each finding points at the words beside which the part belongs. A text that is no act has none."""
    layout, text = act.layout, act.text[: act.body_end]
    if not (layout.title or layout.ruling_marker or layout.facts_marker):
        return
    kind = layout.kind
    heading, last_line = text[: layout.heading_end], _line_at(act, act.body_end)
    top = layout.title or _line_at(act, len(text) - len(text.lstrip()))
    ending = text[layout.ruling_start if layout.ruling_marker else len(text) * 2 // 3 :]
    is_final = kind in ("решение", "приговор") and not (kind == "решение" and layout.procedure == "КоАП")
    is_simplified = layout.procedure == "АПК" and re.search("упрощ[её]нн|22[6-9]", text)

    def missing(place: Span, part: str) -> Finding:
        return Finding("missing-part", *place, part)

    if is_final and not _IN_THE_NAME.search(heading):
        yield missing(top, "Нет слов «Именем Российской Федерации».")
    if not _BENCH.search(heading):
        yield missing(top, "Во вводной части не назван судья.")
    if not (act.own_date or _SOME_DATE.search(heading) or MASK.search(heading)):
        yield missing(top, "Во вводной части нет даты акта.")
    needs_reasons = (
        (is_final or kind == "постановление") and not layout.is_operative_only and not is_simplified
    )
    if needs_reasons and layout.ruling_marker:
        if not layout.facts_marker and not re.search(r"(?i)установил\b", text[: layout.ruling_start][:3000]):
            yield missing(
                layout.ruling_marker,
                "Нет описательной и мотивировочной частей: не найдено слово «установил».",
            )
        elif layout.facts_marker and len(text[layout.facts_marker[1] : layout.ruling_marker[0]].split()) < 3:
            yield missing(layout.facts_marker, "Описательная и мотивировочная части пусты.")
    if not layout.ruling_marker and (kind != "приказ" or "зыскать" not in text):
        yield missing(
            last_line,
            "Нет резолютивной части: не найдено «решил», «определил», «постановил» или «приговорил».",
        )
    elif (
        kind != "определение"
        and not _APPEAL.search(ending)
        and not re.search("вступает в законную силу", ending)
    ):
        yield missing(last_line, "Не указаны срок и порядок обжалования.")
    elif (
        kind == "решение"
        and re.search(r"(?i)з ?а ?о ?ч ?н ?о ?е", text[: top[1]])
        and not _CANCELLING.search(ending)
    ):
        yield missing(last_line, "В заочном решении не указан срок и порядок подачи заявления об отмене.")
    if (
        layout.procedure == "КоАП"
        and kind == "постановление"
        and _FINE.search(ending)
        and not _PAYMENT.search(ending)
    ):
        yield missing(last_line, "Назначен штраф, но не указаны реквизиты для его уплаты.")
