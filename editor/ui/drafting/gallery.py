"""Choosing a template, with a preview of its pages."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QResizeEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFileDialog,
    QHBoxLayout,
    QStackedWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from editor.case.card.case import CaseFile
from editor.case.card.model import NUMBER, Card
from editor.document.model import Document
from editor.drafting.templates import library
from editor.ui.dialogs.form import Form
from editor.ui.drafting.fields import FIELD_MARKER
from editor.ui.drafting.widgets import arrange_buttons, configured
from editor.ui.notices import plain_label
from editor.ui.pages.painting import LinePainter
from editor.ui.text.rich_text import RichText
from editor.ui.translation import explain, tr
from editor.ui.view.decorations import Decorator
from editor.ui.view.sheets import GAP, Sheets
from ml.refusal import Refusal


def open_folder(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder)))


class _Preview(Sheets):
    """As wide as its room."""

    def __init__(self, document: Document) -> None:
        super().__init__(RichText(document))
        self.text.setParent(self)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def line_decorator(self) -> LinePainter:
        return Decorator([FIELD_MARKER])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.set_zoom(int(100 * (self.viewport().width() - 2 * GAP) / (self.setup.width * 96 / 72)))
        self.verticalScrollBar().setValue(0)


class Gallery(Form):
    """`current` is the open document's card, which the clerk may carry over to another act of that case."""

    def __init__(self, parent: QWidget, home: Path, profile: Card, current: Card) -> None:
        super().__init__(parent, tr("Новый по шаблону"))
        self.resize(parent.size() * 0.88)
        self.chosen: tuple[library.Template, Document, CaseFile] | None = None
        self._home, self._profile, self._current = home, profile, current
        self._templates: dict[QTreeWidgetItem, library.Template] = {}
        self.tree = configured(
            QTreeWidget(), headerHidden=True, rootIsDecorated=False, wordWrap=True, indentation=12
        )
        self.tree.setFixedWidth(340)
        self.tree.setStyleSheet("QTreeWidget::item { padding: 3px; }")
        self._stage = QStackedWidget()
        row = QHBoxLayout()
        row.addWidget(self.tree)
        row.addWidget(self._stage, 1)
        self.column.setStretch(0, 0)
        self.column.insertLayout(0, row, 1)
        self._same_case = configured(
            QCheckBox(tr("По тому же делу: взять карточку открытого документа")), objectName="same_case"
        )
        if current.value(NUMBER) or any(
            party.name for party in current.parties if party not in current.profile().parties
        ):
            self.rows.addRow(self._same_case)
        folders = {
            tr("Папка моих шаблонов"): lambda: open_folder(library.own_folder(home)),
            tr("Общая папка суда…"): self._choose_shared,
        }
        arrange_buttons(self, folders, tr("Создать"))
        self._same_case.toggled.connect(self._preview)
        self.tree.currentItemChanged.connect(self._preview)
        self.tree.itemActivated.connect(self.accept)
        self.problem = lambda: "" if self.chosen else tr("Выберите шаблон.")
        self._list()
        self.tree.setFocus()

    def _list(self) -> None:
        self._templates, groups = {}, dict[str, QTreeWidgetItem]()
        self.tree.clear()
        bold = self.font()
        bold.setBold(True)
        for template in library.all_templates(self._home):
            if template.group not in groups:
                groups[template.group] = group = QTreeWidgetItem(self.tree, [tr(template.group)])
                group.setFlags(Qt.ItemFlag.ItemIsEnabled)
                group.setFont(0, bold)
            self._templates[QTreeWidgetItem(groups[template.group], [template.title])] = template
        self.tree.expandAll()
        self.tree.setCurrentItem(next(iter(self._templates)))

    def _choose_shared(self) -> None:
        start = str(library.shared_folder(self._home) or "")
        if folder := QFileDialog.getExistingDirectory(self, tr("Общая папка шаблонов"), start):
            library.choose_shared_folder(self._home, Path(folder))
            self._list()

    def _preview(self) -> None:
        item = self.tree.currentItem()
        self.chosen, template = None, self._templates.get(item) if item else None
        card = (
            self._current.for_another_act().over(self._profile)
            if self._same_case.isChecked()
            else self._profile
        )
        shown: QWidget = plain_label()
        try:
            if template:
                self.chosen = (template, *library.new_from_template(template.path, card, self._home))
                shown = _Preview(self.chosen[1])
        except Refusal as refusal:
            shown = label = plain_label(explain(refusal))
            label.setWordWrap(True)
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        if old := self._stage.currentWidget():
            self._stage.removeWidget(old)
            old.deleteLater()
        self._stage.addWidget(shown)
