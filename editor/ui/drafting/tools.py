"""The sum in words, the state duty, and making a field."""

import datetime
import re
from decimal import Decimal
from pathlib import Path
from typing import cast

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QComboBox, QDateEdit, QLineEdit, QWidget

from editor.case.card.model import CASE_ROLES, PROFILE_ROLES, Card, is_role
from editor.drafting.templates.fields import Field, field_spans
from editor.law.duty import Duty, state_duty
from editor.ui.dialogs.form import Form
from editor.ui.drafting.widgets import configured
from editor.ui.notices import plain_label
from editor.ui.text.offsets import qt_span, split_at
from editor.ui.translation import explain, tr
from editor.ui.view.editor import Editor
from ml.facts.amounts import amount_at, parse_amount, write_amount
from ml.refusal import Refusal
from ml.russian.sentences import sentence_follows


def _not_a_sum() -> str:
    return tr("Напишите сумму цифрами, например 1500,50.")


def put_sum_in_words(parent: QWidget, editor: Editor) -> None:
    """Rewrites the sum at the caret, or asks for one."""
    cursor = editor.cursor
    block = editor.text.findBlock(cursor.selectionStart())
    line = block.text()
    if amount := amount_at(line, len(split_at(line, cursor.selectionEnd() - block.position())[0])):
        ends_sentence = line[amount.end - 1] == "." and sentence_follows(line, amount.end)
        start, end = qt_span(line, amount.start, amount.end)
        editor.set_cursor(editor.text.between(block.position() + start, block.position() + end))
        return editor.insert_text(write_amount(amount.value, with_words=True) + "." * ends_sentence)
    form, figures, words = Form(parent, tr("Сумма прописью")), QLineEdit(), plain_label()
    words.setWordWrap(True)
    form.field("sum", tr("Сумма, ₽"), figures, lambda: parse_amount(figures.text()))
    form.rows.addRow(words)
    figures.setFocus()

    def spelled() -> str:
        value = parse_amount(figures.text())
        return "" if value is None else write_amount(value, with_words=True)

    figures.textChanged.connect(lambda: words.setText(spelled()))
    form.problem = lambda: "" if spelled() else _not_a_sum()
    if form.ask():
        editor.insert_text(spelled())


class DutyForm(Form):
    def __init__(self, parent: QWidget, home: Path, card: Card) -> None:
        super().__init__(parent, tr("Госпошлина"))
        self.setMinimumWidth(560)
        self._home = home
        self.duty: Duty | None = None
        kinds = {
            "property": tr("имущественный иск"),
            "order": tr("судебный приказ"),
            "person": tr("неимущественный иск гражданина"),
            "organisation": tr("неимущественный иск организации"),
        }
        self.claim = QLineEdit(card.value("Цена иска") or card.value("Сумма"))
        self._filed = configured(
            QDateEdit(QDate.currentDate()), calendarPopup=True, displayFormat="dd.MM.yyyy"
        )
        self.field("claim", tr("Цена иска, ₽"), self.claim, self.claim.text)
        self._kind = self.choice("kind", tr("Заявление"), kinds, "property")
        self.field("filed", tr("День подачи"), self._filed, self._filed.date)
        self.answer, self._working = plain_label(), plain_label()
        self.answer.setStyleSheet("font-size: 15pt; font-weight: bold; margin-top: 8px")
        self._working.setWordWrap(True)
        self._working.setMinimumHeight(3 * self.fontMetrics().height())
        self.rows.addRow(self.answer)
        self.rows.addRow(self._working)
        has_field = "Госпошлина" in card.values
        uses = {
            "card": tr("записать в карточку дела"),
            "sum": tr("вставить сумму в текст"),
            "working": tr("вставить расчёт в текст"),
        }
        self.choice("use", tr("Результат"), uses, "card" if has_field else "sum")
        for signal in (self.claim.textChanged, self._kind.currentIndexChanged, self._filed.dateChanged):
            signal.connect(self._count)
        self.problem = lambda: "" if self.duty else self._working.text()
        self._count()
        self.claim.setFocus()
        self.claim.selectAll()

    def _count(self) -> None:
        kind, claim = self._kind.currentData(), parse_amount(self.claim.text())
        self.claim.setEnabled(kind in ("property", "order"))
        self.duty, note = None, _not_a_sum()
        try:
            if claim is not None or not self.claim.isEnabled():
                filed = cast(datetime.date, self._filed.date().toPython())
                self.duty = state_duty(self._home, kind, claim or Decimal(), filed)
                note = tr("{working} ({law}, суды общей юрисдикции, без льгот)").format(**self.duty._asdict())
        except Refusal as refusal:
            note = explain(refusal)
        self.answer.setText(write_amount(self.duty.amount) if self.duty else "—")
        self._working.setText(note)


def ask_field(parent: QWidget, card: Card) -> Field | None:
    form, name, shown = Form(parent, tr("Вставить поле")), QComboBox(editable=True), plain_label()
    roles = [
        role.capitalize() for role in (*(each.role for each in card.parties), *PROFILE_ROLES, *CASE_ROLES)
    ]
    name.addItems(
        list(
            dict.fromkeys(
                (*roles[: len(card.parties)], "Номер дела", "УИД", "Дата", "Город", *card.values, *roles)
            )
        )
    )
    form.field("name", tr("Поле"), name, name.currentText)
    cases = {
        None: tr("кто"),
        "gent": tr("кого (родительный)"),
        "datv": tr("кому"),
        "accs": tr("кого (винительный)"),
        "ablt": tr("кем"),
        "loct": tr("о ком"),
    }
    styles = {
        "full": "Иванова Анна Петровна",
        "short": "Иванова А.П.",
        "signature": "А.П. Иванова",
        "surname": "Иванова",
    }
    notations = {
        None: tr("как в карточке"),
        "figures": tr("дата цифрами"),
        "roubles": tr("сумма цифрами"),
        "words": tr("сумма прописью"),
    }
    boxes = [
        form.choice("case", tr("Падеж"), cases, None),
        form.choice("style", tr("Имя"), styles, "full"),
        form.choice("notation", tr("Запись"), notations, None),
    ]
    form.rows.addRow(tr("В тексте"), shown)

    def field() -> Field:
        title = re.sub(r"[\[\],:/]", "", name.currentText()).strip()
        case, style, notation = (box.currentData() for box in boxes)
        return (
            Field(title, case, style)
            if is_role(Field(title).numbered[0])
            else Field(title, notation=notation)
        )

    def follow() -> None:
        is_party = is_role(field().numbered[0])
        for box, is_wanted in zip(boxes, (is_party, is_party, not is_party), strict=True):
            box.setEnabled(is_wanted)
        shown.setText(str(field()))

    for box in (name, *boxes):
        box.currentTextChanged.connect(follow)
    follow()
    name.setFocus()
    form.problem = lambda: (
        "" if any(field_spans(str(field()))) else tr("Название поля — русское слово не короче трёх букв.")
    )
    return field() if form.ask() else None
