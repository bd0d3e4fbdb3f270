"""Writes a file that is not the document's own: a PDF, a template, a copy for publication."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from editor.document.formats import serialise
from editor.document.model import Document
from editor.ui.pdf import pdf_of
from editor.ui.translation import tr
from editor.ui.waiting import Waiting
from ml.storage.atomic import write_atomically


def export(make: Callable[[], Document], path: Path) -> None:
    """`make` runs on a thread. Stopping leaves whatever file was there."""
    with Waiting(tr("Записывается «{name}»…").format(name=path.name)) as waiting:
        document = waiting.result_of(make)
        if path.suffix.lower() == ".pdf":
            data = pdf_of(document, waiting.advance)
        else:
            data = waiting.result_of(partial(serialise, document, path.suffix))
        waiting.can_stop = False
        waiting.result_of(partial(write_atomically, path, data))
