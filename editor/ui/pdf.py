"""PDF export and printing, with the same breaks as on screen."""

import sys
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path

import shiboken6
from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QGuiApplication, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from editor.document.model import Document
from editor.document.styles import PageSetup
from editor.ui.pages.pagination import Pages
from editor.ui.pages.painting import paint_page
from editor.ui.text.formats import UNIT
from editor.ui.text.rich_text import RichText
from ml.storage.atomic import write_atomically

Progress = Callable[[float | None], object]  # takes the share that is done, if that is known


def _unwatched(share: float | None) -> None:
    pass


def page_layout(setup: PageSetup) -> QPageLayout:
    size = QPageSize(QSizeF(*sorted((setup.width, setup.height))), QPageSize.Unit.Point)
    landscape = setup.width > setup.height
    orientation = QPageLayout.Orientation.Landscape if landscape else QPageLayout.Orientation.Portrait
    return QPageLayout(size, orientation, QMarginsF())


class Printout:
    """A document's pages apart from any window, so that nothing that is only shown gets printed."""

    def __init__(self, document: Document, progress: Progress = _unwatched) -> None:
        self.setup = document.page
        self._text = RichText(document)
        self._pages = Pages(self._text)
        weakref.finalize(self, shiboken6.delete, self._text).atexit = False  # at once, and on this thread
        while not self._pages.is_complete:
            progress(None)
            self._pages.work()
        self.page_count = self._pages.count

    def paint(
        self,
        painter: QPainter,
        device: QPagedPaintDevice,
        indices: Sequence[int],
        progress: Progress = _unwatched,
    ) -> None:
        scale = device.logicalDpiX() / 72 / UNIT
        painter.scale(scale, scale)
        painter.translate(self.setup.left * UNIT, 0)
        for sheet, index in enumerate(indices):
            progress(sheet / len(indices))
            if sheet:
                device.newPage()
            paint_page(painter, self._pages, index)


def require_application() -> None:
    """Fonts need an application, but not a display."""
    if QGuiApplication.instance() is None:
        # On Windows the offscreen platform finds no fonts, but a display is sure.
        QGuiApplication(["pisar"] if sys.platform == "win32" else ["pisar", "-platform", "offscreen"])


def pdf_of(document: Document, progress: Progress = _unwatched) -> bytes:
    """Needs no display."""
    require_application()
    printout, buffer = Printout(document, progress), QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("Pisar")
    writer.setPageLayout(page_layout(document.page))
    with QPainter(writer) as painter:
        printout.paint(painter, writer, range(printout.page_count), progress)
    return bytes(buffer.data().data())


def export_pdf(document: Document, path: Path, copy_of: Path | None = None) -> None:
    write_atomically(path, pdf_of(document), copy_of)
