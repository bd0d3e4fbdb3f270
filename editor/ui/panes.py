"""Where the open documents stand."""

from html import escape
from typing import cast

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QTabBar, QTabWidget

from editor.ui.document_tab import DocumentTab
from editor.ui.notices import tool_button
from editor.ui.translation import tr


class Panes(QTabWidget):
    current_changed = Signal(object)  # DocumentTab
    close_wanted = Signal(object)  # DocumentTab

    def __init__(self) -> None:
        super().__init__(documentMode=True, movable=True, elideMode=Qt.TextElideMode.ElideMiddle)
        bar = self.tabBar()
        bar.setObjectName("documents")
        bar.setDrawBase(False)
        bar.setExpanding(False)
        bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.currentChanged.connect(self._follow)

    @property
    def tabs(self) -> list[DocumentTab]:
        return [cast(DocumentTab, self.widget(index)) for index in range(self.count())]

    @property
    def current(self) -> DocumentTab:
        return cast(DocumentTab, self.currentWidget())

    def add(self, tab: DocumentTab) -> None:
        self.blockSignals(True)
        index = self.addTab(tab, "")
        self.blockSignals(False)
        close = tool_button("x", tr("Закрыть"), lambda: self.close_wanted.emit(tab))
        close.setIconSize(QSize(12, 12))
        self.tabBar().setTabButton(index, QTabBar.ButtonPosition.RightSide, close)
        tab.text.modificationChanged.connect(self._show_names)
        tab.saved.connect(self._show_names)

    def show_tab(self, tab: DocumentTab) -> None:
        self.blockSignals(True)
        self.setCurrentWidget(tab)
        self.blockSignals(False)
        self._follow()

    def remove(self, tab: DocumentTab) -> None:
        self.removeTab(self.indexOf(tab))

    def _follow(self) -> None:
        self._show_names()
        self.current.setFocus()
        self.current_changed.emit(self.current)

    def _show_names(self) -> None:
        for index, tab in enumerate(self.tabs):
            name = tab.name + " •" * tab.text.isModified()
            self.setTabText(index, name.replace("&", "&&"))
            self.setTabToolTip(index, f"<nobr>{escape(str(tab.file.path or tab.name))}</nobr>")
            if tab is self.current:
                self.window().setWindowTitle(f"{name.replace('[*]', '[*][*]')} — {tr('Писарь')}")
