"""The strip that shows a long task, with a button to stop it."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar, QPushButton

from editor.ui.notices import plain_label
from editor.ui.tasks import Task, Tasks
from editor.ui.translation import tr

SHOW_AFTER_S = 0.25  # anything shorter would only flash
_REFRESH_MS = 80
_STEPS = 1000


class ProgressStrip(QFrame):
    """It shows the oldest task that has a title. It takes no focus, so typing goes on."""

    def __init__(self, tasks: Tasks) -> None:
        super().__init__(objectName="notice")  # type: ignore[call-arg]
        self._tasks = tasks
        self.label, self._bar = plain_label(), QProgressBar(textVisible=False, maximum=0)
        self.button = QPushButton(tr("Остановить"), autoDefault=False)
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.button.clicked.connect(self.stop)
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 5, 6, 5)
        row.addWidget(self.label)
        row.addWidget(self._bar, 1)
        row.addWidget(self.button)
        self.hide()
        self._clock = QTimer(self, interval=_REFRESH_MS)
        self._clock.timeout.connect(self._follow)
        tasks.changed.connect(self._follow)

    def stop(self) -> bool:
        """False if there is nothing to stop."""
        if (task := self._task()) is None or not task.can_stop:
            return False
        task.stop()
        return True

    def _task(self) -> Task | None:
        return next((task for task in self._tasks.running() if task.title and task.is_awaiting), None)

    def _follow(self) -> None:
        if not any(task.title for task in self._tasks.running()):
            self._clock.stop()
        elif not self._clock.isActive():
            self._clock.start()
        if (task := self._task()) is None or time.monotonic() - task.began < SHOW_AFTER_S:
            return self.hide()
        self.label.setText(task.title)
        self._bar.setMaximum(0 if task.share is None else _STEPS)
        self._bar.setValue(round((task.share or 0) * _STEPS))
        self.button.setVisible(task.can_stop)
        self.show()
