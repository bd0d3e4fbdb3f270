"""What the window does when the computer shuts down or the user logs out."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QApplication

from editor.ui.main_window import MainWindow


class SessionEnd(QObject):
    def __init__(self, application: QApplication, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._is_settled = False
        application.commitDataRequest.connect(self.commit_data, Qt.ConnectionType.DirectConnection)
        application.aboutToQuit.connect(self._end)

    def commit_data(self, manager: QSessionManager) -> None:
        """The window stays open, since another program may yet cancel the shutdown."""
        window, self._is_settled = self._window, False
        for tab in window.tabs:  # first, for the system may end the editor while the question is unanswered
            tab.saver.finish_saving()
            tab.saver.secure()
        if not any(tab.text.isModified() for tab in window.tabs):
            self._is_settled = True
        elif manager.allowsInteraction():
            window.tasks.start(self._ask()).finish()
            manager.release() if self._is_settled else manager.cancel()

    async def _ask(self) -> None:
        self._is_settled = await self._window.documents.may_close_all()

    def _end(self) -> None:
        """What nobody was asked about keeps its recovery copy."""
        if self._is_settled:
            self._window.shut_down()
