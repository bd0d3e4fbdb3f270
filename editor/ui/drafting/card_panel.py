"""The card of the current document's case, as a side panel."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape

import shiboken6
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QInputDialog,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QWidget,
)

from editor.case.card import model
from editor.case.card.model import CASE_ROLES, PROFILE_ROLES, Card, Party, Source, name_id
from editor.case.card.questions import Question, question_about
from editor.drafting.templates.rendering import detail_of
from editor.ui.document_tab import DocumentTab
from editor.ui.drafting.entry_line import EntryLine
from editor.ui.drafting.open_case import OpenCase, case_of
from editor.ui.drafting.party_form import ask_party
from editor.ui.drafting.widgets import configured
from editor.ui.notices import plain_label, tool_button
from editor.ui.translation import tr
from editor.ui.widgets import note
from ml.russian.morphology import fold

_LABEL_WIDTH = 104
_OF_THE_CASE = (model.NUMBER, model.UID, model.DATE, model.CITY)
_MOST_PARTIES = 8  # more are found by the search line: five hundred rows would take seconds to make
_DOUBT_STYLE = "background: rgba(255, 190, 40, 70); border-radius: 3px"


def _examples() -> dict[str, str]:
    return {
        model.DATE: "31.12.2027",
        model.CITY: tr("из названия суда"),
        "идентификатор": tr("ИНН …, паспорт …"),
        model.SUBJECT: "взыскании долга",
    }


def _with_fixed_rows(card: Card) -> Card:
    """The court and the bench come first, and have their rows even while they are empty."""
    bench = [party for role in PROFILE_ROLES for party in card.in_role(role) or [Party(role, "")]]
    others = [party for party in card.parties if party.role not in PROFILE_ROLES]
    fixed = {name: card.value(name) for name in _OF_THE_CASE}
    values = {name: value for name, value in card.values.items() if name_id(name) not in map(name_id, fixed)}
    return replace(card, parties=(*bench, *others), values=fixed | values)


def _link(title: str, action: Callable[[], object]) -> QPushButton:
    button = QPushButton(title.replace("&", "&&"), flat=True)
    button.setStyleSheet("color: palette(link); text-align: left; padding: 2px 4px")
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.clicked.connect(lambda: action())
    return button


def _row_of(*widgets: QWidget) -> QHBoxLayout:
    """The first takes the room that the others leave."""
    row = QHBoxLayout()
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(0)
    for widget in widgets:
        row.addWidget(widget, widget is widgets[0], Qt.AlignmentFlag.AlignTop)
    return row


class _RoleBox(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change a role


class CardPanel(QScrollArea):
    edited = Signal(object, object)  # the OpenCase, and its Card as the clerk has changed it
    wanted = Signal(str, tuple)  # a command's name, and its arguments

    def __init__(self) -> None:
        super().__init__()
        self.card = Card()
        self.lines: dict[str, tuple[EntryLine, Callable[[Card], str]]] = {}
        self._case: OpenCase | None = None
        self._shape: object = None
        self._sought = self._to_focus = ""
        self._rows = QFormLayout()
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(330)
        self._rebuild_soon = QTimer(self, singleShot=True, interval=0)
        self._rebuild_soon.timeout.connect(self._rebuild)

    def set_document(self, tab: DocumentTab) -> None:
        if (case := case_of(tab)) is not self._case:
            self.finish_editing()
            if self._case and shiboken6.isValid(self._case):
                self._case.changed.disconnect(self._show_card)
            self._case, self._sought = case, ""
            case.changed.connect(self._show_card)
        self._show_card()

    def _show_card(self) -> None:
        """Rows are made anew only when they are other rows and can be seen, and after the focus has moved on."""
        if self._case is None or not shiboken6.isValid(self._case):
            return
        self.card = _with_fixed_rows(self._case.card)
        self.setEnabled(self._case.is_loaded)
        if self._shape == self._shape_now():
            for line, read in self.lines.values():
                line.show_text(read(self.card))
        elif self.isVisible():
            self._rebuild_soon.start()

    def _listed(self) -> list[int]:
        """The places on the card of the parties to show. In a long list, the doubtful and the empty come first."""
        parties, sought = self.card.parties, fold(self._sought)
        sides = [
            at
            for at, each in enumerate(parties)
            if each.role not in PROFILE_ROLES and sought in fold(each.name)
        ]
        first_of_role = {parties[at].role: at for at in reversed(sides)}.values()
        sides.sort(
            key=lambda at: (
                bool(parties[at].name),
                at not in first_of_role,
                not any(each.doubt for each in parties[at].sources.values()),
            )
        )
        return sorted(sides[:_MOST_PARTIES])

    def _question(self, party: Party) -> Question | None:
        """One about a surname's declension waits until some field needs the answer."""
        question = question_about(party)
        is_needed = party.known_gender is None or (self._case and question and self._case.awaits(party))
        return question if is_needed else None

    def _shape_now(self) -> object:
        bench = [at for at, each in enumerate(self.card.parties) if each.role in PROFILE_ROLES]
        parties = [(at, self.card.parties[at]) for at in (*bench, *self._listed())]
        return (
            [
                (at, each.role, list(each.details), dict(each.sources), self._question(each))
                for at, each in parties
            ],
            (len(self.card.parties), list(self.card.values), dict(self.card.sources)),
            [paper.name for paper in self._case.shared.papers] if self._case else [],
        )

    def finish_editing(self) -> None:
        for line, _ in list(self.lines.values()):
            line.finish()

    def focus_first_blank(self) -> None:
        if self._shape != self._shape_now():
            self._rebuild()
        lines = [line for line, _ in self.lines.values()]
        for line in ([line for line in lines if not line.text()] or lines)[:1]:
            line.setFocus()

    def _rebuild(self) -> None:
        self._rebuild_soon.stop()
        if self._case is None or not shiboken6.isValid(self._case):
            return
        focused = self.focusWidget() if self.isAncestorOf(self.window().focusWidget()) else None
        wanted, self._to_focus = self._to_focus or (focused.objectName() if focused else ""), ""
        typing = focused if isinstance(focused, EntryLine) and focused.document().isModified() else None
        scrolled, self.lines, self._shape = self.verticalScrollBar().value(), {}, self._shape_now()
        self._rows = QFormLayout(body := QWidget(self.viewport()))
        self._rows.setVerticalSpacing(4)
        self._add_rows()
        if typing and wanted in self.lines:
            typing.document().setModified(False)
            self.lines[wanted][0].selectAll()
            self.lines[wanted][0].insertPlainText(typing.toPlainText())
        if old := self.takeWidget():
            old.deleteLater()
        self.setWidget(body)
        QTimer.singleShot(
            0, body, lambda: self.verticalScrollBar().setValue(scrolled)
        )  # once the lines have grown
        if wanted and (widget := body.findChild(QWidget, wanted)):
            widget.setFocus(
                Qt.FocusReason.OtherFocusReason
                if typing or wanted == "search"
                else Qt.FocusReason.TabFocusReason
            )

    def _add_rows(self) -> None:
        self._heading(tr("Суд и состав"), tr("Запомнить"), partial(self._want, "remember_bench"))
        for at in (at for at, each in enumerate(self.card.parties) if each.role in PROFILE_ROLES):
            self._party_rows(at)
        self._heading(tr("Дело"), tr("Взять из текста"), partial(self._want, "read_card"))
        for name in _OF_THE_CASE:
            self._value_row(name)
        self._heading(tr("Участники"), tr("Добавить"), self._add_party)
        if (count := sum(each.role not in PROFILE_ROLES for each in self.card.parties)) > _MOST_PARTIES:
            hint = tr("Всего участников: {count}. Найти по имени").format(count=count)
            search = configured(QLineEdit(self._sought), placeholderText=hint, objectName="search")
            search.textEdited.connect(self._seek)
            self._rows.addRow(search)
        for at in self._listed():
            self._party_rows(at)
        self._heading(tr("Даты, суммы и другие поля"), tr("Добавить"), self._add_value)
        for name in list(self.card.values)[len(_OF_THE_CASE) :]:
            self._value_row(name)
        self._heading(tr("Бумаги дела"), tr("Добавить"), partial(self._want, "add_papers"))
        for paper in self._case.shared.papers if self._case else ():
            opener = _link(
                self.fontMetrics().elidedText(paper.name, Qt.TextElideMode.ElideMiddle, 250),
                partial(self._want, "show_paper", paper),
            )
            self._rows.addRow(
                _row_of(
                    opener, tool_button("x", tr("Убрать из дела"), partial(self._want, "remove_paper", paper))
                )
            )

    def _seek(self, text: str) -> None:
        self._sought = text
        self._show_card()

    def _want(self, command: str, *arguments: object) -> None:
        self.finish_editing()
        self.wanted.emit(command, arguments)

    def _report(self, card: Card) -> None:
        if self._case and shiboken6.isValid(self._case):
            self.edited.emit(self._case, card)

    def _heading(self, title: str, button_title: str, action: Callable[[], object]) -> None:
        row = _row_of(label := plain_label(title), _link(button_title, action))
        label.setStyleSheet("font-weight: bold; padding-top: 2px")
        row.setContentsMargins(0, 8 * bool(self._rows.rowCount()), 0, 0)
        self._rows.addRow(row)

    def _entry(
        self, name: str, read: Callable[[Card], str], write: Callable[[str], Card], source: Source | None
    ) -> list[QWidget]:
        """The line, and the button that shows where it was read."""
        line = EntryLine(read(self.card), name)
        line.setPlaceholderText(_examples().get(name.rpartition(":")[2], ""))
        line.entered.connect(lambda text: self._report(write(text)))
        self.lines[name] = (line, read)
        if source is None or not source.paper:
            return [line]
        button = tool_button(
            "scan-search", tr("Где это прочитано"), partial(self._want, "show_source", source)
        )
        button.setToolTip(f"<p><b>{escape(source.paper)}</b><br>…{escape(source.quote)}…</p>")
        return [line, button]

    def _labelled(self, title: str, widgets: list[QWidget]) -> None:
        label = note(title)
        label.setFixedWidth(_LABEL_WIDTH)
        widgets[0].setAccessibleName(title)
        self._rows.addRow(label, _row_of(*widgets))

    def _asking(self, text: str, answers: dict[str, Callable[[], Card]]) -> None:
        band = configured(QWidget(), objectName="asking")
        band.setStyleSheet(f"#asking {{ {_DOUBT_STYLE} }}")
        links = [_link(title, lambda make=make: self._answer(make)) for title, make in answers.items()]  # type: ignore[misc]
        band.setLayout(row := _row_of(note(text), *links))
        row.setContentsMargins(6, 2, 2, 2)
        self._rows.addRow(band)

    def _answer(self, make: Callable[[], Card]) -> None:
        self.finish_editing()
        self._report(make())

    def _value_row(self, name: str) -> None:
        source = self.card.sources.get(name)
        widgets = self._entry(
            f"value:{name}",
            lambda card: card.value(name),
            lambda text: self.card.with_values({name: text}),
            source,
        )
        self._labelled(tr(name), widgets)
        self.lines[f"value:{name}"][0].focused.connect(partial(self.wanted.emit, "reveal_field", (name,)))
        if source and source.doubt:
            settled = {name: source._replace(doubt="")}
            self._asking(
                tr(source.doubt),
                {tr("Верно"): lambda: replace(self.card, sources={**self.card.sources, **settled})},
            )

    def _party_rows(self, at: int) -> None:
        party = self.card.parties[at]
        widgets = self._entry(
            f"party:{at}",
            lambda card: card.parties[at].name,
            partial(self._renamed, at),
            party.sources.get(""),
        )
        self.lines[f"party:{at}"][0].setPlaceholderText(tr("кто? что?"))
        forms = tool_button("case-sensitive", tr("Падежи и род"), partial(self.correct_forms, at))
        if party.role in PROFILE_ROLES:
            self._labelled(tr(party.role.capitalize()), [*widgets, forms])
        else:
            remove = tool_button("x", tr("Убрать из карточки"), lambda: self._answer(partial(self._with, at)))
            self._rows.addRow(row := _row_of(self._role_box(at, party.role), forms, remove))
            row.setContentsMargins(0, 6, 0, 0)
            widgets[0].setAccessibleName(party.role)
            self._rows.addRow(_row_of(*widgets))
        self._party_doubt(at, "")
        if question := self._question(party):
            self._asking(
                tr(question.text),
                {tr(title): partial(self._with, at, each) for title, each in question.answers.items()},
            )
        for name in (each for each, value in party.details.items() if value or not detail_of(party, each)):
            read = partial(lambda name, card: card.parties[at].details[name], name)
            self._labelled(
                tr(name),
                self._entry(
                    f"party:{at}:{name}", read, partial(self._detailed, at, name), party.sources.get(name)
                ),
            )
            self._party_doubt(at, name)

    def _party_doubt(self, at: int, name: str) -> None:
        def settled(source: Source) -> Card:
            party = self.card.parties[at]
            return self._with(at, replace(party, sources={**party.sources, name: source._replace(doubt="")}))

        if (source := self.card.parties[at].sources.get(name)) and source.doubt:
            self._asking(tr(source.doubt), {tr("Верно"): partial(settled, source)})

    def _renamed(self, at: int, text: str) -> Card:
        old = self.card.parties[at]
        sources = {name: each for name, each in old.sources.items() if name}
        return self._with(at, Party(old.role, " ".join(text.split()), details=old.details, sources=sources))

    def _detailed(self, at: int, name: str, text: str) -> Card:
        old = self.card.parties[at]
        sources = {each: source for each, source in old.sources.items() if each != name}
        return self._with(at, replace(old, details={**old.details, name: text}, sources=sources))

    def _role_box(self, at: int, role: str) -> QComboBox:
        box = configured(_RoleBox(), objectName=f"role:{at}", minimumContentsLength=10)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.addItems(list(dict.fromkeys((*CASE_ROLES, role))))
        box.setCurrentText(role)
        box.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        box.textActivated.connect(
            lambda text: self._report(self._with(at, replace(self.card.parties[at], role=text)))
        )
        return box

    def _with(self, at: int, *parties: Party) -> Card:
        return replace(self.card, parties=(*self.card.parties[:at], *parties, *self.card.parties[at + 1 :]))

    def correct_forms(self, at: int) -> None:
        self.finish_editing()
        if party := ask_party(self, self.card.parties[at]):
            self._report(self._with(at, party))

    def _add_party(self) -> None:
        self.finish_editing()
        role, at = (
            CASE_ROLES[0] if not self.card.in_role(CASE_ROLES[0]) else "ответчик",
            len(self.card.parties),
        )
        self._sought, self._to_focus = "", f"party:{at}"
        self._report(self._with(at, Party(role, "")))

    def _add_value(self) -> None:
        self.finish_editing()
        asked = QInputDialog.getText(self, tr("Новое поле"), tr("Название, например «Цена иска»:"))
        if name := " ".join(asked[0].split()):
            self._to_focus = f"value:{name}"
            self._report(self.card.over(Card(values={name: ""})))
