"""The format brush."""

from dataclasses import replace

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor

from editor.document.styles import CharStyle, ParagraphStyle
from editor.ui.text import formatting
from editor.ui.view.editor import Editor
from editor.ui.view.page_view import PageView
from ml.refusal import Refusal


def _covers_paragraph(cursor: QTextCursor) -> bool:
    """As in Word, a paragraph's own look is copied and given when no mere part of it is selected."""
    block = cursor.block()
    start, end = cursor.selectionStart() - block.position(), cursor.selectionEnd() - block.position()
    return start == end or start < 0 or end >= block.length() or (start, end) == (0, block.length() - 1)


class Brush(QObject):
    """One for the window, so a look can be taken to another document."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._char: CharStyle | None = None
        self._paragraph: ParagraphStyle | None = None
        self._origin = 0  # tells the document that the look came from
        self._armed: PageView | None = None

    @property
    def is_armed(self) -> bool:
        return self._armed is not None

    def take(self, editor: Editor) -> None:
        self._char, self._origin = editor.char_style, id(editor.text.draft)
        self._paragraph = editor.paragraph_style if _covers_paragraph(editor.cursor) else None

    def paint(self, editor: Editor) -> None:
        if (char := self._char) is None:
            return
        text, paragraph, target = editor.text, self._paragraph, QTextCursor(editor.cursor)
        paragraph = paragraph if _covers_paragraph(target) else None
        is_at_home = self._origin == id(text.draft)  # elsewhere its named style and its list mean nothing
        if paragraph and not target.hasSelection():
            target = text.whole_block(target.block())
        elif not target.hasSelection():
            target.select(QTextCursor.SelectionType.WordUnderCursor)

        def painted_char(old: CharStyle) -> CharStyle:
            name = char.name if is_at_home else old.name
            return replace(
                char, name=name, link=old.link, revision=old.revision, former=old.former, source=old.source
            )

        def painted_paragraph(old: ParagraphStyle) -> ParagraphStyle:
            new = paragraph or old
            new = new if is_at_home else replace(new, name=old.name, numbering=old.numbering)
            kept = {
                name: getattr(old, name)
                for name in ("page_break_before", "frame", "revision", "former", "source")
            }
            return replace(new, **kept)

        with editor.editing():
            formatting.change_characters(text, target, painted_char)
            if paragraph:
                formatting.change_paragraphs(text, target, painted_paragraph)

    def toggle(self, view: PageView) -> None:
        """Takes the look at the caret, and gives it to whatever the mouse selects next."""
        if self._armed:
            return self._disarm()
        self.take(view.editor)
        self._armed = view
        view.pointer.text_shape = Qt.CursorShape.CrossCursor
        view.pointer.selected.connect(self._paint_selected)
        view.destroyed.connect(self._forget_view)
        view.key_filters.insert(0, self._take_key)

    def _paint_selected(self) -> None:
        if view := self._armed:
            self._disarm()
            try:
                self.paint(view.editor)
            except Refusal as refusal:
                view.refused.emit(refusal)

    def _take_key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape or event.text():
            self._disarm()
        return event.key() == Qt.Key.Key_Escape

    def _disarm(self) -> None:
        if view := self._armed:
            view.pointer.text_shape = Qt.CursorShape.IBeamCursor
            view.viewport().setCursor(view.pointer.text_shape)
            view.pointer.selected.disconnect(self._paint_selected)
            view.destroyed.disconnect(self._forget_view)
            view.key_filters = [each for each in view.key_filters if each != self._take_key]
            self._armed = None
            self.changed.emit()

    def _forget_view(self) -> None:
        self._armed = None
