"""The case card as a side panel. An entry takes effect when the clerk leaves it or presses Enter."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import cast

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QInputDialog,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QWidget,
)

from editor.case.card.model import (
    CASE_ROLES,
    CITY,
    DATE,
    NUMBER,
    PROFILE_ROLES,
    UID,
    Card,
    Party,
    name_id,
)
from editor.ui.drafting.party_form import ask_party
from editor.ui.drafting.quotes import replace_quotes_in
from editor.ui.drafting.widgets import configured
from editor.ui.notices import plain_label, tool_button
from editor.ui.translation import tr
from editor.ui.waiting import Waiting

_LABEL_WIDTH = 118
_OF_THE_CASE = (NUMBER, UID, DATE, CITY)


def _examples() -> dict[str, str]:
    return {
        DATE: "31.12.2027",
        CITY: tr("если его нет в названии суда"),
        "идентификатор": tr("ИНН …, СНИЛС … или паспорт …"),
        "Предмет иска": "взыскании долга",
    }


def _with_fixed_rows(card: Card) -> Card:
    """The court and the bench come first, and have their rows even while they are empty."""
    bench = [party for role in PROFILE_ROLES for party in card.in_role(role) or [Party(role, "")]]
    others = [party for party in card.parties if party.role not in PROFILE_ROLES]
    fixed = {name: card.value(name) for name in _OF_THE_CASE}
    values = {name: value for name, value in card.values.items() if name_id(name) not in map(name_id, fixed)}
    return Card((*bench, *others), fixed | values)


class _RoleBox(QComboBox):
    def showPopup(self) -> None:
        self.view().setMinimumWidth(230)  # only now, because asking for the list makes it
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change a role


class CardPanel(QScrollArea):
    edited = Signal(object)  # Card
    value_entered = Signal(str)  # the name of the value whose line has got the focus
    reading_wanted = Signal()
    remembering_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.card = Card()
        self._shape: object = None
        self._is_busy = False
        self._lines: dict[str, tuple[QLineEdit, Callable[[Card], str]]] = {}
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(370)
        self._rebuild_soon = QTimer(self, singleShot=True, interval=0)
        self._rebuild_soon.timeout.connect(self._rebuild)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._note_focus)

    def show_card(self, card: Card) -> None:
        """Rows are made anew only when they are other rows and can be seen, and after the focus has moved on."""
        self.card = _with_fixed_rows(card)
        if self._shape != self._shape_now():
            if self.isVisible():
                self._rebuild_soon.start()
            return
        for line, read in self._lines.values():
            if line.text() != read(self.card) and not line.isModified():
                line.setText(read(self.card))
                line.setCursorPosition(0)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.show_card(self.card)

    def _shape_now(self) -> object:
        return [(party.role, list(party.details)) for party in self.card.parties], list(self.card.values)

    @contextmanager
    def _busy(self) -> Iterator[None]:
        """The event loop turns during long work, and the rows must not be made anew under it."""
        was_busy, self._is_busy = self._is_busy, True
        try:
            yield
        finally:
            self._is_busy = was_busy

    def _report(self, card: Card) -> None:
        with self._busy():
            self.edited.emit(card)

    def finish_editing(self) -> None:
        for line, _ in list(self._lines.values()):
            if line.isModified():
                line.editingFinished.emit()

    def focus_first_blank(self) -> None:
        if self._shape != self._shape_now():
            self._rebuild()
        lines = [line for line, _ in self._lines.values()]
        for line in ([line for line in lines if not line.text()] or lines)[:1]:
            line.setFocus()

    def _rebuild(self) -> None:
        if self._is_busy:
            return self._rebuild_soon.start()
        self._rebuild_soon.stop()
        focused = next((name for name, (line, _) in self._lines.items() if line.hasFocus()), "")
        scrolled, self._lines, self._shape = self.verticalScrollBar().value(), {}, self._shape_now()
        rows = QFormLayout(body := QWidget(self.viewport()))
        rows.setVerticalSpacing(4)
        # A long verdict names a hundred witnesses.
        with self._busy(), Waiting(tr("Карточка дела"), can_stop=False) as waiting:
            for add_row in self._row_makers(rows):
                add_row()
                rows.itemAt(rows.count() - 1).sizeHint()  # type: ignore[union-attr]
                waiting.advance()
                if self._shape != self._shape_now():
                    self._lines, self._shape = {}, None
                    body.deleteLater()
                    return self._rebuild_soon.start()
        if old := self.takeWidget():
            old.deleteLater()
        self.setWidget(body)
        self.verticalScrollBar().setValue(scrolled)
        if focused in self._lines:
            self._lines[focused][0].setFocus()

    def _row_makers(self, rows: QFormLayout) -> Iterator[Callable[[], None]]:
        def parties(of_bench: bool) -> Iterator[Callable[[], None]]:
            for index, party in enumerate(self.card.parties):
                if (party.role in PROFILE_ROLES) == of_bench:
                    yield partial(self._party_rows, rows, index, party)

        heading, value = partial(self._heading, rows), partial(self._value_row, rows)
        yield partial(heading, tr("Суд и состав"), tr("Запомнить"), self.remembering_wanted.emit)
        yield from parties(of_bench=True)
        yield partial(heading, tr("Дело"), tr("Взять из текста"), self.reading_wanted.emit)
        yield from (partial(value, name) for name in _OF_THE_CASE)
        yield partial(heading, tr("Участники"), tr("Добавить"), self._add_party)
        yield from parties(of_bench=False)
        yield partial(heading, tr("Даты, суммы и другие поля"), tr("Добавить"), self._add_value)
        yield from (partial(value, name) for name in list(self.card.values)[len(_OF_THE_CASE) :])

    def _heading(
        self, rows: QFormLayout, title: str, button_title: str, action: Callable[[], object]
    ) -> None:
        label, button, row = plain_label(title), QPushButton(button_title, flat=True), QHBoxLayout()
        label.setStyleSheet("font-weight: bold")
        button.setStyleSheet("color: palette(link)")
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(self.finish_editing)
        button.clicked.connect(lambda: action())
        row.setContentsMargins(0, 8 * bool(rows.rowCount()), 0, 0)
        row.addWidget(label, 1)
        row.addWidget(button)
        rows.addRow(row)

    def _line(self, name: str, read: Callable[[Card], str], write: Callable[[str], Card]) -> QLineEdit:
        line = configured(QLineEdit(read(self.card)), objectName=name, cursorPosition=0)
        line.setPlaceholderText(_examples().get(name.rpartition(":")[2], ""))
        replace_quotes_in(line)
        self._lines[name] = (line, read)

        def finish() -> None:
            if line.isModified():
                line.setModified(False)
                line.setCursorPosition(line.cursorPosition() * line.hasFocus())
                self._report(write(line.text().strip()))

        line.editingFinished.connect(finish)
        return line

    def _row(self, rows: QFormLayout, title: str, line: QLineEdit) -> None:
        label = plain_label(title)
        line.setAccessibleName(title.strip())
        if label.sizeHint().width() > _LABEL_WIDTH:
            label.setWordWrap(True)
            rows.addRow(label)
            label = plain_label()
        rows.addRow(label, line)

    def _value_row(self, rows: QFormLayout, name: str) -> None:
        def write(text: str) -> Card:
            return replace(self.card, values={**self.card.values, name: text})

        self._row(rows, tr(name), self._line(f"value:{name}", lambda card: card.values[name], write))

    def _party_rows(self, rows: QFormLayout, index: int, party: Party) -> None:
        def rename(text: str) -> Card:
            old = self.card.parties[index]
            return self._with(index, Party(old.role, " ".join(text.split()), details=old.details))

        def detail(name: str, text: str) -> Card:
            old = self.card.parties[index]
            return self._with(index, replace(old, details={**old.details, name: text}))

        line, row = self._line(f"party:{index}", lambda card: card.parties[index].name, rename), QHBoxLayout()
        line.setPlaceholderText(tr("в именительном падеже"))
        line.setAccessibleName(party.role)
        row.setSpacing(0)
        row.addWidget(line, 1)
        row.addWidget(tool_button("case-sensitive", tr("Падежи и род"), partial(self.correct_forms, index)))
        if party.role in PROFILE_ROLES:
            rows.addRow(plain_label(tr(party.role.capitalize())), row)
        else:
            row.addWidget(tool_button("x", tr("Убрать из карточки"), lambda: self._report(self._with(index))))
            rows.addRow(self._role_box(index, party.role), row)
        for name in party.details:
            read = partial(lambda name, card: card.parties[index].details[name], name)
            self._row(rows, f"  {name}", self._line(f"party:{index}:{name}", read, partial(detail, name)))

    def _role_box(self, index: int, role: str) -> QComboBox:
        box = configured(_RoleBox(), objectName=f"role:{index}")
        box.addItems(list(dict.fromkeys((*CASE_ROLES, role))))
        box.setCurrentText(role)
        box.setFixedWidth(_LABEL_WIDTH)
        box.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        box.textActivated.connect(
            lambda text: self._report(self._with(index, replace(self.card.parties[index], role=text)))
        )
        return box

    def _with(self, index: int, *parties: Party) -> Card:
        return replace(
            self.card, parties=(*self.card.parties[:index], *parties, *self.card.parties[index + 1 :])
        )

    def correct_forms(self, index: int) -> None:
        self.finish_editing()
        if party := ask_party(self, self.card.parties[index]):
            self._report(self._with(index, party))

    def _add_party(self) -> None:
        role = CASE_ROLES[0] if not self.card.in_role(CASE_ROLES[0]) else "ответчик"
        self._add(self._with(len(self.card.parties), Party(role, "")), f"party:{len(self.card.parties)}")

    def _add_value(self) -> None:
        name = " ".join(
            QInputDialog.getText(self, tr("Новое поле"), tr("Название, например «Цена иска»:"))[0].split()
        )
        if name:
            self._add(self.card.over(Card(values={name: ""})), f"value:{name}")

    def _add(self, card: Card, line: str) -> None:
        self._report(card)
        self._rebuild()
        if line in self._lines:
            self._lines[line][0].setFocus()

    def _note_focus(self, _: QWidget | None, widget: QWidget | None) -> None:
        if widget and self.isAncestorOf(widget) and widget.objectName().startswith("value:"):
            self.value_entered.emit(widget.objectName().removeprefix("value:"))
