"""The window: documents in tabs, with one set of menus, one completer and one speller."""

from html import escape
from itertools import count
from pathlib import Path
from typing import cast

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QTabBar, QTabWidget, QVBoxLayout, QWidget

from editor.document.court import new_document
from editor.document.file import DocumentFile
from editor.document.model import Document
from editor.document.recovery import RecoveryStore
from editor.ui.document_tab import DocumentTab
from editor.ui.documents import Documents
from editor.ui.help import Help
from editor.ui.menus.bar import Menus
from editor.ui.notices import Buttons, Notices, tool_button
from editor.ui.preferences import Preferences
from editor.ui.proofreading import SpellingService
from editor.ui.status_bar import StatusBar
from editor.ui.suggestions.worker import CompleterFactory, CompletionWorker, open_completer
from editor.ui.translation import tr
from editor.ui.view import clipboard
from ml.refusal import Refusal

_FIRST_SIZE = QSize(1240, 900)


class MainWindow(QMainWindow):
    """It always has a document. Typing works at once; `start` begins whatever is slow."""

    tab_opened = Signal(object)  # DocumentTab
    current_tab_changed = Signal(object)  # DocumentTab
    shutting_down = Signal()

    def __init__(self, home: Path, completer_factory: CompleterFactory = open_completer) -> None:
        super().__init__()
        self.home = home
        self.preferences = Preferences(home, self)
        self.worker = CompletionWorker(completer_factory, self)
        self.spelling = SpellingService(home, self)
        self.recovery = RecoveryStore(home)
        self.documents = Documents(self)
        self.help = Help(self)
        self.notices = Notices()
        self.status = StatusBar()
        self._untitled_numbers = count(1)
        self._tabs = QTabWidget(documentMode=True, movable=True, elideMode=Qt.TextElideMode.ElideMiddle)
        self._arrange()
        self.menus = Menus(self)
        self._tabs.currentChanged.connect(self._follow_current_tab)
        self.worker.status_changed.connect(self.status.show_engine)
        self.preferences.changed.connect(self._apply_settings)
        self.preferences.failed.connect(self.notices.refuse)
        self.spelling.failed.connect(self.notices.refuse)
        self.new_document()
        self._apply_settings()

    def _arrange(self) -> None:
        bar = self._tabs.tabBar()
        bar.setObjectName("documents")
        bar.setDrawBase(False)
        bar.setExpanding(False)
        bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCentralWidget(centre := QWidget())
        column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.notices)
        column.addWidget(self._tabs, 1)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        if not self.restoreGeometry(QByteArray.fromBase64(self.preferences.now.window_geometry.encode())):
            self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.95))

    def start(self) -> None:
        self.worker.start()
        self.documents.offer_recovery()

    @property
    def tabs(self) -> list[DocumentTab]:
        return [cast(DocumentTab, self._tabs.widget(index)) for index in range(self._tabs.count())]

    @property
    def current_tab(self) -> DocumentTab:
        return cast(DocumentTab, self._tabs.currentWidget())

    def add_menu(self, title: str) -> QMenu:
        return self.menus.add(title)

    def add_panel(self, title: str, widget: QWidget) -> QDockWidget:
        """A hidden side panel, listed in the View menu."""
        dock = QDockWidget(title, self)
        dock.setWidget(widget)
        self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
        dock.hide()
        self.menus.view.addAction(dock.toggleViewAction())
        return dock

    def announce(self, text: str) -> None:
        self.status.showMessage(text, 2500)

    def new_document(self) -> DocumentTab:
        return self.add_tab(new_document(), DocumentFile(), keep_blank=True)

    def open_document(self, document: Document, title: str = "") -> DocumentTab:
        """As a new document that is not saved yet."""
        tab = self.add_tab(document, DocumentFile(), title)
        tab.text.setModified(True)
        return tab

    def add_tab(
        self,
        document: Document,
        file: DocumentFile,
        title: str = "",
        recovery_key: str = "",
        keep_blank: bool = False,
    ) -> DocumentTab:
        blank = [tab for tab in self.tabs if tab.is_blank and self._tabs.count() == 1 and not keep_blank]
        if not title and file.path is None:
            title = tr("Документ {number}").format(number=next(self._untitled_numbers))
        tab = DocumentTab(
            document,
            file,
            title,
            worker=self.worker,
            spelling=self.spelling,
            store=self.recovery,
            recovery_key=recovery_key,
        )
        tab.view.set_zoom(self.current_tab.view.zoom if self.tabs else self.preferences.now.zoom)
        tab.apply(self.preferences.now)
        self._connect(tab)
        index = self._tabs.addTab(tab, "")
        close = tool_button("x", tr("Закрыть"), lambda: self.close_tab(tab))
        close.setIconSize(QSize(12, 12))
        self._tabs.tabBar().setTabButton(index, QTabBar.ButtonPosition.RightSide, close)
        self.tab_opened.emit(tab)
        self.show_tab(tab)
        for old in blank:
            self.close_tab(old)
        return tab

    def _connect(self, tab: DocumentTab) -> None:
        for signal in (tab.view.editor.moved, tab.view.pages_counted):
            signal.connect(self.status.count_soon)
        tab.view.zoom_changed.connect(self.status.show_zoom)
        tab.text.modificationChanged.connect(self._show_names)
        tab.saved.connect(lambda: self._after_save(tab))
        save_as = {tr("Сохранить как…"): lambda: self.documents.save_as(tab)}
        tab.keeper.save_failed.connect(lambda refusal: self._save_failed(tab, refusal, save_as))
        self.menus.attach(tab)

    def _save_failed(self, tab: DocumentTab, refusal: Refusal, buttons: Buttons) -> None:
        tab.notices.refuse(refusal, "file", buttons)
        self.show_tab(tab)

    def _after_save(self, tab: DocumentTab) -> None:
        if tab.file.path:
            self.preferences.remember_file(tab.file.path)
        self._show_names()
        self.announce(tr("Записан файл «{name}»").format(name=tab.name))

    def show_tab(self, tab: DocumentTab) -> None:
        self._tabs.setCurrentWidget(tab)
        self._show_names()
        tab.setFocus()

    def close_tab(self, tab: DocumentTab) -> None:
        if self.documents.may_close(tab):
            if self._tabs.count() == 1:
                self.new_document()
            tab.ghost.dismiss()
            tab.keeper.close()
            self._tabs.removeTab(self._tabs.indexOf(tab))
            tab.deleteLater()

    def _follow_current_tab(self) -> None:
        tab = self.current_tab
        self.status.follow(tab.view)
        self.menus.commands.refresh()
        self._show_names()
        tab.setFocus()
        self.current_tab_changed.emit(tab)

    def _show_names(self) -> None:
        for index, tab in enumerate(self.tabs):
            name = tab.name + " •" * tab.text.isModified()
            self._tabs.setTabText(index, name.replace("&", "&&"))
            self._tabs.setTabToolTip(index, f"<nobr>{escape(str(tab.file.path or tab.name))}</nobr>")
            if tab is self.current_tab:
                self.setWindowTitle(f"{name.replace('[*]', '[*][*]')} — {tr('Писарь')}")

    def _apply_settings(self) -> None:
        settings = self.preferences.now
        self.worker.configure(settings.completion())
        self.status.show_engine(self.worker.status)
        for tab in self.tabs:
            tab.apply(settings)
        self.menus.commands.refresh(force=True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        view, files = self.current_tab.view, [url for url in event.mimeData().urls() if url.isLocalFile()]
        for url in files:
            self.documents.open(Path(url.toLocalFile()))
        if not files:
            view.editor.move_to(view.position_at(view.viewport().mapFrom(self, event.position().toPoint())))
            self.menus.commands.guarded(lambda: clipboard.insert_data(view.editor, event.mimeData()))
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(self.documents.may_close(tab) for tab in self.tabs):
            return event.ignore()
        geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self.preferences.change(window_geometry=geometry, zoom=self.current_tab.view.zoom)
        self.hide()
        self.shut_down()

    def shut_down(self) -> None:
        """Ends every thread and drops the recovery copies, without asking."""
        self.shutting_down.emit()
        for tab in self.tabs:
            tab.ghost.dismiss()
            tab.keeper.close()
        self.documents.background.close()
        self.spelling.background.close()
        self.recovery.close()
        self.worker.stop()
