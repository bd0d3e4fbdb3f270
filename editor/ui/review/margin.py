"""Comments in the margin: their cards, the tint of their text, and the lines between the two."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPen, QTextCursor

from editor.document.changes import comments
from editor.document.changes.comments import Thread
from editor.ui.pages.geometry import locate, places_on
from editor.ui.pages.looks import author_colour
from editor.ui.pages.paragraph import SetParagraph
from editor.ui.review.card import Card
from editor.ui.review.review import Review
from editor.ui.view.decorations import Marker
from editor.ui.view.page_view import PageView
from ml.refusal import Refusal

_CARD_WIDTH, _CARD_GAP, _FROM_SHEET = 250, 6, 12  # pixels
_TINT, _ACTIVE_TINT = QColor("#fdf0c8"), QColor("#fbdc8e")


class CommentMargin(QObject):
    """Only the comments of the pages in view have cards. What is typed in one goes into the document at once."""

    def __init__(self, view: PageView, review: Review) -> None:
        super().__init__(view)
        self.cards: dict[str, Card] = {}
        self._view, self._review, self._draft = view, review, view.text.draft
        self._looks: dict[str, object] = {}  # what each card was made from
        self._links: list[tuple[QPoint, QPoint, str, bool]] = []  # from the text to the card
        self._active: str | None = None  # the thread's name
        self._written: str | None = None  # the name of the comment that is being typed
        self._written_at = -1  # the draft's version after the last letter of it
        self._arrange_soon = QTimer(self, singleShot=True, interval=0)
        self._arrange_soon.timeout.connect(self.arrange)
        for signal in (view.laid_out, view.caught_up, view.pages_counted, view.zoom_changed):
            signal.connect(self._arrange_if_shown)
        view.scrolled.connect(self._follow_scroll)
        review.changed.connect(self.arrange)
        view.editor.moved.connect(self._follow_caret)
        view.top_painters.append(self._paint_links)

    @property
    def _threads(self) -> list[Thread]:
        return self._review.threads if self._review.view == "markup" else []

    def add(self) -> None:
        """To the selection, or to the word at the caret."""
        editor = self._view.editor
        target = QTextCursor(editor.cursor)
        if not target.hasSelection():
            target.select(QTextCursor.SelectionType.WordUnderCursor)
        self._review.show_view("markup")
        self._active = name = comments.add(self._draft, editor.text.span_of(target), "")
        self._write(name, is_new=True)

    def activate(self, thread: Thread) -> None:
        self._active = thread.name
        self.arrange()
        self._view.viewport().update()

    def current(self) -> str:
        self._review.refresh()
        if not any(each.name == self._active for each in self._review.threads):
            raise Refusal("Поставьте курсор в текст, к которому есть примечание.")
        return self._active or ""

    def do(self, what: str, name: str) -> None:
        self._end_writing()
        self._review.refresh()
        self._active = next((each.name for each in self._review.threads if name in _names(each)), None)
        if what in ("reply", "edit"):
            return self._write(
                comments.reply(self._draft, name, "") if what == "reply" else name, what == "reply"
            )
        if what == "delete":
            comments.delete(self._draft, name)
        else:
            comments.resolve(self._draft, name, what == "resolve")
            self._active = None if what == "resolve" else self._active
        self._review.refresh()
        self._view.viewport().update()
        return None

    def _guarded(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Refusal as refusal:
            self._view.refused.emit(refusal)

    def _write(self, name: str, is_new: bool) -> None:
        self._written, self._written_at = name, self._draft.version if is_new else -1
        self._review.refresh()
        if thread := next((each for each in self._threads if each.name == self._active), None):
            story = self._view.text.story(thread.span.story)
            place, rect = locate(self._view.pages, story.position_of(thread.span.start), 0, story)
            self._view.reveal(place.page, rect)
        self.arrange()
        if (card := self.cards.get(self._active or "")) and card.box:
            card.box.setFocus()

    def _store(self, text: str) -> None:
        if self._written is not None:
            with self._draft.step(join=self._written_at == self._draft.version):
                comments.set_text(self._draft, self._written, text)
            self._written_at = self._draft.version

    def _end_writing(self) -> None:
        """A comment that is left empty is deleted."""
        name, self._written = self._written, None
        if name is None:
            return
        if any(each.name == name and not each.text().strip() for each in self._draft.document.comments):
            with self._draft.step(join=self._written_at == self._draft.version):
                comments.delete(self._draft, name)
        if any(card.box and card.box.hasFocus() for card in self.cards.values()):
            self._view.setFocus()
        self._review.refresh()
        self.arrange()

    def _follow_caret(self) -> None:
        if not self._threads or self._written is not None:
            return
        editor = self._view.editor
        story, start, end = editor.text.span_of(editor.cursor)
        around = [
            each
            for each in self._threads
            if each.span.story == story and each.span.start <= start <= end <= each.span.end
        ]
        active = max(around, key=lambda each: (each.name == self._active, each.span.start), default=None)
        if (name := active.name if active else None) != self._active:
            self._active = name
            self._arrange_soon.start()
            self._view.viewport().update()

    def _follow_scroll(self) -> None:
        if self._threads:
            self.arrange()

    def _arrange_if_shown(self) -> None:
        if self._threads:
            self._arrange_soon.start()

    def _anchors(self) -> list[tuple[QPoint, int, Thread]]:
        """Where each comment of the pages in view begins, and the right edge of its sheet."""
        view, found = self._view, []
        pages = {
            (place.paragraph.story.name, place.paragraph.block.blockNumber()): index
            for index in reversed(view.visible_pages())
            for place in places_on(view.pages, index)
        }
        for thread in self._threads:
            name, start, _ = thread.span
            if (near := pages.get((name, start.paragraph))) is not None:
                story = view.text.story(name)
                place, rect = locate(view.pages, story.position_of(start), 0, story, near)
                point = view.transform(place.page).map(rect.bottomLeft()).toPoint()
                found.append((point, view.sheet_rect(place.page).right(), thread))
        return sorted(found, key=lambda each: (each[0].y(), each[0].x()))

    def arrange(self) -> None:
        view = self._view
        self._arrange_soon.stop()
        self._mark_text()
        if (gutter := _CARD_WIDTH + _FROM_SHEET if self._threads else 0) != view.gutter:
            view.set_gutter(gutter)
        if self._threads and not view.catch_up():
            return
        anchors = self._anchors() if self._threads else []
        cards = [self._card_for(thread) for _, _, thread in anchors]
        for name in [name for name, card in self.cards.items() if card not in cards]:
            if self.cards[name].box and self._written is not None:
                self.cards[name].move(0, -self.cards[name].height())  # scrolled away, but it keeps the focus
            else:
                self._discard(name)
        active = next((at for at, (_, _, thread) in enumerate(anchors) if thread.name == self._active), 0)
        tops = _stacked(
            [point.y() - 24 for point, _, _ in anchors], [card.height() for card in cards], active
        )
        links = []
        for (point, edge, thread), card, top in zip(anchors, cards, tops, strict=True):
            if card.box:  # what is being typed stays in view
                top = max(0, min(top, view.viewport().height() - card.height()))
            card.move(edge + _FROM_SHEET, top)
            card.show()
            if not thread.is_resolved:
                links.append(
                    (
                        point,
                        card.pos() + QPoint(0, 14),
                        thread.comments[0].author,
                        thread.name == self._active,
                    )
                )
        if links != self._links:
            self._links = links
            view.viewport().update()

    def _card_for(self, thread: Thread) -> Card:
        name, is_active = thread.name, thread.name == self._active
        written = self._written if self._written in _names(thread) else None
        look = (written,) if written is not None else (is_active, self._draft.author, list(thread.comments))
        if self._looks.get(name) != look:
            self._discard(name)
            card = Card(self._view.viewport(), thread, is_active, self._draft.author, written)
            card.ensurePolished()
            card.setFixedSize(
                _CARD_WIDTH,
                card.heightForWidth(_CARD_WIDTH) if card.hasHeightForWidth() else card.sizeHint().height(),
            )
            card.clicked.connect(lambda: self._show_text_of(name), Qt.ConnectionType.QueuedConnection)
            card.asked.connect(lambda what, name: self._guarded(lambda: self.do(what, name)))
            if box := card.box:
                box.textChanged.connect(lambda: self._guarded(lambda: self._store(box.toPlainText())))
                box.ended.connect(self._end_writing)
            self.cards[name], self._looks[name] = card, look
        return self.cards[name]

    def _discard(self, name: str) -> None:
        self._looks.pop(name, None)
        if card := self.cards.pop(name, None):
            card.hide()
            card.deleteLater()

    def _show_text_of(self, name: str) -> None:
        if thread := next((each for each in self._threads if each.name == name), None):
            self._active = name
            self._view.set_text_cursor(
                self._view.text.cursor_for(thread.span._replace(end=thread.span.start))
            )
            self.activate(thread)

    def _mark_text(self) -> None:
        markers = self._view.markers
        if not self._threads:
            if markers.pop("comments", None) and markers.pop("comment", None):
                self._view.viewport().update()
        elif "comments" not in markers:
            markers["comments"] = Marker(lambda each: self._spans(each, False), _TINT, in_every_story=True)
            markers["comment"] = Marker(
                lambda each: self._spans(each, True), _ACTIVE_TINT, in_every_story=True
            )

    def _spans(self, paragraph: SetParagraph, of_active: bool) -> list[tuple[int, int]]:
        story, number, at = paragraph.story, paragraph.block.blockNumber(), paragraph.block.position()
        return [
            (
                max(story.position_of(start) - at, 0),
                min(story.position_of(end) - at, paragraph.block.length() - 1),
            )
            for thread in self._threads
            for name, start, end in [thread.span]
            if start.paragraph <= number <= end.paragraph and name == story.name
            if (
                thread.name == self._active
                if of_active
                else thread.name != self._active and not thread.is_resolved
            )
        ]

    def _paint_links(self, painter: QPainter) -> None:
        for start, end, author, is_active in self._links:
            colour = QColor(author_colour(author))
            colour.setAlphaF(0.9 if is_active else 0.45)
            painter.setPen(QPen(colour, 1, Qt.PenStyle.SolidLine if is_active else Qt.PenStyle.DotLine))
            bend = QPoint(end.x() - 2 * _FROM_SHEET, start.y())
            painter.drawPolyline([start - QPoint(0, 5), start, bend, end])


def _names(thread: Thread) -> list[str]:
    return [each.name for each in thread.comments]


def _stacked(wanted: list[int], heights: list[int], fixed: int) -> list[int]:
    """Tops for cards in order, as near to the wanted ones as they fit. That of `fixed` is granted."""
    tops = list(wanted)
    for at in range(1, len(tops)):
        if at != fixed:
            tops[at] = max(tops[at], tops[at - 1] + heights[at - 1] + _CARD_GAP)
    for at in reversed(range(fixed)):
        tops[at] = min(tops[at], tops[at + 1] - heights[at] - _CARD_GAP)
    return tops
