"""The acts that a search of the archive gives, and how each is drawn in a list."""

import re
from html import escape
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QAbstractTextDocumentLayout, QPainter, QTextDocument
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from editor.intake.description import Description, describe
from editor.ui.tasks import progress
from editor.ui.translation import tr
from ml.archive.query import matches_in
from ml.archive.shards import all_archives
from ml.archive.similar import similar_acts
from ml.archive.store import Hit, search_in

_MOST_FOUND = 30
_LINES = 5
_PADDING = 6
_BEFORE_MATCH = 30  # letters; more would push the match out of the list's few lines
Index = QModelIndex | QPersistentModelIndex


class FoundAct(NamedTuple):
    hit: Hit
    about: Description
    marks: list[tuple[int, int]]  # the query's words in the passage

    @property
    def heading(self) -> str:
        about = self.about
        kind = "Судебный приказ" if about.kind == "приказ" else about.kind.capitalize()
        name = f"{tr(kind)} {about.number}".strip() if kind else self.hit.title
        return f"{name} · {about.day:%d.%m.%Y}" if about.day else name

    def html(self) -> str:
        passage, marked = self.hit.snippet, ""
        position = passage.rfind(" ", 0, max(0, self.marks[0][0] - _BEFORE_MATCH)) + 1 if self.marks else 0
        for start, end in self.marks:
            marked += f"{escape(passage[position:start])}<b>{escape(passage[start:end])}</b>"
            position = end
        passage = f"<i>…{marked}{escape(passage[position:])}…</i>" if passage else ""
        subject = escape(re.sub(r"^(.{70,}?) .*", r"\1…", self.about.subject))
        return "<br>".join(filter(None, (f"<b>{escape(self.heading)}</b>", subject, passage)))


def find_acts(home: Path, query: str = "", like: str = "") -> list[FoundAct]:
    """Those that hold the query's words; or those like a text; or, given neither, the last that were added."""
    with all_archives(home) as archives:
        if query:
            hits = search_in(archives, query, _MOST_FOUND)
        elif like:
            hits = similar_acts(archives, like, _MOST_FOUND)
        else:
            hits = [hit for archive in archives for hit in archive.newest(_MOST_FOUND)][:_MOST_FOUND]
        found = []
        for hit in hits:
            progress()
            text = next(archive for archive in archives if archive.has(hit.id)).text(hit.id)
            found.append(FoundAct(hit, describe(text), matches_in(hit.snippet, query)))
        return found


class ActDelegate(QStyledItemDelegate):
    """Draws an item's text as HTML, in whole lines, as many as the item holds."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        lines = _LINES if "<i>" in index.data() else 3
        return QSize(0, lines * option.fontMetrics.height() + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        area, palette = option.rect, option.palette
        if option.state & QStyle.StateFlag.State_Selected:
            tint = palette.highlight().color()
            tint.setAlpha(45)
            painter.fillRect(area, tint)
        painter.fillRect(area.left(), area.bottom(), area.width(), 1, palette.mid())
        text = QTextDocument(defaultFont=option.font, documentMargin=0)
        text.setHtml(index.data(Qt.ItemDataRole.DisplayRole))
        text.setTextWidth(area.width() - 2 * _PADDING)
        text.size()  # lays the lines out
        lines, context = text.firstBlock().layout(), QAbstractTextDocumentLayout.PaintContext()
        bottoms = (lines.lineAt(number).rect().bottom() for number in range(lines.lineCount()))
        context.palette = palette
        context.clip = QRectF(0, 0, area.width(), max(y for y in bottoms if y <= area.height() - _PADDING))
        painter.save()
        painter.translate(area.left() + _PADDING, area.top() + _PADDING)
        painter.setClipRect(context.clip)
        text.documentLayout().draw(painter, context)
        painter.restore()
