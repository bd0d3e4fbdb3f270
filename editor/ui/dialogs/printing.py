"""Print preview and printing."""

from functools import partial

import shiboken6
from PySide6.QtGui import QPainter
from PySide6.QtPrintSupport import QAbstractPrintDialog, QPrintDialog, QPrinter, QPrintPreviewWidget
from PySide6.QtWidgets import QDialog, QToolBar

from editor.ui.dialogs.form import Button, Form
from editor.ui.icons import icon
from editor.ui.notices import plain_label
from editor.ui.pdf import Printout, page_layout
from editor.ui.translation import tr
from editor.ui.view.page_view import PageView
from editor.ui.waiting import Waiting
from ml.refusal import Refusal


def _preparing() -> str:
    return tr("Страницы готовятся к печати…")


def _printout_of(view: PageView) -> Printout:
    with Waiting(_preparing()) as waiting:
        return Printout(view.text.snapshot(), waiting.advance)


def printer_for(printout: Printout) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setFullPage(True)  # margins are the document's, measured from the edge of the sheet
    printer.setPageLayout(page_layout(printout.setup))
    return printer


def pages_to_print(printer: QPrinter, count: int, current: int) -> list[int]:
    ranges = printer.pageRanges()
    indices = [index for index in range(count) if ranges.isEmpty() or ranges.contains(index + 1)]
    if printer.printRange() == QPrinter.PrintRange.CurrentPage:
        indices = [min(current, count - 1)]
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        indices.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    return (
        indices * copies if printer.collateCopies() else [index for index in indices for _ in range(copies)]
    )


def send(printout: Printout, printer: QPrinter, current_page: int = 0) -> None:
    if not (indices := pages_to_print(printer, printout.page_count, current_page)):
        raise Refusal("В документе нет таких страниц: всего их {count}.", count=printout.page_count)
    painter = QPainter()
    if not painter.begin(printer):
        raise Refusal("Принтер недоступен, или файл для печати нельзя создать.")
    try:
        # Not to be stopped: CUPS would print the pages that it already has.
        with Waiting(_preparing(), can_stop=False) as waiting:
            printout.paint(painter, printer, indices, waiting.advance)
    finally:
        painter.end()


def print_document(view: PageView) -> None:
    printout = _printout_of(view)
    printer = printer_for(printout)
    dialog = QPrintDialog(printer, view)
    dialog.setMinMax(1, printout.page_count)
    dialog.setOption(QAbstractPrintDialog.PrintDialogOption.PrintCurrentPage)
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.setParent(None)
    if accepted:
        send(printout, printer, view.caret_page())


def preview(view: PageView) -> None:
    """Qt's own preview dialog could turn the paper without turning the pages."""
    printout = _printout_of(view)
    printer = printer_for(printout)
    form = Form(view, tr("Предварительный просмотр"), Button.Ok | Button.Close)
    form.buttons.button(Button.Ok).setText(tr("Печать…"))
    sheets = QPrintPreviewWidget(printer)
    sheets.paintRequested.connect(partial(_draw_preview, sheets, printout))
    sheets.updatePreview()
    toolbar = QToolBar()
    toolbar.addAction(icon("zoom-out"), tr("Уменьшить")).triggered.connect(lambda: sheets.zoomOut(1.25))
    toolbar.addAction(icon("zoom-in"), tr("Увеличить")).triggered.connect(lambda: sheets.zoomIn(1.25))
    for title, mode in (
        (tr("Одна страница"), QPrintPreviewWidget.ViewMode.SinglePageView),
        (tr("Все страницы"), QPrintPreviewWidget.ViewMode.AllPagesView),
    ):
        toolbar.addAction(title).triggered.connect(lambda _=False, mode=mode: _show_as(sheets, mode))
    toolbar.addSeparator()
    toolbar.addWidget(plain_label(tr("Страниц в документе") + f": {printout.page_count}"))
    form.rows.addRow(toolbar)
    form.rows.addRow(sheets)
    form.resize(view.window().size() * 0.9)
    wants_to_print = form.ask()
    shiboken6.delete(sheets)  # before the printer that it draws with
    if wants_to_print:
        print_document(view)


def _draw_preview(sheets: QPrintPreviewWidget, printout: Printout, printer: QPrinter) -> None:
    sheets.setUpdatesEnabled(
        False
    )  # the event loop turns meanwhile, and Qt would paint pages that it has freed
    send(printout, printer)
    sheets.setUpdatesEnabled(True)


def _show_as(sheets: QPrintPreviewWidget, mode: QPrintPreviewWidget.ViewMode) -> None:
    sheets.setViewMode(mode)
    if mode == QPrintPreviewWidget.ViewMode.SinglePageView:
        sheets.fitInView()
