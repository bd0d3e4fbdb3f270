"""Shows the start page on a lone blank document, and the first steps above a file that Pisar was launched with."""

from functools import partial

import shiboken6
from PySide6.QtCore import QObject, QTimer

from editor.ui.extensions import StartEntry
from editor.ui.main_window import MainWindow
from editor.ui.start.page import StartPage
from editor.ui.translation import tr

_TOPIC = "first steps"
_SETTLING_MS = 30  # features add their entries one after another


class Start(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.page: StartPage | None = None
        self._has_offered_setup = False
        self._refresh_soon = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._refresh_soon.timeout.connect(self._refresh)
        for signal in (
            window.start_entry_added,
            window.current_tab_changed,
            window.preferences.changed,
            window.archive_changed,
        ):
            signal.connect(lambda: self._refresh_soon.start())
        window.notices.dismissed.connect(self._stop_offering)
        self._refresh_soon.start()

    @property
    def _is_empty(self) -> bool:
        return len(self._window.tabs) == 1 and self._window.current_tab.is_blank

    def _refresh(self) -> None:
        window = self._window
        if not self._is_empty:
            self._take_page_away()
            if self._has_offered_setup:
                return
        entries = sorted(window.start_entries, key=lambda entry: entry.order)
        wanted = [each for each in entries if each.group == "create" or window.preferences.now.offer_setup]
        window.tasks.run(
            lambda: [each for each in wanted if each.is_needed()], self._show, latest="start page"
        )

    def _show(self, entries: list[StartEntry]) -> None:
        window, tab = self._window, self._window.current_tab
        self._take_page_away()
        if self._is_empty:
            window.notices.clear(_TOPIC)
            self.page = StartPage(window, tab.view, entries)
            tab.text.contentsChanged.connect(self.page.hide)
        elif tab.file.path and not self._has_offered_setup:
            guarded = window.menus.commands.guarded
            if buttons := {
                each.title: partial(guarded, each.run) for each in entries if each.group == "setup"
            }:
                text = tr("Первые шаги: подсказки точнее, когда Писарь знает акты вашего суда.")
                window.notices.tell(text, _TOPIC, buttons)
        self._has_offered_setup = True

    def _take_page_away(self) -> None:
        if self.page and shiboken6.isValid(self.page):
            self.page.hide()
            self.page.deleteLater()
        self.page = None

    def _stop_offering(self, topic: str) -> None:
        if topic == _TOPIC:
            self._window.preferences.change(offer_setup=False)


def install(window: MainWindow) -> Start:
    return Start(window)
