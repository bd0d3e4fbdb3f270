"""The archive's acts: add, list, search, preview, insert a passage, remove and exclude."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QStringListModel, QTimer
from PySide6.QtGui import QShowEvent, QTextCursor
from PySide6.QtWidgets import QLineEdit, QListView, QPlainTextEdit, QSplitter, QWidget

from editor.ui.background import Background
from editor.ui.learning.intake import Intake
from editor.ui.learning.widgets import button_row, confirm, note, stack
from editor.ui.main_window import MainWindow
from editor.ui.text.offsets import qt_span
from editor.ui.translation import tr
from editor.ui.waiting import wait_for
from ml.archive.store import Archive

_MOST_FOUND = 100


def weights_keep_wording() -> str:
    return tr("Модель, уже обученная на этих актах, помнит их формулировки, пока её не обучат заново.")


class ArchivePage(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self.background = window, Background(self)
        self._listed: list[tuple[int, str]] = []  # each act's id, and the words that the search found in it
        self.intake, self.count = Intake(window), note()
        self.intake.skipped.setMaximumHeight(90)
        self.query = QLineEdit(
            placeholderText=tr("Слова из акта, фамилия или номер дела"), clearButtonEnabled=True
        )
        self._titles, self.acts, self.preview = QStringListModel(self), QListView(), QPlainTextEdit()
        self.acts.setModel(self._titles)
        self.acts.setUniformItemSizes(True)
        self.acts.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.acts.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.preview.setReadOnly(True)
        splitter = QSplitter()
        for part in (self.acts, self.preview):
            splitter.addWidget(part)
        splitter.setSizes([300, 560])
        actions = {
            tr("Удалить…"): self.remove,
            tr("Исключить навсегда…"): self.exclude,
            tr("Восстановить архив"): lambda: self.intake.job.start("archive", "repair"),
            tr("Вставить выделенный отрывок"): self.insert_passage,
        }
        stack(self, self.intake, self.query, splitter, self.count, button_row(actions)).setStretch(2, 1)
        pause = QTimer(self, singleShot=True, interval=250)
        pause.timeout.connect(self.refresh)
        self.query.textChanged.connect(lambda: pause.start())
        self.acts.selectionModel().currentChanged.connect(self._show_current)
        self.intake.job.ended.connect(lambda: self.refresh())
        window.shutting_down.connect(self.background.close)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _ask(self, question: Callable[[Archive], Any], answered: Callable[[Any], object]) -> None:
        def run() -> Any:
            with Archive(self._window.home) as archive:
                return question(archive)

        self.background.run(run, answered, self.intake.bar.refuse)

    def refresh(self) -> None:
        if re.search(r"[^\W_]", query := self.query.text()):
            self._ask(lambda archive: archive.search(query, _MOST_FOUND), self._list)
        else:
            self._ask(lambda archive: [(*entry[:2], "") for entry in reversed(archive.entries())], self._list)

    def _list(self, acts: list[tuple[int, str, str]]) -> None:
        self._listed = [(act, snippet) for act, _, snippet in acts]
        self._titles.setStringList([title for _, title, _ in acts])
        self.preview.clear()
        self.count.setText(tr("Показано актов: {count}.").format(count=len(acts)))
        self.acts.setCurrentIndex(self._titles.index(0))

    def _show_current(self) -> None:
        if (row := self.acts.currentIndex().row()) >= 0:
            act, snippet = self._listed[row]
            self._ask(lambda archive: archive.text(act), lambda text: self._show(text, snippet))

    def _show(self, text: str, snippet: str) -> None:
        """Selects the paragraph in which the search's words begin."""
        self.preview.setPlainText(text)
        if snippet and (start := text.replace("\n", " ").find(snippet)) >= 0:
            place = start + min(60, len(snippet) // 2) * bool(start)
            first, last = qt_span(text, text.rfind("\n", 0, place) + 1, (text + "\n").find("\n", place))
            cursor = self.preview.textCursor()
            cursor.setPosition(last)
            cursor.setPosition(first, QTextCursor.MoveMode.KeepAnchor)
            self.preview.setTextCursor(cursor)
            self.preview.centerCursor()

    def _chosen(self) -> list[int]:
        return [self._listed[index.row()][0] for index in self.acts.selectionModel().selectedRows()]

    def remove(self) -> None:
        question = tr("Удалить из архива выбранные акты ({count})? Сами файлы останутся.")
        self._remove(question)

    def exclude(self) -> None:
        question = tr("Удалить выбранные акты ({count}) и больше не принимать в архив ни их, ни их копии?")
        self._remove(question, "--exclude")

    def _remove(self, question: str, *options: str) -> None:
        if (ids := self._chosen()) and confirm(
            self, tr("Архив"), f"{question.format(count=len(ids))}\n\n{weights_keep_wording()}"
        ):
            self.intake.job.start("archive", "remove", *options, *ids)

    def insert_passage(self) -> None:
        """The other case's names, dates and sums come in as fields."""
        from editor.document.paste import blocks_from_text
        from editor.drafting.rewriting.passage import with_fields

        tab, passage = self._window.current_tab, self.preview.textCursor().selection().toPlainText()
        if not passage.strip():
            return self.intake.bar.message.setText(tr("Выделите отрывок в тексте акта."))
        editor = tab.view.editor
        rewrite = partial(with_fields, passage, tab.text.snapshot().text(), tab.facts)
        text = wait_for(tr("Текст вставляется…"), rewrite, can_stop=False)
        editor.insert_blocks(blocks_from_text(text, editor.char_style, editor.paragraph_style))
        self.intake.bar.message.setText(
            tr("Отрывок вставлен. Чужие имена, даты и суммы стали полями в скобках.")
        )
