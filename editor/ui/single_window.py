"""Hands the files of a second launch to the window that is already running.

The first launch holds a lock in the data folder and listens on a local socket that only its user may open. The
socket has a random name, which is kept in the private data folder, so that nobody else can take it first.
"""

import hashlib
import json
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QSysInfo, Signal

from ml.refusal import Refusal
from ml.storage.atomic import write_atomically

if TYPE_CHECKING:
    from PySide6.QtNetwork import QLocalServer, QLocalSocket

PATIENCE_S = 15  # the first launch may still be starting. After this, the second opens a window of its own
_RETRY_S = 0.05
_LONGEST_REQUEST = 2**22
_TAKEN = b"+"


class SingleWindow(QObject):
    files_received = Signal(list)  # of Path; empty when the editor was launched without any

    def __init__(self, home: Path) -> None:
        super().__init__()
        # One user may have two desktops, and a roaming profile is seen by two computers.
        desktop = [
            QSysInfo.machineHostName(),
            *map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SESSIONNAME")),
        ]
        name = f"window-{hashlib.sha256(ascii(desktop).encode()).hexdigest()[:12]}"
        self._address = home / f"{name}.address"
        self._lock = QLockFile(str(home / f"{name}.lock"))
        self._lock.setStaleLockTime(0)  # it is stale only when its process is gone
        self._server: QLocalServer | None = None

    def hand_over(self, paths: list[Path]) -> bool:
        """False if this launch is to open a window itself."""
        deadline = time.monotonic() + PATIENCE_S
        while not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError:
            if self._send(paths, deadline):
                return True
            if time.monotonic() > deadline:
                break
            time.sleep(_RETRY_S)
        return False

    def _stored_address(self) -> str:
        with suppress(OSError):
            if (name := self._address.read_bytes()).isalnum():
                return name.decode()
        return ""

    def _send(self, paths: list[Path], deadline: float) -> bool:
        from PySide6.QtNetwork import QLocalSocket

        def left_ms() -> int:
            return max(1, round(1000 * (deadline - time.monotonic())))

        if not (address := self._stored_address()):
            return False
        socket = QLocalSocket()
        socket.connectToServer(address)
        if not socket.waitForConnected(left_ms()):
            return False
        if sys.platform == "win32":  # only the program that the user has just started may raise a window
            import ctypes

            ctypes.windll.user32.AllowSetForegroundWindow(-1)
        socket.write(json.dumps([str(path.absolute()) for path in paths]).encode() + b"\n")
        socket.waitForBytesWritten(left_ms())
        return socket.waitForReadyRead(left_ms()) and socket.readAll().data() == _TAKEN

    def listen(self) -> None:
        from PySide6.QtNetwork import QLocalServer

        if not self._lock.isLocked():
            return
        if left_by_a_crash := self._stored_address():
            QLocalServer.removeServer(left_by_a_crash)
        self._server = server = QLocalServer(self)
        server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        server.newConnection.connect(lambda: self._accept(server))
        if server.listen(address := f"pisar{os.urandom(12).hex()}"):
            with suppress(Refusal):
                return write_atomically(self._address, address.encode())
        self.close()  # so that the next launch does not wait for an answer

    def close(self) -> None:
        if self._lock.isLocked():
            if self._server:
                self._server.close()
            with suppress(OSError):
                self._address.unlink()
            self._lock.unlock()

    def _accept(self, server: "QLocalServer") -> None:
        socket = server.nextPendingConnection()
        socket.setReadBufferSize(_LONGEST_REQUEST)
        socket.disconnected.connect(socket.deleteLater)
        socket.readyRead.connect(lambda: self._read(socket))
        self._read(socket)

    def _read(self, socket: "QLocalSocket") -> None:
        if socket.canReadLine():
            try:
                paths = [Path(name) for name in json.loads(bytes(socket.readLine().data()))]
            except (ValueError, TypeError):
                return socket.abort()
            socket.write(_TAKEN)
            socket.flush()
            self.files_received.emit(paths)
