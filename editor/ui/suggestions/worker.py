"""The thread where the completer lives. Nothing else imports, opens or calls it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from PySide6.QtCore import QObject, QThread, Signal

from editor.home.faults import as_refusal
from editor.home.folder import user_home
from ml.completion.settings import CompletionSettings
from ml.refusal import Refusal

CompleterFactory = Callable[[CompletionSettings], Any]


def open_completer(settings: CompletionSettings) -> Any:
    from editor.drafting.templates.wording import wording
    from ml import Completer

    return Completer.open(user_home(), settings=settings, wording=wording(user_home()))


@dataclass(frozen=True, eq=False)
class Request:
    kind: Literal["suggest", "alternatives", "prefetch"]
    before: str
    after: str = ""
    facts: tuple[str, ...] = ()
    papers: tuple[str, ...] = ()


@dataclass(frozen=True)
class EngineStatus:
    state: Literal["off", "loading", "ready", "failed"]
    device: str = ""
    reason: Refusal | None = None


class CompletionWorker(QThread):
    """It holds one waiting request, so a new one replaces the old and fast typing builds no queue."""

    answered = Signal(object, object)  # the Request, and its texts, best first
    status_changed = Signal(object)  # EngineStatus

    def __init__(self, factory: CompleterFactory = open_completer, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.status = EngineStatus("off")
        self._factory = factory
        self._wake = threading.Condition()
        self._settings: CompletionSettings | None = None
        self._waiting: Request | None = None
        self._must_open = self._stopping = False

    def configure(self, settings: CompletionSettings | None) -> None:
        """None turns suggestions off and frees the model."""
        with self._wake:
            old, self._settings = self._settings, settings
            if old is None or settings is None or old.device != settings.device:
                self.reload()

    def reload(self) -> None:
        """Opens the completer anew, to take up another model or a changed archive."""
        with self._wake:
            self._must_open = True
            self._wake.notify()

    def ask(self, request: Request | None) -> None:
        with self._wake:
            self._waiting = request
            self._wake.notify()

    def stop(self) -> None:
        """Returns when the call in progress has ended."""
        with self._wake:
            self._stopping = True
            self._wake.notify()
        self.wait()

    def run(self) -> None:
        completer = None
        while True:
            with self._wake:
                self._wake.wait_for(lambda: self._stopping or self._must_open or self._waiting)
                if self._stopping:
                    return
                settings, request = self._settings, None
                if self._must_open:
                    self._must_open, completer = False, None
                else:
                    request, self._waiting = self._waiting, None
            try:
                if settings is None:
                    self._report(EngineStatus("off"))
                elif request is None:
                    self._report(EngineStatus("loading"))
                    completer = self._factory(settings)
                elif completer is not None:
                    self._answer(completer, settings, request)
                if completer is not None:
                    self._report(EngineStatus("ready", completer.device, completer.notice))
            except Exception as error:  # whatever the engine does, typing goes on and the status bar says why
                self._report(EngineStatus("failed", reason=as_refusal(error)))

    def _answer(self, completer: Any, settings: CompletionSettings, request: Request) -> None:
        if completer.settings != settings:
            completer.settings = settings
        case = {"after": request.after, "facts": request.facts, "papers": request.papers}
        if request.kind == "prefetch":
            return completer.prefetch(request.before, **case)
        if request.kind == "suggest":
            found = [completer.suggest(request.before, **case)]
        else:
            found = completer.alternatives(request.before, **case)
        self.answered.emit(request, [each.text for each in found if each is not None and each.text])

    def _report(self, status: EngineStatus) -> None:
        if status != self.status:
            self.status = status
            self.status_changed.emit(status)
