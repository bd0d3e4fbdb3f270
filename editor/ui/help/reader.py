"""Shows one Markdown page of the guide."""

import re
from collections.abc import Iterator

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from editor.ui.help.contents import FOLDER
from ml.russian.morphology import fold

_MARGIN = 20
_WIDEST_PICTURE = 900
_FOUND = QColor(255, 200, 0, 110)
_TABLE_LINE = QColor(128, 128, 128, 90)


class Reader(QTextBrowser):
    page_wanted = Signal(str)  # a link leads to this file of the guide

    def __init__(self) -> None:
        super().__init__()
        self.page = self._title = ""
        self._stems: list[str] = []
        self.setOpenLinks(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.zoomIn(1)
        self.anchorClicked.connect(lambda address: self.page_wanted.emit(address.path()))

    def show_section(self, page: str, title: str, stems: list[str]) -> None:
        """Scrolls to the heading, and marks the words that have these stems."""
        if page != self.page:
            self.page = page
            self._load()
        self._title, self._stems = title, stems
        self._mark()
        self._scroll_to_heading()

    def _blocks(self) -> Iterator[QTextBlock]:
        return map(self.document().findBlockByNumber, range(self.document().blockCount()))

    def _load(self) -> None:
        self.setMarkdown((FOLDER / self.page).read_text(encoding="utf-8"))
        self.document().setDocumentMargin(_MARGIN)
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for block in self._blocks():
            cursor.setPosition(block.position())
            if not cursor.currentTable():
                look = block.blockFormat()
                look.setTopMargin(26 if look.headingLevel() > 1 else 4)
                look.setBottomMargin(4 if block.textList() else 10)
                cursor.setBlockFormat(look)
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                _rule(table)
        cursor.endEditBlock()

    def loadResource(self, kind: int, address: QUrl | str) -> QImage | None:
        """A picture, no wider than the page. Qt's own scaling would leave its letters ragged."""
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return None
        image, ratio = QImage(FOLDER / QUrl(address).path()), self.devicePixelRatioF()
        width = min(_WIDEST_PICTURE, self.viewport().width() - 2 * _MARGIN - 2)
        image = image.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.page and event.size().width() != event.oldSize().width():
            self._load()
            self.show_section(self.page, self._title, self._stems)

    def _scroll_to_heading(self) -> None:
        heading = next(
            block
            for block in self._blocks()
            if block.blockFormat().headingLevel() and block.text() == self._title
        )
        layout = self.document().documentLayout()
        layout.documentSize()  # finishes the layout, so that the scroll bar reaches the heading
        self.verticalScrollBar().setValue(round(layout.blockBoundingRect(heading).top()) - _MARGIN - 4)

    def _mark(self) -> None:
        marks, text = [], fold(self.document().toRawText())
        for word in (word for stem in self._stems for word in re.finditer(rf"{re.escape(stem)}\w*", text)):
            mark, cursor = QTextEdit.ExtraSelection(), QTextCursor(self.document())
            cursor.setPosition(word.start())
            cursor.setPosition(word.end(), QTextCursor.MoveMode.KeepAnchor)
            mark.cursor = cursor
            mark.format.setBackground(_FOUND)
            marks.append(mark)
        self.setExtraSelections(marks)


def _rule(table: QTextTable) -> None:
    look = table.format()
    look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    look.setBorder(1)
    look.setBorderBrush(_TABLE_LINE)
    look.setBorderCollapse(True)
    look.setCellPadding(5)
    look.setTopMargin(10)
    look.setBottomMargin(6)
    table.setFormat(look)
