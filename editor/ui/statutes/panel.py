"""The side panel that finds a provision by its number or by words."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QListWidget, QSplitter, QTextBrowser, QWidget

from editor.ui.extensions import dropped_paths
from editor.ui.main_window import MainWindow
from editor.ui.statutes.adding import Adding
from editor.ui.statutes.inserting import insert_quotations
from editor.ui.statutes.showing import as_html
from editor.ui.tasks import Tasks
from editor.ui.translation import explain, tr
from editor.ui.widgets import button, note, stack
from ml.refusal import Refusal
from ml.statutes.library import Library
from ml.statutes.provisions import Provision, parts_of
from ml.statutes.search import search

_TYPING_PAUSE_MS = 200
_PART_WORDS = 34  # characters of a part that help to choose it


def _search(home: Path, query: str) -> list[Provision] | None:
    """None without a library."""
    library = Library.open(home)
    return search(library, query) if library.entries() else None


class LawPanel(QWidget):
    """Enter inserts what is shown, and the arrows choose, all without leaving the search box."""

    def __init__(self, window: MainWindow, adding: Adding) -> None:
        super().__init__()
        self._window, self._adding, self._tasks = window, adding, Tasks(self, self._refuse)
        self.found: list[Provision] = []
        self._parts: list[Provision] = []
        self._searched: str | None = None
        self.query = QLineEdit(placeholderText=tr("«809 ГК» или слова из нормы"), clearButtonEnabled=True)
        self.status, self.results, self.part = note(look="hint"), QListWidget(), QComboBox()
        self.preview = QTextBrowser(openLinks=False)
        self._add = button(tr("Добавить законы…"), partial(window.open_settings, tr("Законы")))
        self._insert = button(tr("Вставить"), self.insert)
        self._arrange()
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.search)
        self.query.textChanged.connect(lambda: self._pause.start())
        self.query.returnPressed.connect(
            lambda: self.insert() if self._searched == self.query.text() else self.search()
        )
        self.results.currentRowChanged.connect(self._choose)
        self.results.itemActivated.connect(lambda: self.insert())
        self.part.currentIndexChanged.connect(self._preview)
        adding.changed.connect(self.search)
        self.search()

    def _arrange(self) -> None:
        self.results.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.part.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.part.setAccessibleName(tr("Часть статьи"))
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        for each in (self.results, self.preview):
            each.setMinimumHeight(50)
            splitter.addWidget(each)
        splitter.setSizes([250, 750])
        actions = QHBoxLayout()
        actions.addWidget(self.part, 1)
        actions.addWidget(self._insert)
        column = stack(self, self.query, self.status, self._add, splitter, actions)
        column.setStretchFactor(splitter, 1)
        column.setContentsMargins(6, 2, 6, 6)
        self._add.hide()
        self.setMinimumWidth(330)
        self.setFocusProxy(self.query)
        self.setAcceptDrops(True)

    def look_for(self, query: str) -> None:
        self.query.setText(query or self.query.text())
        self.query.selectAll()
        self.query.setFocus()
        self.search()

    def search(self) -> None:
        self._pause.stop()
        query = self.query.text()
        self._tasks.run(
            partial(_search, self._window.home, query), partial(self._show, query), latest="search"
        )

    def _show(self, query: str, found: list[Provision] | None) -> None:
        self.found, self._searched = found or [], query
        self.results.clear()
        self.results.addItems(
            [f"{each.citation()}. {each.article.title or each.text[:80]}" for each in self.found]
        )
        self.results.setCurrentRow(0)
        self._choose(self.results.currentRow())
        self._add.setVisible(found is None)
        if found is None:
            self.status.setText(tr("Законов пока нет. Перетащите сюда файлы кодексов или папку с ними."))
        elif found or not query.strip():
            self.status.setText(tr("Enter вставит норму со ссылкой на неё."))
        else:
            self.status.setText(tr("Ничего не найдено."))

    def _refuse(self, refusal: Refusal) -> None:
        self.status.setText(explain(refusal))

    def _choose(self, row: int) -> None:
        chosen = self.found[row : row + 1] if row >= 0 else []
        self._parts = [*chosen, *(part for each in chosen for part in parts_of(each))]
        self.part.clear()
        self.part.addItems(
            [tr("Целиком")] * len(chosen) + [f"{each.text[:_PART_WORDS]}…" for each in self._parts[1:]]
        )
        self.part.setEnabled(len(self._parts) > 1)
        self._insert.setEnabled(bool(chosen))

    def _preview(self, index: int) -> None:
        self.preview.setHtml(as_html(self._parts[index]) if 0 <= index < len(self._parts) else "")

    def insert(self) -> None:
        if self._parts:
            tab = self._window.current_tab
            try:
                insert_quotations(
                    tab.view.editor, [self._parts[self.part.currentIndex()]._replace(stands_in=False)]
                )
            except Refusal as refusal:
                return self._refuse(refusal)
            tab.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.found:
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            self.results.setCurrentRow((self.results.currentRow() + step) % len(self.found))
        elif event.key() == Qt.Key.Key_Escape:
            self._window.current_tab.setFocus()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        self._adding.add(dropped_paths(event))
