"""Unfilled fields in the text: their colour, moving between them, and autotext."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtWidgets import QMenu

from editor.case.card.model import name_id
from editor.document.paste import blocks_from_text
from editor.drafting.templates.autotext import Autotext, abbreviated
from editor.drafting.templates.entering import with_typed
from editor.drafting.templates.fields import Field, field_spans, parse_field
from editor.ui.drafting.open_case import OpenCase
from editor.ui.text.offsets import qt_length, qt_span, split_at
from editor.ui.view.decorations import Marker

FIELD_COLOUR = QColor(255, 205, 40, 95)


def _spans(text: str) -> list[tuple[int, int]]:
    return [qt_span(text, *match.span()) for match in field_spans(text)] if "[" in text else []


FIELD_MARKER = Marker(lambda paragraph: _spans(paragraph.block.text()), FIELD_COLOUR)


class _Visit(NamedTuple):
    """The field that the clerk was last taken to. The cursors keep to its two sides as it is typed over."""

    field: Field
    written: str
    start: QTextCursor
    end: QTextCursor


class Fields(QObject):
    def __init__(
        self,
        case: OpenCase,
        autotexts: Callable[[], list[Autotext]],
        guarded: Callable[[Callable[[], object]], None],
    ) -> None:
        super().__init__(case)
        self._case, self._view, self._text = case, case.tab.view, case.tab.text
        self._autotexts, self._guarded = autotexts, guarded
        self._visit: _Visit | None = None
        self._view.markers["fields"] = FIELD_MARKER
        self._view.viewport().installEventFilter(self)
        self._view.viewport().update()
        self._view.editor.typed.connect(self._after_typing)

    def _all(self) -> Iterator[QTextCursor]:
        for number, content in enumerate(self._text.contents.all()):
            if "[" in content.text:
                block = self._text.findBlockByNumber(number)
                yield from (
                    self._text.between(block.position() + start, block.position() + end)
                    for start, end in _spans(block.text())
                )

    def go(self, forward: bool = True) -> bool:
        """Selects the next field, going round at the end. False if there is none."""
        self._take_typed()
        caret, places = self._view.editor.cursor, list(self._all())
        ahead = [each for each in places if each.selectionStart() >= caret.selectionEnd()]
        behind = [each for each in places if each.selectionEnd() <= caret.selectionStart()]
        if places:
            self._enter((ahead or places)[0] if forward else (behind or places)[-1])
        return bool(places)

    def reveal(self, name: str) -> None:
        """Shows where a value of the card will go."""
        named = (
            each
            for each in self._all()
            if name_id(parse_field(each.selectedText()[1:-1]).name) == name_id(name)
        )
        if place := next(named, None):
            self._view.set_text_cursor(place)

    def _enter(self, place: QTextCursor) -> None:
        self._view.set_text_cursor(place)
        field = parse_field(place.selectedText()[1:-1])
        start, end = (self._text.between(at, at) for at in (place.selectionStart(), place.selectionEnd()))
        start.setKeepPositionOnInsert(True)
        self._visit = _Visit(field, place.selectedText(), start, end)
        if len(field.words) > 1:
            menu = QMenu(self._view)
            menu.aboutToHide.connect(menu.deleteLater)
            for word in field.words:
                menu.addAction(word.replace("&", "&&")).triggered.connect(partial(self._choose, place, word))
            menu.setActiveAction(menu.actions()[0])
            menu.popup(
                self._view.viewport().mapToGlobal(self._view.caret_rect(place.selectionStart()).bottomLeft())
            )

    def _choose(self, place: QTextCursor, word: str) -> None:
        doubles_stop = word.endswith(".") and self._text.characterAt(place.selectionEnd()) == "."
        self._view.set_text_cursor(place)
        self._view.editor.insert_text(word[:-1] if doubles_stop else word)

    def _take_typed(self) -> None:
        """What was typed over a field goes on the card, and so into the field's other places."""
        visit, self._visit = self._visit, None
        if visit is None or visit.start.block() != visit.end.block():
            return
        self._case.wait()
        place = self._text.between(visit.start.position(), visit.end.position())
        if card := with_typed(self._case.card, visit.field, place.selectedText()):
            self._text.replace(place, visit.written)
            self._case.set_card(card, join=True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A click selects a field whole. A second one puts the caret inside."""
        if event.type() == QEvent.Type.MouseButtonRelease and not self._view.editor.cursor.hasSelection():
            self._guarded(self._enter_clicked)
        return False

    def _enter_clicked(self) -> None:
        visit, caret = self._visit, self._view.editor.cursor
        if not (visit and visit.start.position() <= caret.position() <= visit.end.position()):
            self._take_typed()
            for place in self._all():
                if place.selectionStart() < caret.position() < place.selectionEnd():
                    self._enter(place)
                    return

    def _after_typing(self, letters: str) -> None:
        """The space stays an undo step of its own, so that Undo gives the abbreviation back for good."""
        caret = self._view.editor.cursor
        if letters == " ":
            line = split_at(caret.block().text(), caret.positionInBlock())[0][:-1]
            if entry := abbreviated(self._autotexts(), line):
                start = caret.position() - 1 - qt_length(entry.abbreviation)
                self._view.set_text_cursor(self._text.between(start, caret.position()))
                self._guarded(lambda: self.insert(entry.text + " "))

    def insert(self, text: str) -> None:
        """Puts text at the caret, fills its fields from the card, and selects the first that is left."""
        editor = self._view.editor
        self._case.wait()
        start = self._text.between(editor.cursor.selectionStart(), editor.cursor.selectionStart())
        start.setKeepPositionOnInsert(True)
        if "\n" in text:
            editor.insert_blocks(blocks_from_text(text, editor.char_style, editor.paragraph_style))
        else:
            editor.insert_text(text)
        self._case.set_card(self._case.card, join=True)
        inside = (
            each
            for each in self._all()
            if start.position() <= each.selectionStart() < editor.cursor.position()
        )
        if place := next(inside, None):
            self._enter(place)
