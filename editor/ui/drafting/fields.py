"""Unfilled fields in the text: their colour, moving between them, and autotext."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QMenu

from editor.case.card.model import Card, name_id
from editor.document.changes.history import Anchor
from editor.document.model import Block, Paragraph, Run
from editor.drafting.templates.autotext import Autotext, abbreviated
from editor.drafting.templates.entering import with_typed
from editor.drafting.templates.fields import Field, field_spans, parse_field
from editor.drafting.templates.optional import span_to_drop
from editor.drafting.templates.rendering import parties_of
from editor.ui.drafting.open_case import OpenCase
from editor.ui.text.offsets import qt_length, qt_span, split_at
from editor.ui.view.decorations import Marker
from ml.russian.titles import GENDERS

FIELD_COLOUR = QColor(255, 205, 40, 95)


def _spans(text: str) -> list[tuple[int, int]]:
    return [qt_span(text, *match.span()) for match in field_spans(text)] if "[" in text else []


FIELD_MARKER = Marker(lambda paragraph: _spans(paragraph.block.text()), FIELD_COLOUR)


class _Visit(NamedTuple):
    """The field that the clerk was last taken to, and the rest of its paragraph, which tells what was typed over it."""

    field: Field
    written: str
    paragraph: Anchor
    before: str
    after: str


def with_gender_chosen(card: Card, field: Field, word: str) -> Card | None:
    """Choosing «обратилась» in a party's field answers the card's question about that party."""
    asked = [each for each in parties_of(field, card) if each.name] if field.name else []
    if len(asked) != 1 or asked[0].known_gender or field.words.index(word) > 1:
        return None
    answered = replace(asked[0], gender=GENDERS[field.words.index(word)])
    return replace(card, parties=tuple(answered if each is asked[0] else each for each in card.parties))


def _field_in(place: QTextCursor) -> Field:
    return parse_field(place.selectedText()[1:-1])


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
        self._view.key_filters.append(self._drop_optional)
        self._view.editor.typed.connect(self._after_typing)

    def _all(self) -> Iterator[QTextCursor]:
        for number, content in enumerate(self._text.contents.all()):
            if "[" in content.text:
                block = self._text.findBlockByNumber(number)
                yield from (
                    self._text.between(block.position() + start, block.position() + end)
                    for start, end in _spans(block.text())
                )

    def unfilled(self) -> list[Field]:
        return [_field_in(each) for each in self._all()]

    def go(self, forward: bool = True) -> bool:
        """Selects the next field, going round at the end. False if there is none."""
        self._take_typed()
        caret, places = self._text.caret, list(self._all())
        ahead = [each for each in places if each.selectionStart() >= caret.selectionEnd()]
        behind = [each for each in places if each.selectionEnd() <= caret.selectionStart()]
        if places:
            self._enter((ahead or places)[0] if forward else (behind or places)[-1])
        return bool(places)

    def select(self, name: re.Pattern[str]) -> bool:
        """The first field of such a name. False if there is none."""
        place = next((each for each in self._all() if name.fullmatch(name_id(_field_in(each).name))), None)
        if place:
            self._view.set_text_cursor(place)
        return place is not None

    def reveal(self, name: str) -> None:
        """Shows where a value of the card will go."""
        self.select(re.compile(re.escape(name_id(name))))

    def _enter(self, place: QTextCursor) -> None:
        self._view.set_text_cursor(place)
        field, block = _field_in(place), place.block()
        paragraph = self._text.draft.anchor(
            self._text.span_of(self._text.between(block.position(), block.position()))
        )
        before, rest = split_at(block.text(), place.selectionStart() - block.position())
        self._visit = _Visit(
            field, place.selectedText(), paragraph, before, rest[len(place.selectedText()) :]
        )
        if len(field.words) > 1:
            menu = QMenu(self._view)
            menu.aboutToHide.connect(menu.deleteLater)
            for word in field.words:
                menu.addAction(word.replace("&", "&&")).triggered.connect(partial(self._choose, place, word))
            menu.setActiveAction(menu.actions()[0])
            corner = self._view.caret_rect(place.selectionStart()).bottomLeft()
            menu.popup(self._view.viewport().mapToGlobal(corner))

    def _choose(self, place: QTextCursor, word: str) -> None:
        doubles_stop = word.endswith(".") and self._text.characterAt(place.selectionEnd()) == "."
        self._view.set_text_cursor(place)
        field = _field_in(place)
        if card := with_gender_chosen(
            self._case.card, field, word
        ):  # all the words of that party then follow
            self._visit = None
            return self._case.set_card(card)
        self._view.editor.insert_text(word[:-1] if doubles_stop else word)

    def _visited(self) -> QTextCursor | None:
        """What now stands in the place of the field, unless the text around it has been edited too."""
        visit = self._visit
        block = self._text.findBlockByNumber(visit.paragraph.span.start.paragraph) if visit else None
        if not visit or not block or not (line := block.text()).startswith(visit.before):
            return None
        if not line[len(visit.before) :].endswith(visit.after):
            return None
        start, end = qt_span(line, len(visit.before), len(line) - len(visit.after))
        return self._text.between(block.position() + start, block.position() + end)

    def _take_typed(self) -> None:
        """What was typed over a field goes on the card, and so into the field's other places."""
        place, visit, self._visit = self._visited(), self._visit, None
        if place and visit and self._case.is_loaded:
            typed = place.selectedText().replace("\xa0", " ")
            if card := with_typed(self._case.card, visit.field, typed):
                with self._view.editor.editing():
                    self._text.replace(place, visit.written)
                self._case.fill_at_once(card)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A click selects a field whole. A second one puts the caret inside."""
        if event.type() == QEvent.Type.MouseButtonRelease and not self._view.editor.cursor.hasSelection():
            self._guarded(self._enter_clicked)
        return False

    def _enter_clicked(self) -> None:
        visited, caret = self._visited(), self._text.caret
        is_inside = visited and visited.selectionStart() <= caret.position() <= visited.selectionEnd()
        if not is_inside and self._view.editor.text is self._text:
            self._take_typed()
            caret = self._text.caret
            for place in self._all():
                if place.selectionStart() < caret.position() < place.selectionEnd():
                    return self._enter(place)

    def _drop_optional(self, event: QKeyEvent) -> bool:
        """Delete on a selected optional field takes its label and its punctuation too."""
        editor = self._view.editor
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and editor.cursor.hasSelection():
            selected, block = editor.cursor.selectedText(), editor.cursor.block()
            if _spans(selected) == [(0, qt_length(selected))] and _field_in(editor.cursor).is_optional:
                line = block.text()
                at = len(split_at(line, editor.cursor.selectionStart() - block.position())[0])
                start, end = span_to_drop(line, at, at + len(selected))
                first, last = (block.position() + each for each in qt_span(line, start, end))
                takes_paragraph = not (line[:start] + line[end:]).strip() and block.next().isValid()
                editor.set_cursor(
                    editor.text.between(
                        block.position() if takes_paragraph else first,
                        block.next().position() if takes_paragraph else last,
                    )
                )
        return False

    def _after_typing(self, letters: str) -> None:
        """The space stays an undo step of its own, so that Undo gives the abbreviation back for good."""
        editor = self._view.editor
        if letters == " ":
            line = split_at(editor.cursor.block().text(), editor.cursor.positionInBlock())[0][:-1]
            if entry := abbreviated(self._autotexts(), line):
                start = editor.cursor.position() - 1 - qt_length(entry.abbreviation)
                editor.set_cursor(editor.text.between(start, editor.cursor.position()))
                self._guarded(lambda: self.insert(entry.text + " "))

    def insert(self, text: str) -> None:
        """Puts text at the caret, fills its fields from the card, and selects the first that is left."""
        editor = self._view.editor
        start, style = editor.cursor.selectionStart(), editor.char_style
        if "\n" in text:
            lines: list[Block] = [
                Paragraph([Run(line, style)] * bool(line), editor.paragraph_style, style)
                for line in text.split("\n")
            ]
            editor.insert_blocks(lines)
        else:
            editor.insert_text(text)
        if self._case.is_loaded:
            self._case.fill_at_once(self._case.card)
            self._case.list_fields(self.unfilled())
        inside = (each for each in self._all() if start <= each.selectionStart() < editor.cursor.position())
        if editor.text is self._text and (place := next(inside, None)):
            self._enter(place)
