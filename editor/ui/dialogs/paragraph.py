"""The paragraph dialog: indents, spacing, place on the page, and tab stops."""

from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from editor.document.styles import ParagraphStyle, TabStop
from editor.ui.dialogs.form import CM, Form, choice_box, number_box
from editor.ui.notices import tool_button
from editor.ui.translation import tr
from editor.ui.view.page_view import PageView


class _StopRow(NamedTuple):
    position: QDoubleSpinBox
    kind: QComboBox
    leader: QComboBox


class TabStops(QWidget):
    def __init__(self, stops: tuple[TabStop, ...]) -> None:
        super().__init__()
        self._rows: dict[QWidget, _StopRow] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        add = QPushButton(tr("Добавить позицию"), autoDefault=False)
        add.clicked.connect(
            lambda: self._add(TabStop(max((stop.position for stop in self.value()), default=0) + 2 * CM))
        )
        self._column.addWidget(add)
        for stop in stops:
            self._add(stop)

    def _add(self, stop: TabStop) -> None:
        kinds = {
            "left": tr("По левому краю"),
            "center": tr("По центру"),
            "right": tr("По правому краю"),
            "decimal": tr("По запятой"),
        }
        leaders = {"none": tr("Без заполнителя"), "dot": "……", "hyphen": "- - - -", "underscore": "______"}
        line = QWidget()
        self._rows[line] = row = _StopRow(
            number_box(stop.position / CM, 0, 50, tr("см"), 0.25),
            choice_box(kinds, stop.kind),
            choice_box(leaders, stop.leader),
        )
        layout = QHBoxLayout(line)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (*row, tool_button("x", tr("Удалить"), lambda: self._remove(line))):
            layout.addWidget(widget)
        self._column.insertWidget(len(self._rows) - 1, line)

    def _remove(self, line: QWidget) -> None:
        del self._rows[line]
        line.deleteLater()

    def value(self) -> tuple[TabStop, ...]:
        stops = {round(row.position.value() * CM, 2): row for row in self._rows.values()}
        return tuple(
            TabStop(at, stops[at].kind.currentData(), stops[at].leader.currentData()) for at in sorted(stops)
        )


def alignments() -> dict[str, str]:
    return {"left": tr("По левому краю"), "center": tr("По центру"), "right": tr("По правому краю")}


def _add_line_spacing(form: Form, style: ParagraphStyle) -> None:
    rules = {"multiple": tr("Множитель"), "exact": tr("Точно, пт"), "at_least": tr("Не менее, пт")}
    rule = form.choice("line_rule", tr("Между строками"), rules, style.line_rule)
    amount = number_box(style.line_spacing, 0.5, 200, "", 0.05 if style.line_rule == "multiple" else 1)
    form.field("line_spacing", " ", amount, amount.value)

    def follow_rule() -> None:
        is_factor = rule.currentData() == "multiple"
        amount.setSingleStep(0.05 if is_factor else 1)
        amount.setValue(1 if is_factor else 16)

    rule.currentIndexChanged.connect(follow_rule)


def add_layout_fields(form: Form, style: ParagraphStyle, room: float) -> None:
    form.choice("alignment", tr("Выравнивание"), alignments() | {"justify": tr("По ширине")}, style.alignment)
    form.heading(tr("Отступы"))
    form.centimetres("left", tr("Слева"), style.left, least=-5)
    form.centimetres("right", tr("Справа"), style.right, least=-5)
    form.centimetres("first_line", tr("Первая строка"), style.first_line, least=-20)
    form.heading(tr("Интервалы"))
    form.points("space_before", tr("Перед абзацем"), style.space_before)
    form.points("space_after", tr("После абзаца"), style.space_after)
    _add_line_spacing(form, style)
    form.next_column()
    form.heading(tr("Положение на странице"))
    form.switch("widow_control", tr("Запрет висячих строк"), style.widow_control)
    form.switch("keep_with_next", tr("Не отрывать от следующего"), style.keep_with_next)
    form.switch("keep_together", tr("Не разрывать абзац"), style.keep_together)
    form.switch("page_break_before", tr("С новой страницы"), style.page_break_before)
    form.heading(tr("Табуляция"))
    form.field("tabs", "", stops := TabStops(style.tabs), stops.value)

    def problem() -> str:
        new = replace(style, **chosen_layout(form))
        is_too_narrow = new.left + max(new.first_line, 0) + new.right > room - CM
        return tr("С такими отступами для текста не остаётся места.") if is_too_narrow else ""

    form.problem = problem


def chosen_layout(form: Form) -> dict[str, Any]:
    changes = {name: value for name, value in form.changes().items() if name in ParagraphStyle.__slots__}
    if changes.keys() & {"line_rule", "line_spacing"}:  # neither means anything without the other
        changes |= {name: form.values()[name] for name in ("line_rule", "line_spacing")}
    return changes


def edit_paragraph(view: PageView) -> None:
    add_layout_fields(form := Form(view, tr("Абзац")), view.editor.paragraph_style, view.setup.text_width)
    if form.ask() and (changes := chosen_layout(form)):
        view.editor.change_paragraphs(lambda each: replace(each, **changes))
