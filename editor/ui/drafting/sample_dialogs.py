"""New from sample: choosing the old act, and naming the new parties."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QWidget,
)

from editor.case.card.model import PROFILE_ROLES, Card, Party
from editor.document.court import COURT_PARAGRAPH, COURT_TEXT, apply_court_formatting, new_document
from editor.document.formats import READABLE_SUFFIXES, read_document
from editor.document.model import Document
from editor.document.paste import blocks_from_text
from editor.ui.background import Background
from editor.ui.dialogs.form import Form
from editor.ui.drafting.quotes import replace_quotes_in
from editor.ui.drafting.widgets import configured, wrapping_list
from editor.ui.notices import plain_label
from editor.ui.translation import explain, tr
from editor.ui.waiting import wait_until
from ml.archive.store import Archive
from ml.refusal import Refusal

_SEARCH_AFTER_MS = 250
_LISTED = 50


class SourceForm(Form):
    def __init__(self, parent: QWidget, home: Path, folder: Path, current: Document | None) -> None:
        super().__init__(parent, tr("Новый по образцу"))
        self._home, self._folder = home, folder
        self._source: Document | Path | None = None
        self._ids: list[int] = []
        self.background = Background(self)
        self.query = configured(
            QLineEdit(), placeholderText=tr("Слова из акта, фамилия или номер дела"), objectName="query"
        )
        self.hits = wrapping_list()
        self.hits.setMinimumSize(600, 300)
        from_disk = configured(QPushButton(tr("Выбрать файл…")), autoDefault=False, objectName="from_disk")
        opened = configured(
            QPushButton(tr("Взять открытый документ")),
            autoDefault=False,
            enabled=current is not None,
            objectName="opened",
        )
        from_disk.clicked.connect(self._choose_file)
        opened.clicked.connect(lambda: self._take(current))
        self.rows.addRow(from_disk, opened)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.ExpandingFieldsGrow)
        self.heading(tr("Или найдите образец в архиве") if Archive.exists(home) else tr("Архив пока пуст"))
        for widget in (self.query, self.hits):
            self.rows.addRow(widget)
            widget.setVisible(Archive.exists(home))
        self._pause = QTimer(self, singleShot=True, interval=_SEARCH_AFTER_MS)
        self._pause.timeout.connect(self.search)
        self.query.textChanged.connect(lambda: self._pause.start())
        self.hits.itemActivated.connect(self.accept)
        self.problem = self._nothing_chosen
        from_disk.setFocus()
        if Archive.exists(home):
            self.search()
            self.query.setFocus()

    def _nothing_chosen(self) -> str:
        if not self._source:
            if self._pause.isActive():
                self.search()
            wait_until(tr("Идёт поиск…"), lambda: not self.background.is_busy)
        return "" if self._source or self._ids else tr("Выберите файл или акт из архива.")

    def search(self) -> None:
        self._pause.stop()
        self.background.run(partial(_look_up, self._home, self.query.text()), self._list, self._refuse)

    def _list(self, found: list[tuple[int, str]]) -> None:
        self._ids = [each for each, _ in found]
        self.hits.clear()
        self.hits.addItems([title for _, title in found])
        self.hits.setCurrentRow(0)

    def _refuse(self, refusal: Refusal) -> None:
        self._list([])
        self.hits.addItem(explain(refusal))

    def _choose_file(self) -> None:
        kinds = f"{tr('Документы')} ({' '.join(f'*{suffix}' for suffix in READABLE_SUFFIXES)})"
        if name := QFileDialog.getOpenFileName(self, tr("Образец"), str(self._folder), kinds)[0]:
            self._take(Path(name))

    def _take(self, source: Document | Path | None) -> None:
        self._source = source
        self.accept()

    def reader(self) -> Callable[[], Document]:
        """Of the chosen act, for any thread."""
        if isinstance(source := self._source, Path):
            return partial(read_document, source)
        if source:
            return lambda: source
        return partial(_archived, self._home, self._ids[max(0, self.hits.currentRow())])


def _look_up(home: Path, query: str) -> list[tuple[int, str]]:
    with Archive(home) as archive:
        if not query.strip():
            return [(entry.id, entry.title) for entry in archive.entries()[:_LISTED]]
        hits = archive.search(query, _LISTED)
    return [(hit.id, f"{hit.title}\n{' '.join(hit.snippet.split())}") for hit in hits]


def _archived(home: Path, act: int) -> Document:
    with Archive(home) as archive:
        blocks = blocks_from_text(archive.text(act), COURT_TEXT, COURT_PARAGRAPH)
    return apply_court_formatting(replace(new_document(), blocks=blocks))


def ask_successors(parent: QWidget, cast: list[Party], profile: Card) -> list[Party] | None:
    """Who takes each place. The court and the bench start as in the profile, or else as in the sample."""
    form = Form(parent, tr("Участники нового дела"))
    note = plain_label(tr("Пишите в именительном падеже. Где имя не указано, в тексте останется поле."))
    rows = QFormLayout(body := QWidget())
    lines, offered = [], []
    for index, old in enumerate(cast):
        is_first = all(each.role != old.role for each in cast[:index])
        known = [each for each in profile.in_role(old.role) if each.name and is_first]
        offered.append(known[0] if known else old if old.role in PROFILE_ROLES else Party(old.role, ""))
        lines.append(
            configured(
                QLineEdit(offered[-1].name), objectName=f"party:{index}", cursorPosition=0, minimumWidth=320
            )
        )
        replace_quotes_in(lines[-1])
        label = plain_label(f"{old.role.capitalize()}: {old.name}")
        label.setWordWrap(True)
        label.setFixedWidth(300)
        rows.addRow(label, lines[-1])
    area = configured(
        QScrollArea(), widgetResizable=True, minimumWidth=700, minimumHeight=min(480, 40 + 40 * len(cast))
    )
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setWidget(body)
    form.rows.addRow(note)
    form.rows.addRow(area)
    for line in [line for line in lines if not line.text()][:1]:
        line.setFocus()
    if not form.ask():
        return None
    names = [" ".join(line.text().split()) for line in lines]
    return [
        party if name == party.name else Party(party.role, name)
        for party, name in zip(offered, names, strict=True)
    ]
