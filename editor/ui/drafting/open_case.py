"""The case of one open document: loads its card, changes the text with it, and keeps it beside the file."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import shiboken6
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from editor.case.act import Act
from editor.case.card.case import CaseFile
from editor.case.card.model import Card
from editor.case.card.reading import read_card_from
from editor.document.flat_text import Edit
from editor.document.model import Footnote
from editor.drafting.case_store import keep_case, read_profile, recall_case
from editor.drafting.rewriting.update import apply_card
from editor.drafting.templates.entering import with_blanks
from editor.drafting.templates.fields import find_fields, parse_field
from editor.law.terms import term_fields
from editor.ui.background import Background
from editor.ui.document_tab import DocumentTab
from editor.ui.text.formats import OBJECT_CHARACTER
from editor.ui.text.offsets import qt_length
from editor.ui.translation import tr
from editor.ui.waiting import wait_for, wait_until
from ml.refusal import Refusal


class _Step(NamedTuple):
    """A change of the card that also changed the text, so that Undo takes both back."""

    depth: int  # of the text's undo stack, after it
    before: CaseFile
    after: CaseFile


class OpenCase(QObject):
    changed = Signal()

    def __init__(
        self, tab: DocumentTab, home: Path, background: Background, case: CaseFile | None = None
    ) -> None:
        super().__init__(tab)
        self.tab, self.case = tab, CaseFile()
        self._home, self._background = home, background
        self._is_loaded = False
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        tab.saved.connect(self._keep)
        tab.text.undoCommandAdded.connect(self._undone.clear)
        tab.view.editor.moved.connect(self._follow_undo)
        document, path = tab.text.snapshot(), tab.file.path

        def load() -> CaseFile:
            act = Act(document)
            return self._completed(case, act) if case else self._find_case(act, path)

        background.run(load, self._loaded, self._not_loaded)

    @property
    def card(self) -> Card:
        return self.case.card

    def wait(self) -> None:
        """Returns once the card has been read."""
        wait_until(tr("Акт читается…"), lambda: self._is_loaded or not self._background.is_busy)

    def _find_case(self, act: Act, path: Path | None) -> CaseFile:
        if not act.text.strip():
            return CaseFile(read_profile(self._home))
        return self._completed(
            (path and recall_case(self._home, path, act)) or CaseFile(read_card_from(act)), act
        )

    def _completed(self, case: CaseFile, act: Act) -> CaseFile:
        fields = [
            *(parse_field(each.field[1:-1]) for each in case.filled),
            *(each for *_, each in find_fields(act.text)),
        ]
        return replace(case, card=with_blanks(case.card, fields, term_fields(self._home)))

    def _loaded(self, case: CaseFile) -> None:
        if shiboken6.isValid(self):
            self._is_loaded = True
            self._show(case)

    def _not_loaded(self, refusal: Refusal) -> None:
        self._is_loaded = True
        self._refuse(refusal)

    def _show(self, case: CaseFile) -> None:
        self.case = case
        self.tab.facts = case.card.facts()
        self.changed.emit()

    def set_card(self, card: Card, join: bool = False) -> None:
        """Fills the fields that the card now can, and changes whatever the text took from the old card."""
        self.wait()
        document, before = self.tab.text.snapshot(), self.case

        def rewrite() -> tuple[Act, list[Edit], CaseFile]:
            edits, case = apply_card(act := Act(document), before, card, term_fields(self._home))
            return act, edits, self._completed(case, act)

        # Not to be stopped: what was typed over a field is by now on `card` alone.
        act, edits, case = wait_for(tr("Текст меняется по карточке…"), rewrite, can_stop=False)
        self.apply(act, edits, join)
        if edits:
            self._done.append(_Step(self.tab.text.availableUndoSteps(), before, case))
        self._show(case)
        if not self.tab.text.isModified():
            self._keep()

    def read_from_text(self) -> None:
        """What the text says replaces what the card says, and the text stays as it is."""
        document = self.tab.text.snapshot()

        def read() -> CaseFile:
            act = Act(document)
            return self._completed(replace(self.case, card=read_card_from(act).over(self.card)), act)

        self._show(wait_for(tr("Акт читается…"), read))

    def list_new_fields(self) -> None:
        self.wait()
        document = self.tab.text.snapshot()
        self._show(wait_for(tr("Акт читается…"), lambda: self._completed(self.case, Act(document))))

    def apply(self, act: Act, edits: list[Edit], join: bool = False) -> None:
        """As one undo step. `act` is the text as it is now."""
        if not edits:
            return
        text, editor = self.tab.text, self.tab.view.editor
        pieces = [piece for edit in sorted(edits) for piece in act.locate(edit)]
        # Positions are found first, since inside an edit the text still describes itself as it was before.
        # They are kept as numbers: a cursor would take in what is inserted right beside it.
        in_body = [each for each in pieces if each.paragraph < act.body_paragraphs]
        cursors = [(text.span(*each[:3]), each.text) for each in in_body]
        places = [Edit(each.selectionStart(), each.selectionEnd(), new) for each, new in cursors]
        edited = act.edited(edits) if len(places) < len(pieces) else None
        notes = (
            zip(self._footnote_positions(), act.document.footnotes(), edited.footnotes(), strict=True)
            if edited
            else ()
        )
        with editor.editing(join=join):
            for position, old, new in notes:
                if new != old:
                    text.set_object(position, new)
            if edited and edited.margin_stories() != act.document.margin_stories():
                text.set_furniture(edited)
            for start, end, new_text in reversed(places):
                text.replace(text.between(start, end), new_text)

    def _footnote_positions(self) -> list[int]:
        raw, editor = self.tab.text.toRawText(), self.tab.view.editor
        places = [qt_length(raw[:at]) for at, sign in enumerate(raw) if sign == OBJECT_CHARACTER]
        return [place for place in places if isinstance(editor.object_at(place), Footnote)]

    def cursor_at(self, act: Act, start: int, end: int) -> QTextCursor | None:
        """Selects a span of the act's flat text, unless it is in a footnote, a header or a footer."""
        first, *rest = act.locate(Edit(start, end, ""))
        last, text = rest[-1] if rest else first, self.tab.text
        if last.paragraph >= act.body_paragraphs:
            return None
        return text.between(text.span(*first[:3]).selectionStart(), text.span(*last[:3]).selectionEnd())

    def _follow_undo(self) -> None:
        depth = self.tab.text.availableUndoSteps() if self._done or self._undone else 0
        while self._done and depth < self._done[-1].depth:
            self._undone.append(self._done.pop())
            self._show(self._undone[-1].before)
        while self._undone and depth >= self._undone[-1].depth:
            self._done.append(self._undone.pop())
            self._show(self._done[-1].after)

    def _keep(self) -> None:
        # An empty case is one that could not be loaded, and must not replace the stored one.
        if self._is_loaded and (path := self.tab.file.path) and self.case != CaseFile():
            home, document, case = self._home, self.tab.text.snapshot(), self.case
            self._background.run(lambda: keep_case(home, path, Act(document), case), None, self._refuse)

    def _refuse(self, refusal: Refusal) -> None:
        if shiboken6.isValid(self):
            self.tab.notices.refuse(refusal, "card")
