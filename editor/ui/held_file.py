"""A document whose file someone else is editing: it opens read-only, with the ways on from there."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from editor.document.locks import Holder
from editor.ui.document_tab import DocumentTab
from editor.ui.questions import confirm
from editor.ui.translation import explain, tr
from ml.refusal import Refusal

_TOPIC = "edit"  # under which a refused key is shown too


class HeldFile(QObject):
    """`reopen` reads the file anew, for its holder may have changed it. Given True, it takes the lock over."""

    def __init__(self, tab: DocumentTab, holder: Holder, reopen: Callable[[bool], object]) -> None:
        super().__init__(tab)
        self._tab, self._holder, self._reopen, self._path = tab, holder, reopen, tab.file.path
        self._refusal = Refusal(
            "Файл «{name}» сейчас правит {holder}, поэтому он открыт только для чтения.",
            name=tab.name,
            holder=holder,
        )
        tab.set_read_only(self._refusal)
        tab.view.refused.connect(lambda refusal: self._explain() if refusal is self._refusal else None)
        tab.saved.connect(self._end_if_moved)
        self._explain()

    def _explain(self) -> None:
        buttons = {
            tr("Открыть заново"): lambda: self._reopen(False),
            tr("Править копию"): self._edit_a_copy,
            tr("Файл никто не правит…"): self._take_over,
        }
        self._tab.notices.clear(_TOPIC)
        self._tab.notices.tell(explain(self._refusal), _TOPIC, buttons)

    def _edit_a_copy(self) -> None:
        self._tab.set_read_only(None)
        self._tab.notices.tell(
            tr("Пока файл занят, ваши правки будут сохраняться в копию рядом с ним."), "file"
        )

    def _take_over(self) -> None:
        question = tr(
            "Отметка о том, что файл правит {holder}, могла остаться после сбоя. Снимите её, только если уверены, "
            "что файл нигде не открыт: иначе чьи-то правки пропадут. Снять отметку?"
        )
        if confirm(self._tab.window(), question.format(holder=self._holder)):
            self._reopen(True)
        else:
            self._explain()

    def _end_if_moved(self) -> None:
        if self._tab.file.path != self._path:
            self._tab.set_read_only(None)
            self._tab.notices.clear(_TOPIC)
