"""Starts the editor."""

import gc
import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from editor.home.faults import catching_faults, logging_crashes, record
from editor.home.folder import user_home
from editor.home.settings import SettingsFile
from editor.ui import features, icons
from editor.ui.alerts import Alerts
from editor.ui.documents import OPENING
from editor.ui.garbage import spare_libraries
from editor.ui.help.commands import Help
from editor.ui.main_window import MainWindow
from editor.ui.menus.standard import add_standard_commands
from editor.ui.recovery_offers import RecoveryOffers
from editor.ui.russian_keys import RussianKeys
from editor.ui.session import SessionEnd
from editor.ui.single_window import SingleWindow
from editor.ui.suggestions.worker import CompleterFactory, open_completer
from editor.ui.theme import use_theme
from editor.ui.translation import explain, tr, use_language
from ml.refusal import Refusal
from ml.refusal.alerts import hearing_alerts

# Python lets a busy thread keep the interpreter for 5 ms, and one key press has to take it many times.
_SWITCH_INTERVAL_S = 0.0003
_START_AFTER_MS = 100  # the first paint comes before the completer's imports


def prepare(application: QApplication) -> None:
    settings = SettingsFile(user_home()).load()
    application.setApplicationName("Pisar")
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(icons.FOLDER / "pisar.svg")))
    use_language(application, settings.language)
    use_theme(application, settings.theme)
    RussianKeys(application)
    sys.setswitchinterval(_SWITCH_INTERVAL_S)


def build_window(home: Path, completer_factory: CompleterFactory = open_completer) -> MainWindow:
    """With the standard commands, and without the features."""
    window = MainWindow(home, completer_factory)
    add_standard_commands(window)
    Help(window)
    RecoveryOffers(window)
    return window


def open_window(paths: list[Path], completer_factory: CompleterFactory = open_completer) -> MainWindow:
    """Shown, with the files open and the caret in the text."""
    gc.disable()  # all that is made here lives on, so collecting would only delay the start
    window = build_window(user_home(), completer_factory)
    for path in paths:
        window.documents.open(path)
    window.tasks.finish(OPENING)
    window.show()
    spare_libraries()
    gc.enable()
    QTimer.singleShot(_START_AFTER_MS, window, lambda: _start_the_rest(window))
    return window


def _start_the_rest(window: MainWindow) -> None:
    if window.isVisible():
        window.start()
        window.tasks.start(features.install_in_turns(window))


def run_editor(paths: list[Path]) -> int:
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise Refusal("Нет экрана, на котором можно открыть окно. Список команд без окна: pisar --help.")
    application = QApplication(["pisar"])
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C in the terminal; the recovery copies stay
    if (single := SingleWindow(user_home())).hand_over(paths):
        return 0
    alerts = Alerts()
    with hearing_alerts(alerts.raised.emit), catching_faults(), logging_crashes():
        try:
            prepare(application)
            alerts.serve(window := open_window(paths))
        except Exception as error:  # started from a menu, the editor has no terminal to say why it is gone
            _say_why_not_started(refusal := error if isinstance(error, Refusal) else record(error))
            raise refusal from None
        SessionEnd(application, window)
        single.files_received.connect(window.bring_forward)
        window.started.connect(single.listen)
        window.shutting_down.connect(single.close)
        return application.exec()


def _say_why_not_started(refusal: Refusal) -> None:
    box = QMessageBox(QMessageBox.Icon.Critical, tr("Писарь"), explain(refusal))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()
