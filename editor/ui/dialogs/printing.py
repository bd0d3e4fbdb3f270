"""Print preview and printing."""

from PySide6.QtGui import QPainter
from PySide6.QtPrintSupport import QAbstractPrintDialog, QPrintDialog, QPrinter, QPrintPreviewDialog
from PySide6.QtWidgets import QDialog

from editor.ui.pdf import Printout, page_layout
from editor.ui.translation import tr
from editor.ui.view.page_view import PageView
from ml.refusal import Refusal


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
        printout.paint(painter, printer, indices)
    finally:
        painter.end()


def print_document(view: PageView) -> None:
    printout = Printout(view.text.snapshot())
    printer = printer_for(printout)
    dialog = QPrintDialog(printer, view)
    dialog.setMinMax(1, printout.page_count)
    dialog.setOption(QAbstractPrintDialog.PrintDialogOption.PrintCurrentPage)
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.setParent(None)
    if accepted:
        send(printout, printer, view.caret_page())


def preview(view: PageView) -> None:
    printout = Printout(view.text.snapshot())
    printer = printer_for(printout)
    dialog = QPrintPreviewDialog(printer, view)
    dialog.setWindowTitle(tr("Предварительный просмотр"))
    dialog.resize(view.window().size() * 0.9)
    dialog.paintRequested.connect(lambda target: send(printout, target))
    dialog.exec()
    dialog.setParent(None)
