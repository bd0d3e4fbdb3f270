"""The pre-signing check as a side panel. It runs off the GUI thread, and again whenever typing pauses."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import shiboken6
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QHideEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from editor.case.act import Act
from editor.drafting.check import check, quote
from editor.drafting.check.finding import Finding
from editor.ui.background import Background
from editor.ui.drafting.open_case import OpenCase
from editor.ui.drafting.widgets import configured, wrapping_list
from editor.ui.notices import plain_label
from editor.ui.pages.paragraph import SetParagraph
from editor.ui.translation import explain, tr
from editor.ui.view.decorations import Marker
from ml.refusal import Refusal

_PAUSE_MS = 1200
_COLOUR = QColor(255, 110, 40, 70)
_QUOTE_LENGTH = 90


class _Result(NamedTuple):
    case: OpenCase
    edits: int  # the text's count of edits when it was checked
    act: Act
    findings: list[Finding]


class CheckPanel(QWidget):
    def __init__(self, home: Path, background: Background, current: Callable[[], OpenCase]) -> None:
        super().__init__()
        self._home, self._background, self._current = home, background, current
        self._result: _Result | None = None
        self._places: list[QTextCursor | None] = []
        self._is_running = False
        self.summary = plain_label()
        self.summary.setWordWrap(True)
        self.list = wrapping_list()
        self.fix_button = configured(QPushButton(tr("Исправить")), enabled=False)
        column = QVBoxLayout(self)
        for widget in (self.summary, self.list, self.fix_button):
            column.addWidget(widget)
        self.setMinimumWidth(300)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.run)
        self.list.currentRowChanged.connect(self._select)
        self.list.itemClicked.connect(self._jump)
        self.list.itemActivated.connect(self._jump)
        self.fix_button.clicked.connect(self._fix)

    @property
    def is_current(self) -> bool:
        result = self._result
        return (
            result is not None
            and result.case is self._current()
            and result.edits == result.case.tab.text.edits
        )

    def run_soon(self) -> None:
        if self.isVisible():
            self.fix_button.setEnabled(False)
            self._pause.start()

    def run(self) -> None:
        if self._is_running:
            return self._pause.start()
        self._pause.stop()
        case = self._current()
        if self._result is None or self._result.case is not case:
            self._clear()
            self.summary.setText(tr("Идёт проверка…"))
        document, edits = case.tab.text.snapshot(), case.tab.text.edits

        def job() -> _Result:
            act = Act(document)
            return _Result(case, edits, act, check(act, self._home, case.case))

        self._is_running = True
        self._background.run(job, self._show, self._failed)

    def _failed(self, refusal: Refusal) -> None:
        self._is_running = False
        self._clear()
        self.summary.setText(explain(refusal))

    def _clear(self) -> None:
        if self._result and shiboken6.isValid(self._result.case):
            self._result.case.tab.view.markers.pop("check", None)
            self._result.case.tab.view.viewport().update()
        self._result, self._places = None, []
        self.list.clear()

    def _show(self, result: _Result) -> None:
        self._is_running = False
        if (
            result.case is not self._current()
            or result.edits != result.case.tab.text.edits
            or not self.isVisible()
        ):
            return self.run_soon()
        scrolled = self.list.verticalScrollBar().value()
        self._clear()
        self._result = result
        for finding in result.findings:
            self._places.append(result.case.cursor_at(result.act, finding.start, finding.end))
            words = " ".join(quote(result.act, finding).split())
            words = words if len(words) <= _QUOTE_LENGTH else f"{words[:45]}…{words[-40:]}"
            where = "" if self._places[-1] else f" {tr('(в сноске или колонтитуле)')}"
            self.list.addItem(f"{tr(finding.template).format(**finding.values)}\n«{words}»{where}")
        self.list.verticalScrollBar().setValue(scrolled)
        count = len(result.findings)
        self.summary.setText(tr("Замечаний: {count}").format(count=count) if count else tr("Замечаний нет."))
        result.case.tab.view.markers["check"] = Marker(self._spans, _COLOUR)
        result.case.tab.view.viewport().update()

    def _spans(self, paragraph: SetParagraph) -> list[tuple[int, int]]:
        at, length = paragraph.block.position(), paragraph.block.length()
        findings = self._result.findings if self._result else []
        places = [
            place
            for place, each in zip(self._places, findings, strict=True)
            if place and each.kind != "field"
        ]
        return [
            (each.selectionStart() - at, each.selectionEnd() - at)
            for each in places
            if at <= each.selectionStart() < at + length
        ]

    def _select(self, row: int) -> None:
        fix = self._result.findings[row].fix if self._result and row >= 0 else None
        self.fix_button.setEnabled(fix is not None and self.is_current)
        words = (
            self.fontMetrics().elidedText(fix.text, Qt.TextElideMode.ElideRight, self.width() - 150)
            if fix
            else ""
        )
        self.fix_button.setText(
            tr("Заменить на «{text}»").format(text=words.replace("&", "&&")) if fix else tr("Исправить")
        )
        if self._result and row >= 0:
            # Of two spellings, the wrong one may be the earlier.
            place = (
                self._result.case.cursor_at(self._result.act, fix.start, fix.end)
                if fix and self.is_current
                else self._places[row]
            )
            if place:
                self._result.case.tab.view.set_text_cursor(place)

    def _jump(self) -> None:
        self._select(self.list.currentRow())
        self._current().tab.setFocus()

    def _fix(self) -> None:
        row = self.list.currentRow()
        if self._result and self.is_current and (fix := self._result.findings[row].fix):
            self._result.case.apply(self._result.act, [fix])
        self.run()

    def showEvent(self, event: QShowEvent) -> None:
        self.run()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause.stop()
        self._clear()
