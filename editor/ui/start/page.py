"""The start page: a card that lies on the lower part of a blank sheet and never takes the focus."""

from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QScrollArea, QSizePolicy, QVBoxLayout

from editor.ui.extensions import StartEntry
from editor.ui.icons import icon
from editor.ui.main_window import MainWindow
from editor.ui.notices import tool_button
from editor.ui.translation import tr
from editor.ui.view.page_view import PageView
from editor.ui.widgets import note

_MOST_RECENT = 6
_WIDEST_COLUMN = 340
_MARGIN, _ICON = 12, 20
_HINT_OPACITY = 0.68


class EntryButton(QPushButton):
    """An icon, a title and a fainter line under it. What does not fit is cut, and stands whole in the tooltip."""

    def __init__(self, icon_name: str, title: str, hint: str, action: Callable[[], object]) -> None:
        super().__init__()
        self.title, self._hint, self._icon = title, hint, icon(icon_name)
        self.setAccessibleName(title)
        self.setToolTip(f"<nobr>{escape(title)}</nobr><br>{escape(hint)}")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(2 * self.fontMetrics().height() + _MARGIN)
        self.clicked.connect(lambda: action())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        metrics, left = self.fontMetrics(), _ICON + 18
        with QPainter(self) as painter:
            self._icon.paint(painter, QRect(8, (self.height() - _ICON) // 2, _ICON, _ICON))
            painter.setPen(self.palette().color(QPalette.ColorRole.WindowText))
            for row, text in enumerate((self.title, self._hint)):
                line = QRect(
                    left, _MARGIN // 2 + row * metrics.height(), self.width() - left - 4, metrics.height()
                )
                painter.drawText(line, 0, metrics.elidedText(text, Qt.TextElideMode.ElideRight, line.width()))
                painter.setOpacity(_HINT_OPACITY)


class StartPage(QScrollArea):
    def __init__(self, window: MainWindow, view: PageView, entries: list[StartEntry]) -> None:
        super().__init__(view, objectName="start", widgetResizable=True)  # type: ignore[call-arg]
        self._view = view
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAutoFillBackground(False)
        self._columns = QHBoxLayout(body := QFrame())
        self._columns.setContentsMargins(_MARGIN, _MARGIN, _MARGIN, _MARGIN)

        def buttons(group: str) -> list[EntryButton]:
            run = window.menus.commands.guarded
            chosen = (each for each in entries if each.group == group)
            return [EntryButton(each.icon, each.title, each.hint, partial(run, each.run)) for each in chosen]

        self._add_column(tr("Новый акт"), buttons("create"))
        self._add_column(tr("Недавние файлы"), _recent_files(window))
        hide = partial(window.preferences.change, offer_setup=False)
        self._add_column(tr("Первые шаги"), buttons("setup"), hide)
        self.setWidget(body)
        body.setAutoFillBackground(False)
        view.viewport().installEventFilter(self)
        view.zoom_changed.connect(self._place)
        self._place()
        self.show()

    def _add_column(
        self, title: str, buttons: list[EntryButton], hide: Callable[[], object] | None = None
    ) -> None:
        if not buttons:
            return
        column, top = QVBoxLayout(), QHBoxLayout()
        column.setSpacing(0)
        top.addWidget(heading := note(title, "heading"), 1)
        heading.setContentsMargins(8, 0, 0, 0)
        heading.setFixedHeight(2 * heading.fontMetrics().height())
        if hide:
            top.addWidget(tool_button("x", tr("Больше не предлагать"), hide))
        column.addLayout(top)
        for button in buttons:
            column.addWidget(button)
        column.addStretch()
        self._columns.addLayout(column, 1)

    def _place(self) -> None:
        """Below the line with the caret, so that it is plain that one can simply type."""
        room, wanted = self._view.viewport().geometry(), self._columns.sizeHint().height() + 4
        line = self._view.caret_rect()
        highest = min(line.bottom() + line.height(), room.height() // 2)
        size = QSize(
            min(self._columns.count() * _WIDEST_COLUMN, room.width() - 2 * _MARGIN),
            min(wanted, room.height() - highest - _MARGIN),
        )
        top = min(highest + 3 * line.height(), room.height() - _MARGIN - size.height())
        self.setGeometry(room.center().x() - size.width() // 2, room.top() + top, size.width(), size.height())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and watched is not self.widget() and self.widget():
            self._place()
        return super().eventFilter(watched, event)


def _recent_files(window: MainWindow) -> list[EntryButton]:
    paths = map(Path, window.preferences.now.recent_files[:_MOST_RECENT])
    recent = [
        EntryButton("file-text", path.name, str(path.parent), partial(window.documents.open, path))
        for path in paths
    ]
    other = tr("Или перетащите файл в окно")
    return [*recent, EntryButton("folder-open", tr("Открыть файл…"), other, window.documents.choose_and_open)]
