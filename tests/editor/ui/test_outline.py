"""The parts of an act, and jumping between them."""

from dataclasses import replace

import pytest

from editor.case import outline
from editor.document.court import COURT_PARAGRAPH
from editor.document.model import Paragraph, Run
from editor.ui.outline import feature
from tests.editor.ui.clerk import act

LINES = [
    "РЕШЕНИЕ",
    "Суд, рассмотрев гражданское дело по иску о взыскании долга,",
    "У С Т А Н О В И Л :",
    "Истец обратился в суд.",
    "Суд, выслушав стороны, приходит к следующему.",
    Paragraph([Run("Расчёт  процентов")], replace(COURT_PARAGRAPH, heading=1)),
    "Руководствуясь статьями 194–199 ГПК РФ, суд",
    "решил:",
    "Жалобу удовлетворить.",
    "Решение может быть обжаловано в течение месяца.",
]


def test_a_decision_has_its_parts_and_its_headings_in_order():
    assert [part[:3] for part in outline.outline_of(act(*LINES))] == [
        (0, outline.INTRODUCTION, 0),
        (2, outline.FACTS, 0),
        (4, outline.REASONS, 0),
        (5, "Расчёт процентов", 1),
        (7, outline.RULING, 0),
        (9, outline.APPEAL, 0),
    ]


@pytest.mark.parametrize(
    ("lines", "titles"),
    [
        ([""], []),
        (["Исследовав записку."], []),
        (
            ["ПРИГОВОР", "установил:", "Исследовав всё.", "приговорил:"],
            [outline.FACTS_AND_REASONS, outline.RULING],
        ),
    ],
)
def test_other_texts_get_only_the_parts_that_they_have(lines, titles):
    assert [part.title for part in outline.outline_of(act(*lines))][1:] == titles


def test_the_panel_follows_the_caret_and_jumps_to_the_part_even_straight_after_typing(clerk):
    panel = feature.install(clerk.window)
    clerk.show(*LINES)
    clerk.press("Ctrl+F7")
    clerk.finish()
    clerk.select("Истец")
    assert panel.content.list.currentItem().text() == outline.FACTS
    clerk.view.setFocus()
    clerk.type("Новый абзац.\n\n")
    panel.content.list.setFocus()
    clerk.press("End", "Up", "Return")
    clerk.finish()
    assert clerk.editor.cursor.block().text() == "решил:" and clerk.view.hasFocus()
    clerk.window.close_tab(clerk.show("записка"))
    clerk.window.documents.discard(clerk.tab)
    clerk.finish()
    assert panel.content.list.count() == 0
