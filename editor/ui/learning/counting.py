"""Counts the clerk's keys and the letters that they brought."""

from contextlib import suppress

from PySide6.QtCore import QObject, QTimer

from editor.home.savings import Savings
from editor.ui.document_tab import DocumentTab
from editor.ui.main_window import MainWindow
from ml.refusal import Refusal

_STORE_EVERY_MS = 300_000
_QUEUE = "savings"


class KeyCounter(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._tasks, self.savings = window.tasks, Savings(window.home)
        window.for_each_document(self._watch)
        window.shutting_down.connect(self._store_soon)
        timer = QTimer(self, interval=_STORE_EVERY_MS)
        timer.timeout.connect(self._store_soon)
        timer.start()

    def _watch(self, tab: DocumentTab) -> None:
        tab.view.editor.typed.connect(lambda letters: self.savings.count_key(1) if letters else None)
        tab.ghost.accepted.connect(lambda taken: self.savings.count_key(len(taken)))

    def _store_soon(self) -> None:
        self._tasks.run(self._store, queue=_QUEUE, must_finish=True)

    def _store(self) -> None:
        with suppress(Refusal, OSError):  # the count waits in memory for the next try
            self.savings.store()
