"""Shows the text of the citation under the mouse."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QToolTip

from editor.ui.document_tab import DocumentTab
from editor.ui.statutes.places import citation_at
from editor.ui.statutes.showing import as_html
from editor.ui.tasks import in_thread
from editor.ui.translation import tr
from ml.statutes.library import Library

_LONGEST = 1100  # characters: more would not fit a small screen
_MOST_PROVISIONS = 3
_NEAR = 14  # pixels between the mouse and a letter that it points at
_STAYS_MS = 60_000


def hint_for(home: Path, before: str, after: str) -> str:
    library = Library.open(home)
    citation = citation_at(before, after)[1] if library.shelves else None
    if citation is None or citation.law is None:
        return ""
    provisions = list(library.provisions(citation.law, citation.references))
    if not provisions:
        return tr("Этой нормы нет в библиотеке законов.") if citation.is_named else ""
    shown = provisions[:_MOST_PROVISIONS]
    more = f"<p><i>{tr('Ещё норм: {count}.').format(count=len(provisions) - len(shown))}</i></p>"
    body = "".join(as_html(each, _LONGEST // len(shown)) for each in shown) + more * (provisions != shown)
    return f"<table width=520><tr><td>{body}</td></tr></table>"


async def show_hint(tab: DocumentTab, home: Path, point: QPoint, on_screen: QPoint) -> None:
    view, edits = tab.view, tab.text.edits
    position = view.position_at(point)
    if not view.caret_rect(position).adjusted(-_NEAR, -2, _NEAR, 2).contains(point):
        return
    hint = await in_thread(partial(hint_for, home, *view.editor.text.around(position, 0)))
    if hint and edits == tab.text.edits:
        area = QRect(point, point).adjusted(-4 * _NEAR, -_NEAR, 4 * _NEAR, _NEAR)
        QToolTip.showText(on_screen, hint, view.viewport(), area, _STAYS_MS)
